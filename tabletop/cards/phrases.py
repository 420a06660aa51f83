"""Effects: short phrases joined by `;`. A card's text is made from them, so the two agree."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..engine.pieces import Condition, Effect
from ..support.errors import TabletopError, quote, suggest
from .reading.numbers import SIGNS

SLOT = re.compile(r"\{(\w+)\}")
NUMBER_SLOTS = ("n", "m")
NUMBER = r"([+-]? ?[$€£]?(?:[1-9][0-9]{0,2}(?:,[0-9]{3}){1,2}|[0-9]{1,9})(?:\.00?)?)(?![0-9])"
MAX_WRAPS = 8  # lines that one phrase may run over
MAX_FAULTS = 5  # told of in one cell
CONDITION = re.compile(r"if (.+?) ?([<>=!]=|[<>=≥≤≠]) ?([+-]?\d{1,9})", re.IGNORECASE)
SIGNS_MEANT = {"≥": ">=", "≤": "<=", "==": "=", "≠": "<>", "!=": "<>"}
SIGNS_READ = {
    ">=": "{} or more", "<=": "{} or fewer", ">": "more than {}", "<": "fewer than {}",
    "=": "exactly {}", "<>": "other than {}",
}  # fmt: skip

Words = Mapping[str, Mapping[str, str]]  # by slot: each word, and how it reads on a card


class Phrase:
    """One thing that an effect can say.

    In `pattern`, `{n}` and `{m}` are whole numbers from `low` to `high`, and any other slot is a
    word from the sheet's `words`. `text` is the sentence on the card. It has the same slots, and
    `{s}` for a plural ending and `{size}` for n without its sign. `kinds` are the kinds of card
    that may carry the phrase; none means all.
    """

    def __init__(
        self,
        name: str,
        pattern: str,
        text: str,
        *,
        kinds: Sequence[str] = (),
        low: int = -99,
        high: int = 99,
    ) -> None:
        self.name = name
        self.pattern = pattern
        self.text = text
        self.kinds = tuple(kinds)
        self.low = low
        self.high = high
        self.slots: list[str] = SLOT.findall(pattern)
        self.longest_word = _squeezed(max(SLOT.sub(" ", pattern).split(), key=len, default=""))
        self._compiled: tuple[Words | None, re.Pattern[str]] | None = None

    def suits(self, kind: str | None) -> bool:
        return kind is None or not self.kinds or kind in self.kinds

    def regex(self, words: Words | None) -> re.Pattern[str]:
        """Matches the phrase in any case and spacing. With no `words`, any word fits a slot."""
        if self._compiled and self._compiled[0] is words:
            return self._compiled[1]
        parts = []
        for token in re.findall(r"\{\w+\}|[^\s{]+", self.pattern):
            if not SLOT.fullmatch(token):
                parts.append(re.escape(token))
            elif token[1:-1] in NUMBER_SLOTS:
                parts.append(NUMBER)
            elif words is None:
                parts.append(r"([^\d+]+?)")
            else:
                parts.append(f"({'|'.join(map(re.escape, words[token[1:-1]]))})")
        self._compiled = words, re.compile(" ?".join(parts), re.IGNORECASE)
        return self._compiled[1]


Found = tuple[Phrase, dict[str, str]]  # a phrase, and what fills each of its slots


class Clause(NamedTuple):
    """A phrase, with what stood before it: `when you play a ship: if bases >= 2: draw 1`."""

    phrase: Found
    when: Found | None = None
    condition: Condition | None = None

    def spelt(self) -> str:
        test = self.condition
        parts = [
            self.when and self.when[0].pattern.format_map(self.when[1]),
            f"if {test.name} {test.sign.replace('<>', '!=')} {test.n}" if test else "",
            self.phrase[0].pattern.format_map(self.phrase[1]),
        ]
        return ": ".join(filter(None, parts))


class Phrasebook:
    """A game's phrases and triggers, the words that fill their slots, and what it can count."""

    def __init__(
        self,
        phrases: Sequence[Phrase],
        words: Words,
        triggers: Sequence[Phrase] = (),
        counts: Sequence[str] = (),
    ) -> None:
        for phrase in phrases:
            for slot in set(phrase.slots) - {*NUMBER_SLOTS, *words}:
                raise TabletopError(
                    f"The phrase {phrase.pattern!r} has the slot {{{slot}}}. Use {{n}} or {{m}} "
                    "for a number, or give the sheet `words` for it."
                )
        self.words = words
        self.phrases = phrases
        self.triggers = Phrasebook(triggers, words) if triggers else None
        self.counts = {_squeezed(count): count for count in counts}
        self.spellings = {slot: {_squeezed(w): w for w in known} for slot, known in words.items()}

    def parse(self, effect: str, kind: str, column: str = "effect") -> tuple[Effect, ...]:
        """The phrases of a card of `kind`. Every one that is not understood is reported."""
        effects = tuple([self._effect(clause, column) for clause in self._read(effect, kind)])
        if effects and column != "effect":
            effects[0].text = f"{column.replace('_', ' ').capitalize()}: {effects[0].text}"
        return effects

    def respell(self, effect: str, kind: str | None) -> str:
        """The effect as a clean sheet has it. With no kind, any phrase of the game will do."""
        return "; ".join([clause.spelt() for clause in self._read(effect, kind)])

    def is_phrase(self, text: str) -> bool:
        return self._ends_in_phrase(text[:200].translate(SIGNS))

    def _read(self, effect: str, kind: str | None) -> list[Clause]:
        found: list[Clause] = []
        faults: list[str] = []
        for part in effect.translate(SIGNS).split(";"):
            lines = [text for line in part.split("\n") if (text := " ".join(line.split()))]
            while lines and len(faults) < MAX_FAULTS:
                # A line break may end a phrase, or only wrap it: the longest reading wins.
                for span in range(min(len(lines), MAX_WRAPS), 0, -1):
                    text = " ".join(lines[:span]).rstrip(". ")
                    if self._ends_in_phrase(text):
                        break
                del lines[:span]
                try:
                    found += [self._clause(text, kind)] if text else []
                except TabletopError as error:
                    faults.append(str(error))
        if faults:
            raise TabletopError(" ".join(faults))
        return found

    def _parts(self, text: str) -> list[str]:
        """Any trigger and condition, and then the phrase, which may have a colon of its own."""
        if not (self.triggers or self.counts) or self._fits(text):
            return [text]
        first, colon, rest = text.partition(":")
        return (
            [first.strip(), *self._parts(rest.strip())] if colon and text.count(":") < 9 else [text]
        )

    def _ends_in_phrase(self, text: str) -> bool:
        return bool(self._fits(self._parts(text)[-1]))

    def _clause(self, text: str, kind: str | None) -> Clause:
        *before, last = self._parts(text)
        when = condition = None
        for part in before:
            triggers = self.triggers._fits(part) if self.triggers else []
            if not triggers and (not self.triggers or part.casefold().startswith("if")):
                is_second, condition = condition is not None, self._condition(part)
            elif self.triggers:
                is_second, when = when is not None, self.triggers._choose(part, triggers, kind)
            if is_second:
                raise TabletopError(f"{quote(text)} may have one trigger and one condition.")
        if not last:
            raise TabletopError(f"{quote(text)} needs a phrase after its colon.")
        return Clause(self._choose(last, self._fits(last), kind), when, condition)

    def _condition(self, text: str) -> Condition:
        if not self.counts:
            raise TabletopError(f"{quote(text)} is a condition, and this game's cards have none.")
        if not (found := CONDITION.fullmatch(text)):
            example = f"if {next(iter(self.counts.values()))} >= 2"
            raise TabletopError(
                f"{quote(text)} is not understood. A condition is like {example!r}."
            )
        name, sign, number = found.groups()
        if _squeezed(name) not in self.counts:
            nearest = suggest(name, self.counts.values())
            raise TabletopError(f"A condition cannot count {quote(name)}. {nearest}")
        return Condition(self.counts[_squeezed(name)], SIGNS_MEANT.get(sign, sign), int(number))

    def _effect(self, clause: Clause, column: str) -> Effect:
        effect = _effect(*clause.phrase, self.words)
        effect.column, effect.condition = column, clause.condition
        if test := clause.condition:
            lead = f"If you have {SIGNS_READ[test.sign].format(test.n)} {test.name}"
            effect.text = _led_by(lead, effect.text)
        if clause.when:
            effect.when = _effect(*clause.when, self.words)
            effect.text = _led_by(effect.when.text, effect.text)
        return effect

    def _fits(self, text: str) -> list[Found]:
        squeezed = _squeezed(text)
        fits = []
        for phrase in self.phrases:
            # Compiling is the slow part of loading a game, so pass over what cannot match.
            if phrase.longest_word in squeezed and (
                found := phrase.regex(self.words).fullmatch(text)
            ):
                slots = dict(zip(phrase.slots, found.groups(), strict=True))
                fits.append((phrase, {slot: self._spelt(slot, slots[slot]) for slot in slots}))
        return fits

    def _spelt(self, slot: str, typed: str) -> str:
        if slot in NUMBER_SLOTS:
            return re.sub(r"[ $€£,]|\.0+$", "", typed)
        return typed if typed in self.words[slot] else self.spellings[slot][_squeezed(typed)]

    def _choose(self, text: str, fits: list[Found], kind: str | None) -> Found:
        for phrase, slots in fits:
            if phrase.suits(kind):
                numbers = [int(slots[slot]) for slot in slots if slot in NUMBER_SLOTS]
                if not all(phrase.low <= number <= phrase.high for number in numbers):
                    limits = f"from {phrase.low} to {phrase.high}"
                    raise TabletopError(f"The number in {quote(text)} must be {limits}.")
                return phrase, slots
        if fits:
            kinds = " or ".join(fits[0][0].kinds)
            raise TabletopError(f"{quote(text)} is for {kinds} cards, not for {kind} cards.")
        raise TabletopError(f"{quote(text)} is not understood. {self._advice(text, kind)}")

    def _advice(self, text: str, kind: str | None) -> str:
        from difflib import get_close_matches

        usable = [phrase for phrase in self.phrases if phrase.suits(kind)]
        if not usable:
            return f"A {kind} card takes no effect." if kind else "These cards take no effects."
        parts = re.split(r", |\. | and | & ", text)
        if len(parts) > 1 and all(map(self._fits, parts)):
            return f"Did you mean {quote('; '.join(parts))}?"
        if (turned := re.fullmatch(r"([+-]?\d+) (.+)", text)) and self._fits(
            meant := f"{turned[2]} {turned[1]}"
        ):
            return f"Did you mean {quote(meant)}?"
        for phrase in sorted(usable, key=lambda p: -len(SLOT.sub("", p.pattern))):
            if found := phrase.regex(None).fullmatch(text[:200]):
                for slot, typed in zip(phrase.slots, found.groups(), strict=True):
                    known = self.spellings.get(slot, {})
                    word = _squeezed(typed)
                    if word not in known and get_close_matches(word, known, cutoff=0.5):
                        return suggest(typed, known.values())
        return suggest(re.sub(r"[+-]?\d+", "{n}", text), [p.pattern for p in usable])


def _effect(phrase: Phrase, slots: dict[str, str], known: Words) -> Effect:
    numbers = {slot: int(typed) for slot, typed in slots.items() if slot in NUMBER_SLOTS}
    words = {slot: typed for slot, typed in slots.items() if slot not in NUMBER_SLOTS}
    size = abs(next(iter(numbers.values()), 1))
    shown = {slot: known[slot][word] for slot, word in words.items()}
    text = phrase.text.format(**numbers, **shown, size=size, s="" if size == 1 else "s")
    text = re.sub(r"(?<!\w)-(?=\d)", "\u2212", text)
    text = text[:1].upper() + text[1:]
    effect = Effect(phrase.name, list(numbers.values()), list(words.values()), text)
    effect.n, effect.m = numbers.get("n", effect.n), numbers.get("m", 0)
    return effect


def _led_by(lead: str, text: str) -> str:
    return f"{lead.rstrip(' ,.:')}, {text[:1].lower()}{text[1:]}"


def _squeezed(text: str) -> str:
    """Equal for any two texts that a phrase's regex takes for the same."""
    return text.replace("\u0130", "i").replace("\u0131", "i").casefold().replace(" ", "")

"""Effects: short phrases joined by `;`. A card's text is made from them, so the two agree."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from ..engine.errors import TabletopError, quote, suggest
from ..engine.pieces import Effect

SLOT = re.compile(r"\{(\w+)\}")
NUMBER_SLOTS = ("n", "m")
MINUS_SIGNS = str.maketrans("\u2212\u2013\u2014", "---")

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

    def regex(self, words: Words | None) -> re.Pattern[str]:
        """Matches the phrase in any case and spacing. With no `words`, any word fits a slot."""
        parts = []
        for token in re.findall(r"\{\w+\}|[^\s{]+", self.pattern):
            if not SLOT.fullmatch(token):
                parts.append(re.escape(token))
            elif token[1:-1] in NUMBER_SLOTS:
                parts.append(r"([+-]? ?[0-9]{1,9})(?![0-9])")
            elif words is None:
                parts.append(r"([^\d+]+?)")
            else:
                parts.append(f"({'|'.join(map(re.escape, words[token[1:-1]]))})")
        return re.compile(" ?".join(parts), re.IGNORECASE)


class Phrasebook:
    """A game's phrases, with the words that fill their slots."""

    def __init__(self, phrases: Sequence[Phrase], words: Words) -> None:
        self.words = words
        self.phrases = [(phrase, phrase.regex(words)) for phrase in phrases]

    def parse(self, effect: str, kind: str) -> tuple[Effect, ...]:
        """The phrases of a card of `kind`. Every one that is not understood is reported."""
        effects, faults = [], []
        for part in re.split(r"[;\n]", effect.translate(MINUS_SIGNS)):
            if text := " ".join(part.split()).rstrip("."):
                try:
                    effects.append(self._phrase(text, kind))
                except TabletopError as error:
                    faults.append(str(error))
        if faults:
            raise TabletopError(" ".join(faults))
        return tuple(effects)

    def _phrase(self, text: str, kind: str) -> Effect:
        fits = [(p, found) for p, regex in self.phrases if (found := regex.fullmatch(text))]
        for phrase, found in fits:
            if not phrase.kinds or kind in phrase.kinds:
                return self._effect(phrase, found)
        if fits:
            kinds = " or ".join(fits[0][0].kinds)
            raise TabletopError(f"{quote(text)} is for {kinds} cards, not for {kind} cards.")
        raise TabletopError(f"{quote(text)} is not understood. {self._advice(text, kind)}")

    def _effect(self, phrase: Phrase, found: re.Match[str]) -> Effect:
        numbers: list[int] = []
        words: list[str] = []
        shown: dict[str, object] = {}
        for slot, typed in zip(phrase.slots, found.groups(), strict=True):
            if slot in NUMBER_SLOTS:
                shown[slot] = number = int(typed.replace(" ", ""))
                if not phrase.low <= number <= phrase.high:
                    limits = f"from {phrase.low} to {phrase.high}"
                    raise TabletopError(f"The number in {quote(found.string)} must be {limits}.")
                numbers.append(number)
            else:
                known = self.words[slot]
                words.append(next(w for w in known if re.fullmatch(re.escape(w), typed, re.I)))
                shown[slot] = known[words[-1]]
        size = abs(numbers[0]) if numbers else 1
        text = phrase.text.format(**shown, size=size, s="" if size == 1 else "s")
        text = re.sub(r"(?<!\w)-(?=\d)", "\u2212", text)
        return Effect(phrase.name, numbers, words, text[:1].upper() + text[1:])

    def _advice(self, text: str, kind: str) -> str:
        usable = [p for p, _ in self.phrases if not p.kinds or kind in p.kinds]
        for phrase in sorted(usable, key=lambda p: -len(SLOT.sub("", p.pattern))):
            if found := phrase.regex(None).fullmatch(text[:200]):
                for slot, typed in zip(phrase.slots, found.groups(), strict=True):
                    known = self.words.get(slot, {})
                    if known and get_close_matches(typed, known, cutoff=0.5) and typed not in known:
                        return suggest(typed, known)
        if not usable:
            return f"A {kind} card takes no effect."
        return suggest(re.sub(r"[+-]?\d+", "{n}", text), [p.pattern for p in usable])

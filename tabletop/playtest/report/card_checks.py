"""What the report says of the cards, from its inquiry into the suspects."""

from collections.abc import Sequence
from functools import partial

from ...bots.base import Bot
from ...engine.chance import derive
from ...engine.game import Game
from ...engine.pieces import Row
from ...support.errors import TabletopError
from ...support.statistics import Estimate, possible
from ...support.words import as_points, as_rate, counted, percent, signed
from ..simulation.failures import GameError, cause
from ..simulation.measures import difference, overall_measures
from ..simulation.played import Played
from ..simulation.playing import play_games
from ..simulation.running import Run
from ..simulation.tracing import Trace, card_rows
from .card_use import ABSENT, DEAD, FEWEST, CardUse
from .findings import FINE, NOTE, PROBLEM, Finding, Sample, Section
from .inquiry import STRONG, Inquiry

NOTABLE = 0.10  # the worth from which a card gets a note
HARMLESS = 0.05  # a card that is never played is surely dead only if holding it gives less
FEWEST_REMOVED = 20
MARKET = 5  # cards on offer, from which one can be set beside the rest


class CardChecks:
    def __init__(self, inquiry: Inquiry, cards: dict[str, CardUse]) -> None:
        self.inquiry, self.cards, self.stakes = inquiry, cards, inquiry.stakes
        self.removals: dict[str, str] = {}  # what taking each dead card out of the sheet does
        self.needed: dict[str, str] = {}  # the error that the game raises without a card
        self.removed = 0  # games
        offered = [name for name, card in cards.items() if card.on_offer]
        self.market = offered if len(offered) >= MARKET else []

    @property
    def games(self) -> int:
        return len(self.inquiry.reruns) + len(self.inquiry.ordinary_reruns) + self.removed

    def compare_market(self, run: Run, seed: int, games: int) -> None:
        """Finds what an ordinary card on offer is worth, if any looks far from 0."""
        suspects = [card for card in self.inquiry.suspects.swinging if card.name in self.market]
        if any(map(self._stands_out, suspects)) and not run.cancelled:
            self.inquiry.measure_ordinary(run, seed, self.market, games)
        else:
            run.play_all([], counts_as=games)

    def remove_dead(self, run: Run, seed: int, games: int) -> None:
        """Plays the game with no copy of each card that is found dead."""
        game, bots, _ = self.inquiry.sample
        seed, smaller = derive(seed, "removal"), dict[str, Game]()
        dead = [one.subject for one in self.section().findings if one.kind == "dead-card"]
        unused = [card.name for card in self.inquiry.suspects.dead if not card.lifts]
        for name in dict.fromkeys(dead + unused) if not run.cancelled else ():
            try:
                if less := without(game, self.cards[name], self.cards):
                    play_games(less, bots, seed, range(2))
                    smaller |= {name: less} if name in dead else {}
            except Exception as error:  # a user's rules may ask for the card by name
                inner = error.__cause__ if isinstance(error, GameError) else error
                self.needed[name] = cause(inner if isinstance(inner, Exception) else error)
        each = max(FEWEST_REMOVED, games // (len(smaller) + 1))
        works = [(partial(_playable, less, bots, seed), each) for less in smaller.values()]
        whole = [(partial(play_games, game, bots, seed), each)] * bool(works)
        runs = run.play_all([*works, *whole], counts_as=games)
        self.removed = sum(map(len, runs))
        for name, removed in zip(smaller, runs, strict=False):
            if FAILED in removed:
                self.needed[name] = "some of its games raise an error"
            elif min(len(removed), len(runs[-1])) > 1:
                self.removals[name] = _removal(game, runs[-1], removed, len(smaller))

    def section(self) -> Section:
        inquiry = self.inquiry
        fresh = inquiry.sample._replace(played=[one.watched.played for one in inquiry.reruns])
        findings = [
            self._dead(fresh, c.name) for c in inquiry.suspects.dead if c.name in inquiry.cards
        ]
        found = {one.subject: one for one in findings if one}
        for card in inquiry.suspects.swinging:
            if finding := self._swinging(fresh, card):
                found[card.name] = finding
        rows = [self._row(card, found.get(name)) for name, card in self.cards.items()]
        notes = [
            f"The game was not rerun without {name}, as it cannot be played so ({error})."
            for name, error in (inquiry.skipped | self.needed).items()
        ]
        return Section(list(found.values()), {"cards": rows} if rows else {}, notes)

    def _stands_out(self, card: CardUse) -> bool:
        """By the interval that allows for every suspect and round. Luck beats a plain one."""
        inquiry, scale = self.inquiry, self.stakes.whole
        size, plain = inquiry.excess(card), inquiry.excess(card, 1)
        if size.n < FEWEST or card.name in inquiry.skipped or size.low <= 0 <= size.high:
            return False
        if size.value * inquiry.worth(card.name).value <= 0:  # it only does less than the rest
            return False
        return abs(size.value) >= NOTABLE * scale or max(plain.high, -plain.low) >= STRONG * scale

    def _swinging(self, fresh: Sample, card: CardUse) -> Finding | None:
        inquiry, name, scale = self.inquiry, card.name, self.stakes.whole
        if not self._stands_out(card) or (name in self.market and not inquiry.ordinary_reruns):
            return None
        size, ordinary = inquiry.worth(name), inquiry.ordinary(card, 1)
        verdict, sign = inquiry.strength(card), 1 if size.value > 0 else -1
        kind, whose = "strong-card", "the first side to use it"
        sure, unsure, slight = "is too strong", "may be too strong", "is on the strong side"
        if card.befalls:
            whose, sure, unsure = "seat 1", "decides too many games", "may decide too many games"
            slight = "swings some games"
        elif sign < 0:
            kind, sure, unsure = "weak-card", "costs its owner games", "may cost its owner games"
            slight = "is on the weak side"
        instead = ""
        if card.held:
            whose, instead = "the first side to draw it", ", with another card drawn in its place"
        detail = (
            f"It changes the {self.stakes.mean_name} of {whose} by {self.stakes.words(size)}, "
            f"against "
            f"the same {size.n:,} fresh games rerun without it{instead}. "
            f"It is used in {percent(card.appears().value)} of games."
        )
        if abs(ordinary.value) >= 0.005 * scale:
            detail += (
                f" The other cards on offer average {self.stakes.amount(ordinary.value)}, "
                "and it is judged by the difference."
            )
        telling = (r.watched.played for r in inquiry.reruns if sign * r.worth.get(name, 0) > 0)
        return Finding(
            kind,
            name,
            PROBLEM if verdict.past else NOTE,
            f"{name} {sure if verdict.past else unsure if verdict.more_games else slight}.",
            detail,
            size,
            fresh.who,
            fresh.example(telling),
            abs(size.value - ordinary.value) / scale,
            more_games=verdict.more_games,
        )

    def _dead(self, fresh: Sample, name: str) -> Finding | None:
        card, scale = self.inquiry.cards[name], self.stakes.whole
        size, verdict, within_reach = self.inquiry.disuse(name)
        bar = DEAD if within_reach else ABSENT
        # Of many cards that are merely rare, some always look as if they were past the bar.
        most = DEAD if not within_reach else 2 * DEAD if size.value else 4 * DEAD
        if size.value >= bar or size.high >= most:
            return None
        if not verdict.past and not verdict.more_games:
            return None
        used = f"{'hardly ever' if size.value else 'never'} used"
        detail = f"Of the sides that could use it in fresh games, {as_rate(size)} did."
        if not within_reach:
            used, detail = (
                "hardly ever within reach",
                f"It was used in {as_rate(size)} of fresh games.",
            )
        kind, level, more = "dead-card", PROBLEM if verdict.past else NOTE, verdict.more_games
        headline = f"{name} {'is' if verdict.past else 'may be'} dead: it is {used}."
        if card.held and within_reach:
            kept = self.stakes.mean_change(card.finds + self.cards[name].finds)
            if kept.high >= HARMLESS * scale:
                detail += (
                    f" Drawing it changes the {self.stakes.mean_name} by {self.stakes.words(kept)}."
                )
                level, headline = NOTE, f"{name} may be dead: it is {used}."
            if kept.value >= NOTABLE * scale:
                kind, level, more = "held-card", FINE, 0
                headline = (
                    f"{name} is {used}, but it {'pays' if kept.low > 0 else 'may pay'} to hold it."
                )
        if name in self.needed:
            kind, level, more = "held-card", FINE, 0
            headline = f"{name} is hardly ever chosen, but the game needs it."
        elif kind == "dead-card":
            detail += f" {self.removals.get(name, 'The game was not rerun without it.')}"
        example = fresh.example(played for played, use in card.seen if not use.used)
        weight = 0.15 - size.value - size.high
        return Finding(
            kind, name, level, headline, detail, size, fresh.who, example, weight, more_games=more
        )

    def _row(self, card: CardUse, finding: Finding | None) -> Row:
        row, sizes = card.row(), dict[str, Estimate]()
        if len(card.signs) >= FEWEST:
            sizes["lift"] = self.stakes.mean_change(card.signs, len(self.cards))
        if len(self.inquiry.worths.get(card.name, ())) > 1:
            sizes["worth"] = self.inquiry.worth(card.name)
        for name in ("lift", "worth"):
            numbers = sizes[name][:3] if name in sizes else (None,) * 3
            row[name], row[f"{name}_low"], row[f"{name}_high"] = numbers
        row["ordinary"] = self.inquiry.ordinary(card).value if "worth" in sizes else None
        verdict = finding.kind.removesuffix("-card") if finding and finding.level != FINE else ""
        sure = bool(finding and finding.level == PROBLEM)
        return row | {"verdict": verdict, "sure": sure, "for_everyone": card.befalls}


FAILED = Played(0, 0, (), (), True, 0, (), {}, 0)


def _playable(game: Game, bots: Sequence[Bot], seed: int, numbers: range) -> list[Played]:
    try:
        return play_games(game, bots, seed, numbers)
    except GameError as error:
        return error.done + [FAILED] * (len(numbers) - len(error.done))


def without(game: Game, card: CardUse, cards: dict[str, CardUse]) -> Game | None:
    """The game with no copy of a card. If the deck is then too small, its kind fills the gap."""
    if card.name not in (rows := card_rows(game)):
        return None
    sheet, row = rows[card.name]
    kin = [c for c in cards.values() if c.kind == card.kind and c is not card and c.name in rows]
    kin.sort(key=lambda other: len(other.lifts))
    for filler in ["", *[other.name for other in kin[len(kin) // 2 :][:1]]]:
        added = {card.name: -row["count"], filler: row["count"]}
        changed = [r | {"count": r["count"] + added.get(r["name"], 0)} for r in game.sheets[sheet]]
        try:
            return game.variant(**{sheet: changed})
        except TabletopError:
            continue
    return None


def _removal(game: Game, whole: list[Played], removed: list[Played], tests: int) -> str:
    """What taking a dead card out of the sheet does to the game."""
    n = min(len(removed), len(whole))
    before, after = ([Trace(one, [], {}) for one in run[:n]] for run in (whole, removed))
    measures = overall_measures(game)
    moved = []
    for key in ("turns", "first_player" if "first_player" in measures else "seat_1"):
        readings = [list(map(measures[key].read, games)) for games in (before, after)]
        change = difference(readings, measures[key].is_rate, paired=True, tests=2 * tests)
        if change and not change.low <= 0 <= change.high:
            size = as_points(possible(change)) if measures[key].is_rate else signed(change.value, 1)
            moved.append(f"{measures[key].label.lower()} changed by {size}")
    outcome = " and ".join(moved) or "neither length nor balance clearly changed"
    return f"In {counted(n, 'game')} rerun without it, {outcome}."

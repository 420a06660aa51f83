"""A draft: all keep a card at once and pass the rest, to collect sets and majorities."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar

import tabletop as tt

from ..cards.sheet import MODELLED, is_modelled
from ..engine.pieces import Effect
from . import clauses

PHRASES = [
    tt.Phrase("flat", "score {n}", "Scores {n}."),
    tt.Phrase("sets", "each {n} score {m}", "Each {n} of this group score {m}."),
    tt.Phrase("exactly", "exactly {n} score {m}", "Exactly {n} of this group score {m}."),
    tt.Phrase("least", "at least {n} score {m}", "{n} or more of this group score {m}."),
    tt.Phrase("different", "different squared", "The different ones score their number squared."),
    tt.Phrase("rising", "rising up to {n}", "They score 1, 3, 6 and so on, for up to {n}.", low=1),
    tt.Phrase("squared", "squared", "They score their number times itself."),
    tt.Phrase("most", "most scores {n}", "The most of this group score {n}."),
    tt.Phrase("most", "most scores {n} then {m}", "The most score {n}, and the next most {m}."),
    tt.Phrase("fewest", "fewest scores {n}", "The fewest of this group score {n}."),
    tt.Phrase("partners", "{n} per partner", "Scores {n} for each of its partner group."),
    tt.Phrase("pairs", "{n} per pair with partner", "Each pair with its partner group scores {n}."),
    tt.Phrase(
        "next_door", "{n} per neighbours' partner", "Scores {n} for each next door's partner."
    ),
    tt.Phrase("variety", "{n} per group", "Scores {n} for each group that you have."),
    tt.Phrase("widest", "{n} for most groups", "Scores {n} if nobody has more groups."),
    tt.Phrase("largest", "{n} per card of largest group", "{n} per card of your largest group."),
    tt.Phrase("shared", "{n} per rival with it", "Scores {n} for each rival with this group."),
    tt.Phrase(
        "boost", "next partner times {n}", "Your next of its partner group scores {n} times."
    ),
    tt.Phrase("swap", "swap for two", "Later, put it in your hand to keep two cards."),
]
TRIGGERS = [tt.Phrase("last", "at the end of the game", "At the end of the game")]
COLUMNS = [
    tt.Column("group", default=""),  # by default, its own name
    tt.Column("icons", int, default=1),  # how many it counts as
    tt.Column("points", int, default=0, low=-99),
    tt.Column("partner", default=""),  # another group
    MODELLED,
]
# The others score once for a group.
EACH_CARD = ("flat", "partners", "next_door", "variety", "widest", "largest", "shared")


def idle_phrases(row: dict[str, Any], _: object) -> Iterator[tuple[str, str]]:
    """Those that are understood, but would never happen on this card."""
    for *leads, phrase in clauses(row["effect"]):
        if "partner" in phrase and not row["partner"]:
            yield "partner", f"For {phrase!r}, name a group under 'partner'."
        if phrase.startswith(("next ", "swap ")) and any(one.startswith("if ") for one in leads):
            yield "effect", f"{phrase!r} cannot have a condition."


def group(card: tt.Card) -> str:
    return str(card.row["group"] or card.name).casefold()


def icons(cards: list[tt.Card], name: str) -> int:
    return sum(card.row["icons"] for card in cards if group(card) == name.casefold())


def lasts(card: tt.Card) -> bool:
    return any(effect.when for effect in card.effects)


class Rules(tt.State):
    deck = tt.Zone(seen_by="nobody", refill="discards")
    hands = tt.Zone(per="seat", seen_by="owner", source="deck", moves="keep")
    kept = tt.Zone(per="seat")
    discards = tt.Zone()
    points = tt.Counter(per="seat", score=True)
    round = tt.Counter()

    def setup(self, chance: tt.Chance) -> None:
        self.deck = self.game.pile()
        self.begin_round(chance)

    def begin_round(self, chance: tt.Chance) -> None:
        self.round += 1
        size = (len(self.deck) + len(self.discards)) // self.game.players
        for hand in self.hands:
            self.deal(hand, min(size, self.game.options["hand"]), chance)
        if size:
            self.choose_together()
        else:
            self.close()

    def moves(self) -> list[tt.Move]:
        hand = self.hands[self.seat]
        moves = tt.choices("keep", hand)
        if self.swapper(self.seat):
            ordered = sorted(hand, key=lambda card: card.number)
            pairs = [(one, other) for at, one in enumerate(ordered) for other in ordered[at + 1 :]]
            moves += tt.choices("keep", pairs)
        return moves

    def swapper(self, seat: int) -> tt.Card | None:
        cards = [card for card in self.kept[seat] if any(e.name == "swap" for e in card.effects)]
        return cards[0] if cards else None

    def resolve(self, moves: dict[int, tt.Move], chance: tt.Chance) -> None:
        for seat, move in moves.items():
            self.seat, swapper = seat, self.swapper(seat)
            self.say(f"keeps {' and '.join(map(str, move.data or [move.card]))}.")
            for card in move.data or [move.card]:
                self.transfer(card, self.hands[seat], self.kept[seat])
            if move.data:
                self.transfer(swapper, self.kept[seat], self.hands[seat])
            self.show("hands", of=seat, to=seat)  # so that they remember what they pass
        left = self.round % 2 or not self.game.options["alternate"]
        self.hands = self.hands[-1:] + self.hands[:-1] if left else self.hands[1:] + self.hands[:1]
        self.end_turn()
        if len(self.hands[0]) > self.game.options["unplayed"]:
            self.choose_together()
            return
        self.score(last=False)
        for hand, kept in zip(self.hands, self.kept, strict=True):
            for card in list(hand):
                self.transfer(card, hand, self.discards)
            for card in [card for card in kept if not lasts(card)]:
                self.transfer(card, kept, self.discards)
        if self.round < self.game.options["rounds"]:
            self.begin_round(chance)
        else:
            self.close()

    def close(self) -> None:
        self.score(last=True)
        self.finish_on_scores()

    def score(self, last: bool) -> None:
        for seat in range(self.game.players):
            self.seat, gained = seat, self.worth(seat, last)
            self.points[seat] += gained
            if gained:
                self.say(f"scores {gained}.")

    def worth(self, seat: int, last: bool) -> int:
        own, total = self.kept[seat], 0
        boosts: list[tuple[str, int]] = []
        for card in [card for card in own if lasts(card) == last]:
            boost = next((one for one in boosts if one[0] == group(card)), None)
            total += card.row["points"] * (boosts.pop(boosts.index(boost))[1] if boost else 1)
            boosts += [
                (card.row["partner"].casefold(), e.n) for e in card.effects if e.name == "boost"
            ]
        scored = set()
        for card in [*own, *[card for other in self.kept for card in other]]:
            for effect in card.effects:
                once = group(card), effect.text
                if (
                    bool(effect.when) == last
                    and once not in scored
                    and effect.name not in EACH_CARD
                ):
                    scored.add(once)
                    total += self.by_effect(seat, card, effect)
        for card in own:
            mine = [e for e in card.effects if bool(e.when) == last and e.name in EACH_CARD]
            total += sum(self.by_effect(seat, card, effect) for effect in mine)
        return total

    def by_effect(self, seat: int, card: tt.Card, effect: Effect) -> int:
        own, n, m, partner = self.kept[seat], effect.n, effect.m, card.row["partner"]
        counts = [icons(cards, group(card)) for cards in self.kept]
        mine, partners, groups = counts[seat], icons(own, partner), len(set(map(group, own)))
        known = {"copies": mine, "partners": partners, "groups": groups}
        if effect.condition and not effect.condition.holds(known[effect.condition.name]):
            return 0
        ahead, level = sum(count > mine for count in counts), counts.count(mine)
        beside = {(seat + step) % self.game.players for step in (1, -1)}
        rising = min(mine, n)
        scores: dict[str, int] = {
            "flat": n,
            "sets": mine // max(1, n) * m,
            "exactly": m if mine == n else 0,
            "rising": rising * (rising + 1) // 2,
            "squared": mine * mine,
            "most": ([n, m][ahead] // level if ahead < 2 else 0) if mine else 0,
            "fewest": int(n / level) if mine == min(counts) and level < len(counts) else 0,
            "partners": n * partners,
            "pairs": n * min(mine, partners),
            "next_door": n * sum(icons(self.kept[other], partner) for other in beside),
            "variety": n * groups,
            "least": m if mine >= n else 0,
            "shared": n * (len(counts) - counts.count(0) - 1),
        }
        if effect.name == "widest":
            return n if groups == max(len(set(map(group, cards))) for cards in self.kept) else 0
        if effect.name == "largest":
            return n * max(Counter(map(group, own)).values())
        if effect.name == "different":  # each further copy of a card begins another set
            copies = Counter(one for one in own if group(one) == group(card)).values()
            return sum(sum(count > had for count in copies) ** 2 for had in range(mine))
        return scores.get(effect.name, 0)


class Draft(tt.Game):
    """All keep one card from their hands at once, and pass the rest to the left. When the hands are
    used up, the kept cards score as they say, and are discarded unless they score at the end of the
    game. Ties for the most or the fewest share the points, rounded down. The most points win."""

    name = family = "draft"
    title, RULES, player_counts = "Draft", Rules, (2, 3, 4, 5)
    goal = "Keep a card, pass the rest, and collect the best sets."
    OPTIONS: ClassVar[dict[str, tt.Option]] = {
        "hand": tt.Option(7, "Cards in a hand", low=2, high=15),
        "rounds": tt.Option(3, "Rounds", low=1, high=10),
        "unplayed": tt.Option(0, "Cards of each hand that are left over", high=1),
        "alternate": tt.Option(False, "Pass to the right in every other round"),
    }
    SHEETS: ClassVar[dict[str, Any]] = {
        "cards": tt.Sheet(
            Path(__file__).with_suffix(".csv"),
            COLUMNS,
            phrases=PHRASES,
            check=idle_phrases,
            triggers=TRIGGERS,
            counts=["copies", "partners", "groups"],
            face=tt.Face(colour="group", stats=["icons", "points", "partner"], hide_zeros=True),
            least=10,
        )
    }

    def prepare(self) -> None:
        groups = {str(row["group"] or row["name"]).casefold() for row in self.sheets["cards"]}
        for row in self.sheets["cards"]:
            if is_modelled(row) and row["partner"] and row["partner"].casefold() not in groups:
                raise tt.TabletopError(f"{row['name']}'s partner, {row['partner']}, is no group.")


GAME = Draft

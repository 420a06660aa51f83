"""A deck-builder: play your hand, buy from a market, and win by attack or on points."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar

import tabletop as tt

from ..cards.sheet import MODELLED
from ..engine.declared.effects import count_of

Cards = list[tt.Card]

GAINS = ("coins", "attack", "health", "points", "cards", "actions", "buys")
COUNTS = ("cards in hand", "cards in play", "lasting cards", "allies", "coins", "health")
KINDS = ("action", "treasure", "victory", "junk", "lasting", "guard")
LASTING, PLAYED = ("lasting", "guard"), ("action", "treasure", "lasting", "guard")
WORDS = {
    "gain": {word: word for word in GAINS},
    "other": {word: word for word in GAINS},
    "count": {word: word.replace("cards", "card").replace("allies", "ally") for word in COUNTS},
    "kind": {word: word for word in ("card", *KINDS)},
}
PHRASES = [
    tt.Phrase("get", "{gain} {n}", "{n:+} {gain}."),
    tt.Phrase("get_cards", "draw {n}", "Draw {n} card{s}.", low=1),
    tt.Phrase("get_either", "{gain} {n} or {other} {m}", "{n:+} {gain} or {m:+} {other}."),
    tt.Phrase("get_each", "{gain} {n} per {count}", "{n:+} {gain} for each {count}."),
    tt.Phrase("must_discard", "discard {n}", "Discard {n} card{s}.", low=1),
    tt.Phrase("may_cycle", "cycle {n}", "Discard up to {n} card{s}, drawing for each.", low=1),
    tt.Phrase("may_trash", "trash {n}", "Trash up to {n} card{s} from your hand.", low=1),
    tt.Phrase("may_purge", "trash {n} discards", "Trash up to {n} of your discards.", low=1),
    tt.Phrase("may_upgrade", "upgrade {kind} {n}", "Trash a {kind}, for one costing {n} more."),
    tt.Phrase("may_gain", "gain {kind} up to {n}", "Gain a {kind} that costs up to {n}."),
    tt.Phrase("may_recall", "recall a discard", "Put one of your discards in your hand."),
    tt.Phrase("may_repeat", "repeat an action", "Play an action from your hand twice."),
    tt.Phrase("may_copy", "copy a card", "Do again what a card that you have in play does."),
    tt.Phrase("may_clear", "clear {n}", "Trash up to {n} card{s} from the market.", low=1),
    tt.Phrase("may_raze", "destroy a lasting card", "Destroy one of a rival's lasting cards."),
    tt.Phrase("rivals_discard", "rivals discard {n}", "Each rival discards {n}.", low=1),
    tt.Phrase("rivals_keep", "rivals discard to {n}", "Each rival discards down to {n}.", low=0),
    tt.Phrase("rivals_draw", "rivals draw {n}", "Each rival draws {n}.", low=1),
    tt.Phrase("rivals_gain", "rivals gain junk", "Each rival gains a junk card."),
    tt.Phrase("shields", "shields you", "While it is in your hand, rivals' effects pass you by."),
    tt.Phrase("counts_deck", "worth {n} per {m} cards", "Worth {n} for each {m} cards.", low=1),
]
TRIGGERS = [
    tt.Phrase("bought", "when bought", "When you buy it"),
    tt.Phrase("played", "when you play {kind}", "Whenever you play another {kind}"),
]
COLUMNS = [
    tt.Column("cost", int, high=99),
    tt.Column("start", int, default=0, high=20),  # copies in each starting deck, beside `count`
    tt.Column("faction", default=""),
    tt.Column("points", int, default=0, low=-99),
    tt.Column("defence", int, default=0),
    MODELLED,
]


class Rules(tt.State):
    supply = tt.Zone(seen_by="nobody")
    market = tt.Zone(moves="buy")
    decks = tt.Zone(per="seat", seen_by="nobody", refill="discards")
    hands = tt.Zone(per="seat", seen_by="owner", source="decks", moves="play")
    discards = tt.Zone(per="seat")
    in_play = tt.Zone(per="seat", moves=("scrap", "destroy"))
    trashed = tt.Zone()
    health = tt.Counter("health", per="seat")
    points = tt.Counter(per="seat")
    coins, attack, actions, buys = tt.Counter(), tt.Counter(), tt.Counter(), tt.Counter()

    game: "DeckBuilder"

    def setup(self, chance: tt.Chance) -> None:
        options, box = self.game.options, self.game.pile()
        self._lonely: Cards = []  # in play, with an ally effect that is still to come
        if options["market"]:
            self.supply = [card for card in box if card.kind != "junk"]
            self.trashed = [card for card in box if card.kind == "junk"]
        else:
            self.market = box
        for seat in range(self.game.players):
            self.decks[seat] = list(self.game.starting_deck)
            self.deal(
                self.hands[seat], options["hand"] - options["first_short"] * (not seat), chance
            )
        self.restock(chance)
        self.begin_turn()

    def moves(self) -> list[tt.Move]:
        me, options = self.seat, self.game.options
        hand = [card for card in self.hands[me] if card.kind in PLAYED]
        moves = (
            [tt.Move("play_simple", "Play simple cards")] if any(map(self.is_simple, hand)) else []
        )
        hand = [card for card in hand if not self.is_simple(card)]
        if options["actions"] and not self.actions:
            hand = [card for card in hand if card.kind != "action"]
        moves += tt.choices("play", hand)
        if moves[:1] and moves[0].kind == "play_simple":
            return moves
        if self.buys or not options["buys"]:
            moves += tt.choices("buy", self.on_offer("card", self.coins))
        moves += tt.choices("scrap", [card for card in self.in_play[me] if card.row["scrap"]])
        for rival in self.rivals():
            guards = [card for card in self.in_play[rival] if card.kind == "guard"]
            for card in dict.fromkeys(guards or self.in_play[rival]):
                if 0 < card.row["defence"] <= self.attack:
                    label = f"Destroy {self.name(rival)}'s {card}"
                    moves.append(tt.Move("destroy", label, card=card, target=rival))
        return [*moves, tt.Move("end", "End turn")]

    def apply(self, move: tt.Move, chance: tt.Chance) -> None:
        self.say(f"chooses: {move}.")
        if self.log and move.kind in ("buy", "end"):  # a report counts a card as used once bought
            for offered in [one.card for one in self.moves() if one.kind == "buy"]:
                self.log.seen(self.seat, offered)
            if move.card:
                self.log.used(self.seat, move.card)
        super().apply(move, chance)

    def scores(self) -> list[int]:
        if self.game.options["health"]:
            return list(self.health)
        return [self.points[seat] + self.worth(seat) for seat in range(self.game.players)]

    # What there is.

    def rivals(self) -> list[int]:
        seats = [(self.seat + step) % self.game.players for step in range(1, self.game.players)]
        return [seat for seat in seats if self.health[seat] > 0 or not self.game.options["health"]]

    def exposed(self) -> Iterator[int]:
        for rival in self.rivals():
            if not any(e.name == "shields" for card in self.hands[rival] for e in card.effects):
                yield rival

    def worth(self, seat: int) -> int:
        cards = self.decks[seat] + self.hands[seat] + self.discards[seat] + self.in_play[seat]
        sized = [e for card in cards for e in card.effects if e.name == "counts_deck"]
        return sum(card.row["points"] for card in cards) + sum(
            len(cards) // e.m * e.n for e in sized
        )

    def on_offer(self, kind: str, most: int) -> Cards:
        cards = dict.fromkeys(self.market)
        return [card for card in cards if card.row["cost"] <= most and kind in ("card", card.kind)]

    def is_simple(self, card: tt.Card) -> bool:
        """Whether it can never be better to hold it back."""
        limited = card.kind == "action" and self.game.options["actions"]
        plain = all(e.name == "get" and e.word != "cards" and not e.condition for e in card.effects)
        return plain and not limited and not card.row["ally"] and card.kind not in LASTING

    def cards_in_hand(self) -> int:
        return len(self.hands[self.seat])

    def cards_in_play(self) -> int:
        return len(self.in_play[self.seat])

    def lasting_cards(self) -> int:
        return sum(card.kind in LASTING for card in self.in_play[self.seat])

    def allies(self) -> int:
        """The most cards of one faction in play."""
        factions = [card.row["faction"] for card in self.in_play[self.seat] if card.row["faction"]]
        return max(map(factions.count, factions), default=0)

    # A turn.

    def begin_turn(self) -> None:
        self.coins, self.attack, self._lonely = 0, 0, []
        self.actions, self.buys = self.game.options["actions"], self.game.options["buys"]
        for card in self.in_play[self.seat]:
            self.activate(card)

    def play_simple(self) -> None:
        for card in list(self.hands[self.seat]):
            if card.kind in PLAYED and self.is_simple(card):
                self.play(card)

    def play(self, card: tt.Card) -> None:
        if self.log and not card.count:  # or, if it is not for sale, played
            self.log.used(self.seat, card)
        if card.kind == "action" and self.game.options["actions"]:
            self.actions -= 1
        for other in self.in_play[self.seat]:
            for kind in ("card", card.kind):
                self.carry_out(other.effects, "played", kind)
        self.transfer(card, self.hands[self.seat], self.in_play[self.seat])
        self.activate(card)

    def activate(self, card: tt.Card) -> None:
        self.carry_out(card.effects)
        factions = [other.row["faction"] for other in self.in_play[self.seat]]
        waiting, self._lonely = [*self._lonely, card], []
        for one in waiting:
            if one.row["faction"] and factions.count(one.row["faction"]) > 1:
                self.carry_out(one.effects_in("ally"))
            else:
                self._lonely.append(one)

    def buy(self, card: tt.Card, chance: tt.Chance) -> None:
        self.coins -= card.row["cost"]
        if self.game.options["buys"]:
            self.buys -= 1
        self.gain(card, chance)
        self.carry_out(card.effects, "bought")

    def scrap(self, card: tt.Card) -> None:
        self.transfer(card, self.in_play[self.seat], self.trashed)
        if card in self._lonely:
            self._lonely.remove(card)
        self.carry_out(card.effects_in("scrap"))

    def destroy(self, card: tt.Card, rival: int) -> None:
        self.attack -= card.row["defence"]
        self.transfer(card, self.in_play[rival], self.discards[rival])

    def end(self, chance: tt.Chance) -> None:
        me, options, rival = self.seat, self.game.options, next(iter(self.rivals()), self.seat)
        if options["health"] and not any(card.kind == "guard" for card in self.in_play[rival]):
            self.health[rival] -= self.attack
        for card in [card for card in self.in_play[me] if card.kind not in LASTING]:
            self.transfer(card, self.in_play[me], self.discards[me])
        for card in list(self.hands[me]):
            self.transfer(card, self.hands[me], self.discards[me])
        self.deal(self.hands[me], options["hand"], chance)
        self.end_turn()
        if (
            not self.rivals()
            or self.turns == options["rounds"] * self.game.players
            or self.is_bare()
        ):
            self.finish_on_scores()
        else:
            self.seat = self.rivals()[0]
            self.begin_turn()

    def is_bare(self) -> bool:
        """A game for points ends with the supply, its best pile, or some number of piles."""
        if self.game.options["health"]:
            return False
        if self.game.options["market"]:
            return not self.supply
        gone = set(self.game.pile()) - set(self.market)
        return self.game.prize in gone or len(gone) >= self.game.options["empty_piles"]

    def restock(self, chance: tt.Chance) -> None:
        while self.supply and len(self.market) < self.game.options["market"]:
            self.market.append(self.draw(self.supply, chance))

    # Effects, and the answers to their questions.

    def get(self, n: int, gain: str, chance: tt.Chance) -> None:
        if gain == "cards":
            self.get_cards(n, chance)
        elif gain in ("health", "points"):
            getattr(self, gain)[self.seat] += n
        else:
            setattr(self, gain, max(0, getattr(self, gain) + n))

    def get_cards(self, n: int, chance: tt.Chance) -> None:
        self.deal(self.hands[self.seat], n, chance)

    def get_either(self, n: int, m: int, gain: str, other: str) -> None:
        self.ask(self.seat, "take", [(n, gain), (m, other)])

    def take(self, choice: tuple[int, str], chance: tt.Chance) -> None:
        self.get(*choice, chance)

    def get_each(self, n: int, gain: str, count: str, chance: tt.Chance) -> None:
        self.get(n * count_of(self, count), gain, chance)

    def offer(self, n: int, kind: str, among: Any, seat: int | None = None) -> None:
        """To another seat, it is no offer but an order."""
        for _ in range(n):
            self.ask(self.seat if seat is None else seat, kind, among, optional=seat is None)

    def must_discard(self, n: int) -> None:
        self.offer(n, "discard", self.hands[self.seat], self.seat)

    def discard(self, card: tt.Card) -> None:
        self.say(f"discards {card}.")
        self.transfer(card, self.hands[self.seat], self.discards[self.seat])

    def may_cycle(self, n: int) -> None:
        self.offer(n, "cycle", self.hands[self.seat])

    def cycle(self, card: tt.Card, chance: tt.Chance) -> None:
        self.discard(card)
        self.get_cards(1, chance)

    def may_trash(self, n: int) -> None:
        self.offer(n, "trash", self.hands[self.seat])

    def trash(self, card: tt.Card) -> None:
        self.say(f"trashes {card}.")
        self.transfer(card, self.hands[self.seat], self.trashed)

    def may_purge(self, n: int) -> None:
        self.offer(n, "purge", self.discards[self.seat])

    def purge(self, card: tt.Card) -> None:
        self.say(f"trashes {card}.")
        self.transfer(card, self.discards[self.seat], self.trashed)

    def may_upgrade(self, n: int, kind: str) -> None:
        cards = [card for card in self.hands[self.seat] if kind in ("card", card.kind)]
        self.offer(1, "upgrade", [(card, kind, n) for card in cards])

    def upgrade(self, choice: tuple[tt.Card, str, int]) -> None:
        card, kind, more = choice
        self.trash(card)
        self.may_gain(card.row["cost"] + more, kind)

    def may_gain(self, n: int, kind: str) -> None:
        self.offer(1, "gain", self.on_offer(kind, n))

    def gain(self, card: tt.Card, chance: tt.Chance) -> None:
        self.transfer(card, self.market, self.discards[self.seat])
        self.restock(chance)

    def may_recall(self) -> None:
        self.offer(1, "recall", self.discards[self.seat])

    def recall(self, card: tt.Card) -> None:
        self.transfer(card, self.discards[self.seat], self.hands[self.seat])
        self.show("hands", of=self.seat, card=card)

    def may_repeat(self) -> None:
        self.offer(1, "repeat", [card for card in self.hands[self.seat] if card.kind == "action"])

    def repeat(self, card: tt.Card) -> None:
        self.actions += bool(self.game.options["actions"])
        self.play(card)
        self.carry_out(card.effects)

    def may_copy(self) -> None:
        cards = [c for c in self.in_play[self.seat] if all(e.name != "may_copy" for e in c.effects)]
        self.offer(1, "echo", cards)

    def echo(self, card: tt.Card) -> None:
        self.say(f"copies {card}.")
        self.carry_out(card.effects)

    def may_clear(self, n: int) -> None:
        self.offer(n, "clear", self.market)

    def clear(self, card: tt.Card, chance: tt.Chance) -> None:
        self.transfer(card, self.market, self.trashed)
        self.restock(chance)

    def may_raze(self) -> None:
        self.offer(1, "raze", [card for rival in self.rivals() for card in self.in_play[rival]])

    def raze(self, card: tt.Card) -> None:
        rival = next(seat for seat in self.rivals() if card in self.in_play[seat])
        self.transfer(card, self.in_play[rival], self.discards[rival])

    def rivals_discard(self, n: int) -> None:
        for rival in self.exposed():
            self.offer(n, "discard", self.hands[rival], rival)

    def rivals_keep(self, n: int) -> None:
        for rival in self.exposed():
            self.offer(len(self.hands[rival]) - n, "discard", self.hands[rival], rival)

    def rivals_draw(self, n: int, chance: tt.Chance) -> None:
        for rival in self.rivals():
            self.deal(self.hands[rival], n, chance)

    def rivals_gain(self) -> None:
        stock = self.trashed if self.game.options["market"] else self.market
        for rival in self.exposed():
            for junk in [card for card in stock if card.kind == "junk"][:1]:
                self.transfer(junk, stock, self.discards[rival])

    def shields(self) -> None:
        """It does nothing when it is played, and nor does the next."""

    def counts_deck(self, n: int, m: int) -> None:
        pass


class DeckBuilder(tt.Game):
    """Play the cards in your hand for coins, attack and more. Buy cards from the market, which go
    to your discards. When your deck runs out, your discards become a new one.

    Lasting cards and guards stay in play, and act on each of your turns. A card's ally effect comes
    once you have another of its faction in play, and its scrap effect when you give it up for good.

    As you end your turn, your attack hits the next player, unless they have a guard. The last with
    any health wins. In a game with no health, the most points win when the supply runs low."""

    name = family = "deck-builder"
    title, RULES, player_counts = "Deck-builder", Rules, (2, 3, 4)
    goal = "Buy better cards, and outlast or outscore the others."
    OPTIONS: ClassVar[dict[str, tt.Option]] = {
        "health": tt.Option(25, "Health, or 0 to play for points", high=500),
        "hand": tt.Option(5, "Cards in a hand", low=2, high=12),
        "first_short": tt.Option(2, "Fewer cards in the first player's first hand", high=2),
        "market": tt.Option(5, "Cards in the market, or 0 for every pile", high=12),
        "actions": tt.Option(0, "Actions a turn, or 0 for any number", high=9),
        "buys": tt.Option(0, "Buys a turn, or 0 for any number", high=9),
        "empty_piles": tt.Option(3, "Empty piles that end a game for points", low=1, high=20),
        "rounds": tt.Option(40, "Rounds at most", low=1, high=200),
    }
    SHEETS: ClassVar[dict[str, Any]] = {
        "cards": tt.Sheet(
            Path(__file__).with_suffix(".csv"),
            COLUMNS,
            kinds=KINDS,
            phrases=PHRASES,
            words=lambda sheets: WORDS,
            effects=["ally", "scrap"],
            triggers=TRIGGERS,
            counts=COUNTS,
            face=tt.Face(
                colour="faction", corner="cost", stats=["points", "defence"], hide_zeros=True
            ),
            least=1,
        )
    }

    def prepare(self) -> None:
        sheet: Any = self.SHEETS["cards"]
        each = {card.name: card for card in sheet.cards(self.sheets["cards"], self.sheets, tt.Card)}
        each |= {card.name: card for card in self.pile()}
        self.starting_deck = [card for card in each.values() for _ in range(card.row["start"])]
        self.prize = max(self.pile(), key=lambda card: card.row["points"])
        if not self.starting_deck:
            raise tt.TabletopError("No card is in the starting decks. Put numbers under 'start'.")


GAME = DeckBuilder

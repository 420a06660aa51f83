"""A deck-builder: play your hand, buy from a market, and win by attack or on points."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar

import tabletop as tt

from ..cards.sheet import MODELLED, is_modelled
from ..engine.declared.effects import count_of
from . import clauses

Cards = list[tt.Card]

GAINS = ("coins", "attack", "health", "points", "cards", "actions", "buys")
COUNTS = {
    "cards in hand": "card in your hand",
    "cards in play": "card that you have in play",
    "lasting cards": "lasting card of yours",
    "allies": "ally",
    "empty piles": "empty pile",
    "coins": "coin",
    "health": "health",
}
KINDS = ("action", "treasure", "victory", "junk", "lasting", "guard")
LASTING, PLAYED = ("lasting", "guard"), ("action", "treasure", "lasting", "guard")
WORDS = {
    "gain": {word: word for word in GAINS},
    "other": {word: word for word in GAINS},
    "count": COUNTS,
    "kind": {"card": "card"} | {word: f"{word} card" for word in KINDS},
    "place": {"hand": "into your hand", "deck": "onto your deck"},
}
PHRASES = [
    tt.Phrase("get", "{gain} {n}", "{n:+} {gain}."),
    tt.Phrase("get_cards", "draw {n}", "Draw {n} card{s}.", low=1),
    tt.Phrase("fill_hand", "draw to {n}", "Draw until you have {n} in hand.", low=1),
    tt.Phrase("get_either", "{gain} {n} or {other} {m}", "{n:+} {gain} or {m:+} {other}."),
    tt.Phrase("get_each", "{gain} {n} per {count}", "{n:+} {gain} for each {count}."),
    tt.Phrase("get_for", "{gain} {n} per {kind} in play", "{n:+} {gain} per {kind} in play."),
    tt.Phrase("must_discard", "discard {n}", "Discard {n} card{s}.", low=1),
    tt.Phrase("discard_each", "discard {n} per {count}", "Discard {n} for each {count}.", low=1),
    tt.Phrase("may_cycle", "cycle {n}", "Discard up to {n} card{s}, then draw as many.", low=1),
    tt.Phrase("may_trash", "trash {n}", "Trash up to {n} card{s} from your hand.", low=1),
    tt.Phrase("must_trash", "must trash {n}", "Trash {n} card{s} from your hand.", low=1),
    tt.Phrase("may_purge", "trash {n} discards", "Trash up to {n} of your discards.", low=1),
    tt.Phrase("may_thin", "trash {n} anywhere", "Trash up to {n} from hand or discards.", low=1),
    tt.Phrase("draw_for_each", "draw as many", "Draw as many."),
    tt.Phrase("may_sell", "trash {kind} for {gain} {n}", "May trash one {kind} for {n:+} {gain}."),
    tt.Phrase("may_upgrade", "upgrade {kind} {n}", "Swap one {kind} for one up to {n} dearer."),
    tt.Phrase(
        "may_upgrade",
        "upgrade {kind} {n} to {place}",
        "Swap one {kind} for one up to {n} dearer, {place}.",
    ),
    tt.Phrase("gain_any", "gain {kind}", "Gain one {kind}."),
    tt.Phrase("gain_any", "gain {kind} to {place}", "Gain one {kind} {place}."),
    tt.Phrase("gain_up_to", "gain {kind} up to {n}", "Gain one {kind} that costs up to {n}."),
    tt.Phrase(
        "gain_up_to",
        "gain {kind} up to {n} to {place}",
        "Gain one {kind} that costs up to {n}, {place}.",
    ),
    tt.Phrase("send_next", "next {kind} to {place}", "The next {kind} that you buy goes {place}."),
    tt.Phrase("may_recall", "recall a discard", "Put one of your discards in your hand."),
    tt.Phrase("may_restack", "stack a discard", "You may put one of your discards on your deck."),
    tt.Phrase("must_stack", "stack {n}", "Put {n} card{s} from your hand on your deck.", low=1),
    tt.Phrase("sift", "sift {n}", "Trash, discard or put back each of your top {n}.", low=1),
    tt.Phrase("turn_up", "play the top {kind}", "Discard your top card. May play it: any {kind}."),
    tt.Phrase("may_repeat", "repeat an action", "Play an action from your hand twice."),
    tt.Phrase("may_copy", "copy a card", "Do again what a card that you have in play does."),
    tt.Phrase("may_clear", "clear {n}", "Trash up to {n} card{s} from the market.", low=1),
    tt.Phrase("may_raze", "destroy a lasting card", "Destroy one of a rival's lasting cards."),
    tt.Phrase("rivals_discard", "rivals discard {n}", "Each rival discards {n}.", low=1),
    tt.Phrase("rivals_keep", "rivals discard to {n}", "Each rival discards down to {n}.", low=0),
    tt.Phrase("rivals_draw", "rivals draw {n}", "Each rival draws {n}.", low=1),
    tt.Phrase("rivals_gain", "rivals gain {kind}", "Each rival gains one {kind}."),
    tt.Phrase("rivals_stack", "rivals stack {kind}", "Each rival puts one {kind} on their deck."),
    tt.Phrase("shields", "shields you", "While it is in your hand, rivals' effects pass you by."),
    tt.Phrase("counts_deck", "worth {n} per {m} cards", "Worth {n} for each {m} cards.", low=1),
]
ALWAYS = ("shields you", "worth ")  # how the phrases begin that hold without being played
TRIGGERS = [
    tt.Phrase("bought", "when bought", "When you buy it"),
    tt.Phrase("played", "when you play {kind}", "Whenever you play another {kind}"),
    tt.Phrase("first", "when you first play {kind}", "When you play your first {kind} in a turn"),
]
COLUMNS = [
    tt.Column("cost", int, high=99),
    tt.Column("start", int, default=0, high=20),  # copies in each starting deck, beside `count`
    tt.Column("always", choices=("no", "yes"), default="no"),  # on offer, beside the market
    tt.Column("faction", default=""),
    tt.Column("points", int, default=0, low=-99),
    tt.Column("defence", int, default=0),
    MODELLED,
]
PLAY_SIMPLE, END = tt.Move("play_simple", "Play simple cards"), tt.Move("end", "End turn")


def idle_phrases(row: dict[str, Any], _: object) -> Iterator[tuple[str, str]]:
    """Those that are understood, but would never happen on this card."""
    if row["ally"] and not row["faction"]:
        yield "ally", "A card needs a faction to have allies."
    for column in ("effect", "instead", "ally", "scrap"):
        for *leads, phrase in clauses(row[column]):
            when = leads[0] if leads and leads[0].startswith("when") else ""
            if phrase.startswith(ALWAYS):
                if leads or column != "effect":
                    yield column, f"{phrase!r} always holds, so put it on its own under 'effect'."
            elif when and column != "effect":
                yield column, f"A trigger such as {when!r} goes under 'effect'."
            elif row["kind"] not in PLAYED and when != "when bought":
                yield column, f"A {row['kind']} card is never played, so {phrase!r} cannot happen."


class Rules(tt.State):
    supply = tt.Zone(seen_by="nobody")
    market = tt.Zone(moves="buy")
    decks = tt.Zone(per="seat", seen_by="nobody", refill="discards")
    on_decks = tt.Zone(per="seat")  # face up, and drawn first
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
        self._parted = 0  # cards that were given up for the last offer
        for card in box:
            if card.row["always"] == "yes" or not options["market"]:
                self.market.append(card)
            else:
                (self.trashed if card.kind == "junk" else self.supply).append(card)
        for seat in range(self.game.players):
            self.decks[seat] = list(self.game.starting_deck)
            self.deal(
                self.hands[seat], options["hand"] - options["first_short"] * (not seat), chance
            )
        self.restock(chance)
        self.begin_turn()

    def moves(self) -> list[tt.Move]:
        me, options = self.seat, self.game.options
        kinds = PLAYED if self.actions or not options["actions"] else PLAYED[1:]
        simple = self.game.simple
        hand = [card for card in self.hands[me] if card.kind in kinds and card not in simple]
        moves = tt.choices("play", hand)
        if not simple.isdisjoint(self.hands[me]):
            return [PLAY_SIMPLE, *moves]
        if self.buys or not options["buys"]:
            moves += tt.choices("buy", self.on_offer("card", self.coins))
        moves += tt.choices("scrap", [card for card in self.in_play[me] if card.row["scrap"]])
        for rival in self.rivals():
            guards = [card for card in self.in_play[rival] if card.kind == "guard"]
            for card in dict.fromkeys(guards or self.in_play[rival]):
                if 0 < card.row["defence"] <= self.attack:
                    label = f"Destroy {self.name(rival)}'s {card}"
                    moves.append(tt.Move("destroy", label, card=card, target=rival))
        return [*moves, END]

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
        cards += self.on_decks[seat]
        sized = [e for card in cards for e in card.effects if e.name == "counts_deck"]
        return sum(card.row["points"] for card in cards) + sum(
            len(cards) // e.m * e.n for e in sized
        )

    def on_offer(self, kind: str, most: int) -> Cards:
        return self.only(kind, [c for c in dict.fromkeys(self.market) if c.row["cost"] <= most])

    def only(self, kind: str, cards: Cards) -> Cards:
        """Those of a kind or a faction, or with a name."""
        kind = kind.casefold()
        return [card for card in cards if kind in self.game.known_as[card]]

    def cards_in_hand(self) -> int:
        return len(self.hands[self.seat])

    def cards_in_play(self) -> int:
        return len(self.in_play[self.seat])

    def lasting_cards(self) -> int:
        return sum(card.kind in LASTING for card in self.in_play[self.seat])

    def allies(self) -> int:
        """The most cards of one faction in play."""
        return max(map(self.allied, self.in_play[self.seat]), default=0)

    def allied(self, card: tt.Card) -> int:
        """The cards of its faction in play. The faction "any" counts as each."""
        own = card.row["faction"].casefold(), "any"
        if not own[0]:
            return 0
        return sum(one.row["faction"].casefold() in own for one in self.in_play[self.seat])

    def empty_piles(self) -> int:
        return len(self.game.for_sale.difference(self.market, self.supply))

    # A turn.

    def begin_turn(self) -> None:
        self.coins, self.attack, self._lonely = 0, 0, []
        self._played: Cards = []
        self._sending: list[tuple[str, str]] = []  # the next card of a kind, and where it goes
        self.actions, self.buys = self.game.options["actions"], self.game.options["buys"]
        for card in self.in_play[self.seat]:
            self.activate(card)

    def play_simple(self) -> None:
        for card in list(self.hands[self.seat]):
            if card in self.game.simple:
                self.play(card)

    def play(self, card: tt.Card) -> None:
        if self.log and not card.count:  # or, if it is not for sale, played
            self.log.used(self.seat, card)
        if card.kind == "action" and self.game.options["actions"]:
            self.actions -= 1
        for other in self.in_play[self.seat]:
            for effect in other.effects:
                when = effect.when
                if not when or not self.only(when.word, [card]):
                    continue
                if when.name == "played" or not self.only(when.word, self._played):
                    self.carry_out([effect], when.name, when.word)
        self._played.append(card)
        self.transfer(card, self.hands[self.seat], self.in_play[self.seat])
        self.activate(card)

    def activate(self, card: tt.Card) -> None:
        self.echo(card)
        waiting, self._lonely = [*self._lonely, card], []
        for one in waiting:
            if one.row["ally"] and self.allied(one) > 1:
                self.carry_out(one.effects_in("ally"))
            elif one.row["ally"]:
                self._lonely.append(one)

    def echo(self, card: tt.Card) -> None:
        if card.row["instead"]:
            ways = [(card, card.row["effect"]), (card, card.row["instead"])]
            self.ask(self.seat, "choose", ways)
        else:
            self.carry_out(card.effects)

    def choose(self, way: tuple[tt.Card, str]) -> None:
        card, phrases = way
        self.carry_out(card.effects_in("effect" if phrases == card.row["effect"] else "instead"))

    def buy(self, card: tt.Card, chance: tt.Chance) -> None:
        self.coins -= card.row["cost"]
        if self.game.options["buys"]:
            self.buys -= 1
        sent = next((one for one in self._sending if self.only(one[0], [card])), None)
        if sent:
            self._sending.remove(sent)
        self.gain(card, chance, sent[1] if sent else "")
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
        self.draw_up(me, options["hand"], chance)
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
        enough = self.empty_piles() >= self.game.options["empty_piles"]
        return bool(enough or self.game.prize not in self.market)

    def restock(self, chance: tt.Chance) -> None:
        if self.supply:
            dealt = sum(card.row["always"] == "no" for card in self.market)
            for _ in range(min(len(self.supply), self.game.options["market"] - dealt)):
                self.market.append(self.draw(self.supply, chance))

    def draw_up(self, seat: int, n: int, chance: tt.Chance) -> None:
        while n > 0 and self.on_decks[seat]:
            self.hands[seat].append(self.on_decks[seat].pop())
            n -= 1
        self.deal(self.hands[seat], n, chance)

    def uncover(self, n: int, chance: tt.Chance) -> Cards:
        """The top cards of the deck, which then lie face up on it."""
        top = self.on_decks[self.seat]
        while len(top) < n and (card := self.draw(self.decks[self.seat], chance)):
            top.insert(0, card)
        return list(top[-n:])

    # Effects, and the answers to their questions.

    def get(self, n: int, gain: str, chance: tt.Chance) -> None:
        if gain == "cards":
            self.get_cards(n, chance)
        elif gain in ("health", "points"):
            getattr(self, gain)[self.seat] += n
        else:
            setattr(self, gain, max(0, getattr(self, gain) + n))

    def get_cards(self, n: int, chance: tt.Chance) -> None:
        self.draw_up(self.seat, n, chance)

    def fill_hand(self, n: int, chance: tt.Chance) -> None:
        self.get_cards(n - self.cards_in_hand(), chance)

    def get_either(self, n: int, m: int, gain: str, other: str) -> None:
        self.ask(self.seat, "take", [(n, gain), (m, other)])

    def take(self, choice: tuple[int, str], chance: tt.Chance) -> None:
        self.get(*choice, chance)

    def get_each(self, n: int, gain: str, count: str, chance: tt.Chance) -> None:
        self.get(n * count_of(self, count), gain, chance)

    def get_for(self, n: int, gain: str, kind: str, chance: tt.Chance) -> None:
        self.get(n * len(self.only(kind, self.in_play[self.seat])), gain, chance)

    def order(self, seat: int, n: int, kind: str, among: Any) -> None:
        self._parted = 0
        for _ in range(n):
            self.ask(seat, kind, among)

    def offer(self, n: int, kind: str, among: Any) -> None:
        """Up to `n` times, and no more once it is declined."""
        self._parted = 0
        for taken in range(n):
            self.then(self.offer_again, taken, kind, among)

    def offer_again(self, taken: int, kind: str, among: Any) -> None:
        if self._parted == taken:
            self.ask(self.seat, kind, among, optional=True)

    def from_hand(self, kind: str) -> Any:
        """Left to be read when the question is put, as a bot deals the secret hands afresh."""
        self._wanted = kind
        return self.wanted

    def wanted(self) -> Cards:
        return self.only(self._wanted, self.hands[self.seat])

    def part_with(self, card: tt.Card, source: Any, to: Cards) -> None:
        self.say(f"{'trashes' if to is self.trashed else 'discards'} {card}.")
        self.transfer(card, source, to)
        self._parted += 1

    def draw_for_each(self, chance: tt.Chance) -> None:
        self.get_cards(self._parted, chance)

    def must_discard(self, n: int) -> None:
        self.order(self.seat, n, "discard", self.hands[self.seat])

    def discard_each(self, n: int, count: str) -> None:
        self.must_discard(n * count_of(self, count))

    def discard(self, card: tt.Card) -> None:
        self.part_with(card, self.hands[self.seat], self.discards[self.seat])

    def may_cycle(self, n: int) -> None:
        self.offer(n, "discard", self.hands[self.seat])
        self.then(self.draw_for_each)

    def may_trash(self, n: int) -> None:
        self.offer(n, "trash", self.hands[self.seat])

    def must_trash(self, n: int) -> None:
        self.order(self.seat, n, "trash", self.hands[self.seat])

    def trash(self, card: tt.Card) -> None:
        self.part_with(card, self.hands[self.seat], self.trashed)

    def may_purge(self, n: int) -> None:
        self.offer(n, "purge", self.discards[self.seat])

    def may_thin(self, n: int) -> None:
        self.offer(n, "purge", self.discards_and_hand)

    def discards_and_hand(self) -> Cards:
        return [*self.discards[self.seat], *self.hands[self.seat]]

    def purge(self, card: tt.Card) -> None:
        self.part_with(card, [self.discards[self.seat], self.hands[self.seat]], self.trashed)

    def may_sell(self, n: int, kind: str, gain: str) -> None:
        self.offer(1, "trash", self.from_hand(kind))
        self.then(self.be_paid, n, gain)

    def be_paid(self, n: int, gain: str, chance: tt.Chance) -> None:
        self.get(n * self._parted, gain, chance)

    def may_upgrade(self, n: int, kind: str, place: str = "") -> None:
        self.offer(1, "trash", self.from_hand(kind))
        self.then(self.upgrade, n, kind, place)

    def upgrade(self, n: int, kind: str, place: str) -> None:
        if self._parted:
            self.gain_up_to(self.trashed[-1].row["cost"] + n, kind, place)

    def gain_any(self, kind: str, place: str = "") -> None:
        self.gain_up_to(99, kind, place)

    def gain_up_to(self, n: int, kind: str, place: str = "") -> None:
        self.ask(self.seat, f"gain to {place}" if place else "gain", self.on_offer(kind, n))

    def gain(self, card: tt.Card, chance: tt.Chance, place: str = "") -> None:
        zones = {"": self.discards, "hand": self.hands, "deck": self.on_decks}
        self.transfer(card, self.market, zones[place][self.seat])
        self.restock(chance)

    def gain_to_hand(self, card: tt.Card, chance: tt.Chance) -> None:
        self.gain(card, chance, "hand")

    def gain_to_deck(self, card: tt.Card, chance: tt.Chance) -> None:
        self.gain(card, chance, "deck")

    def send_next(self, kind: str, place: str) -> None:
        self._sending.append((kind, place))

    def may_recall(self) -> None:
        self.offer(1, "recall", self.discards[self.seat])

    def recall(self, card: tt.Card) -> None:
        self.transfer(card, self.discards[self.seat], self.hands[self.seat])
        self.show("hands", of=self.seat, card=card)

    def may_restack(self) -> None:
        self.offer(1, "restack", self.discards[self.seat])

    def restack(self, card: tt.Card) -> None:
        self.transfer(card, self.discards[self.seat], self.on_decks[self.seat])

    def must_stack(self, n: int) -> None:
        self.order(self.seat, n, "stack", self.hands[self.seat])

    def stack(self, card: tt.Card | str) -> None:
        if card != "nothing":
            self.transfer(card, self.hands[self.seat], self.on_decks[self.seat])

    def sift(self, n: int, chance: tt.Chance) -> None:
        self._unsifted = self.uncover(n, chance)
        self.order(self.seat, len(self._unsifted), "send", self.fates)

    def fates(self) -> list[tuple[tt.Card, str]]:
        return [(card, fate) for card in self._unsifted for fate in ("back", "discards", "trash")]

    def send(self, choice: tuple[tt.Card, str]) -> None:
        (card, fate), top = choice, self.on_decks[self.seat]
        self._unsifted.remove(card)
        top.pop(len(top) - 1 - top[::-1].index(card))
        {"back": top, "discards": self.discards[self.seat], "trash": self.trashed}[fate].append(
            card
        )

    def turn_up(self, kind: str, chance: tt.Chance) -> None:
        for card in self.uncover(1, chance):
            self.discards[self.seat].append(self.on_decks[self.seat].pop())
            if card.kind in PLAYED:
                self.offer(1, "replay", self.only(kind, [card]))

    def replay(self, card: tt.Card) -> None:
        self.transfer(card, self.discards[self.seat], self.hands[self.seat])
        self.play_free(card)

    def play_free(self, card: tt.Card) -> None:
        actions = self.actions
        self.play(card)
        self.actions = actions

    def may_repeat(self) -> None:
        self.offer(1, "repeat", self.from_hand("action"))

    def repeat(self, card: tt.Card) -> None:
        self.play_free(card)
        self.echo(card)

    def may_copy(self) -> None:
        own = self.in_play[self.seat]
        self.offer(1, "echo", [c for c in own if all(e.name != "may_copy" for e in c.all_effects)])

    def may_clear(self, n: int) -> None:
        self.offer(n, "clear", self.market)

    def clear(self, card: tt.Card, chance: tt.Chance) -> None:
        self.part_with(card, self.market, self.trashed)
        self.restock(chance)

    def may_raze(self) -> None:
        self.offer(1, "raze", [card for rival in self.rivals() for card in self.in_play[rival]])

    def raze(self, card: tt.Card) -> None:
        rival = next(seat for seat in self.rivals() if card in self.in_play[seat])
        self.transfer(card, self.in_play[rival], self.discards[rival])

    def rivals_discard(self, n: int) -> None:
        for rival in self.exposed():
            self.order(rival, n, "discard", self.hands[rival])

    def rivals_keep(self, n: int) -> None:
        for rival in self.exposed():
            self.order(rival, len(self.hands[rival]) - n, "discard", self.hands[rival])

    def rivals_draw(self, n: int, chance: tt.Chance) -> None:
        for rival in self.rivals():
            self.draw_up(rival, n, chance)

    def rivals_gain(self, kind: str, chance: tt.Chance) -> None:
        stocks = [self.market, self.trashed] if self.game.options["market"] else [self.market]
        for rival in self.exposed():
            for card in self.only(kind, [card for stock in stocks for card in stock])[:1]:
                self.transfer(card, stocks, self.discards[rival])
        self.restock(chance)

    def rivals_stack(self, kind: str) -> None:
        self._wanted = kind
        for rival in self.exposed():
            self.ask(rival, "stack", self.wanted_or_nothing)

    def wanted_or_nothing(self) -> list[Any]:
        return self.wanted() or ["nothing"]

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
            named={"kind": ["name", "faction"]},
            check=idle_phrases,
            effects=["instead", "ally", "scrap"],
            triggers=TRIGGERS,
            counts=list(COUNTS),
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
        cards = [card for card in each.values() if is_modelled(card.row)]
        self.starting_deck = [card for card in cards for _ in range(card.row["start"])]
        self.for_sale = set(self.pile())
        self.simple = set(filter(self.is_simple, cards))
        self.known_as = {
            card: {"card", card.kind, card.name.casefold(), card.row["faction"].casefold()} - {""}
            for card in cards
        }
        self.prize = max(self.pile(), key=lambda card: card.row["points"])
        if not self.starting_deck:
            raise tt.TabletopError("No card is in the starting decks. Put numbers under 'start'.")
        attacks = any("attack" in effect.words for card in cards for effect in card.all_effects)
        if self.options["health"] and not attacks:
            raise tt.TabletopError("No card attacks, so set health to 0, to play for points.")

    def is_simple(self, card: tt.Card) -> bool:
        """Whether it can never be better to hold it back."""
        limited = card.kind == "action" and self.options["actions"]
        plain = all(e.name == "get" and e.word != "cards" and not e.condition for e in card.effects)
        more = card.row["ally"] or card.row["instead"]
        return plain and not limited and not more and card.kind in ("action", "treasure")


GAME = DeckBuilder

"""A duel: a growing store of energy, creatures that fight, spells, and a deck for each player."""

from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar

import tabletop as tt

from ..cards.sheet import MODELLED

Target = tuple[int, tt.Card | None]  # a seat, and one of its creatures or else the player

# For each, whose it may be (0 is one's own), whether players count, and how many it takes.
TARGETS = {
    "any target": ((0, 1), True, "one"),
    "a creature": ((0, 1), False, "one"),
    "an enemy creature": ((1,), False, "one"),
    "a friendly creature": ((0,), False, "one"),
    "a random enemy": ((1,), True, "random"),
    "a random enemy creature": ((1,), False, "random"),
    "a random friendly creature": ((0,), False, "random"),
    "everyone": ((0, 1), True, "all"),
    "all enemies": ((1,), True, "all"),
    "all creatures": ((0, 1), False, "all"),
    "all enemy creatures": ((1,), False, "all"),
    "all friendly creatures": ((0,), False, "all"),
    "the enemy": ((1,), True, "player"),
    "you": ((0,), True, "player"),
}
KEYWORDS = {
    "guard": "Enemies must attack it first.",
    "haste": "It can attack at once.",
    "shield": "It ignores the first damage.",
    "drain": "Its damage heals you.",
    "venom": "It destroys any creature that it damages.",
    "evasive": "It may attack past guards.",
}
PHRASES = [
    *[tt.Phrase("keyword", word, text, kinds=["creature"]) for word, text in KEYWORDS.items()],
    tt.Phrase("damage", "damage {n} to {target}", "Deal {n} damage to {target}.", low=1),
    tt.Phrase("heal", "heal {n} to {target}", "Restore {n} health to {target}.", low=1),
    tt.Phrase("buff", "give {n}/{m} to {target}", "Give {target} {n:+}/{m:+}."),
    tt.Phrase("shrink", "make {n}/{m} {target}", "Make {target} a plain {n}/{m}.", low=0),
    tt.Phrase("kill", "destroy {target}", "Destroy {target}."),
    tt.Phrase("bounce", "return {target}", "Return {target} to its owner's hand."),
    tt.Phrase("freeze", "freeze {target}", "Freeze {target} for a turn."),
    tt.Phrase("silence", "silence {target}", "Take all effects from {target}."),
    tt.Phrase("seize", "take {target}", "Take control of {target}."),
    tt.Phrase("summon", "summon {n}/{m}", "Summon a {n}/{m} creature.", low=0),
    tt.Phrase("draw_cards", "draw {n}", "Draw {n} card{s}.", low=1),
    tt.Phrase("lose_cards", "discard {n}", "Discard {n} card{s} at random.", low=1),
    tt.Phrase("energy", "energy {n}", "{n:+} energy this turn."),
    tt.Phrase("store", "grow {n}", "{n:+} energy on each later turn."),
    tt.Phrase("health", "armour {n}", "{n:+} health, beyond your usual."),
]
TRIGGERS = [
    tt.Phrase("dies", "when it dies", "When it dies"),
    tt.Phrase("attacks", "when it attacks", "When it attacks"),
    tt.Phrase("dawn", "at the start of your turn", "At the start of your turn"),
    tt.Phrase("dusk", "at the end of your turn", "At the end of your turn"),
    tt.Phrase("spell", "when you play a spell", "Whenever you play a spell"),
    tt.Phrase("creature", "when you play a creature", "Whenever you play another creature"),
]
COLUMNS = [
    tt.Column("cost", int, high=20),
    tt.Column("deck", default=""),  # a card with none is in every deck
    tt.Column("attack", int, default=0, high=99),
    tt.Column("health", int, default=0, high=99),
    MODELLED,
]
RESTING, FROZEN, SHIELD, SILENT = "resting", "frozen", "shield", "silent"
TOKEN = tt.Card(10**6, {"name": "Token", "kind": "creature", "count": 0}, ())


class Creature(tt.Card):
    """A card in play, as it now stands. Like any card it never changes, but is replaced."""

    card: tt.Card
    most: int  # its health when it is whole
    marks: frozenset[str]

    def has(self, keyword: str) -> bool:
        return any(effect.text == KEYWORDS[keyword] for effect in self.effects)

    def changed(self, attack: int = 0, health: int = 0, most: int = 0, **marks: bool) -> "Creature":
        kept = {mark for mark in {*self.marks, *marks} if marks.get(mark, True)}
        numbers = max(0, self.row["attack"] + attack), self.row["health"] + health, self.most + most
        return creature(self.card, *numbers, frozenset(kept))


@lru_cache(maxsize=None)  # noqa: UP033 - equal ones must be one object
def creature(card: tt.Card, attack: int, health: int, most: int, marks: frozenset[str]) -> Creature:
    notes = [f"of {most}"] * (health < most) + sorted(marks)
    name = f"{card.name} {attack}/{health}" + (f" ({', '.join(notes)})" if notes else "")
    row = {"name": name, "kind": "creature", "count": 1, "attack": attack, "health": health}
    made = Creature(card.number, row, () if SILENT in marks else card.effects)
    made.card, made.most, made.marks = card, most, marks
    return made


class Rules(tt.State):
    decks = tt.Zone(per="seat", seen_by="nobody")
    hands = tt.Zone(per="seat", seen_by="owner", source="decks", moves="play")
    creatures = tt.Zone(per="seat", moves="attack with")
    discards = tt.Zone(per="seat")
    health = tt.Counter("health", per="seat", score=True)
    store = tt.Counter(per="seat")
    energy = tt.Counter()

    game: "Duel"

    def setup(self, chance: tt.Chance) -> None:
        options, names = self.game.options, self.game.deck_names
        chosen = [options["first_deck"], options["second_deck"]]
        self.sides = [names[number - 1 if number else chance.pick(len(names))] for number in chosen]
        for seat, deck in enumerate(self.sides):
            self.decks[seat] = self.game.pile(deck=("", deck))
            self.deal(self.hands[seat], options["hand"] + seat * options["second_cards"], chance)
        self.begin_turn(chance)

    def moves(self) -> list[tt.Move]:
        own, room = self.creatures[self.seat], self.game.options["creatures"]
        cards = [card for card in self.hands[self.seat] if card.row["cost"] <= self.energy]
        moves = tt.choices("play", [c for c in cards if c.kind == "spell" or len(own) < room])
        ready = [one.name for one in own if one.row["attack"] and not one.marks & {RESTING, FROZEN}]
        return moves + tt.choices("attack with", ready) + [tt.Move("end", "End turn")]

    def name(self, seat: int) -> str:
        deck = vars(self).get("sides", ["", ""])[seat]
        return f"Player {seat + 1} ({deck})" if deck else f"Player {seat + 1}"

    def stats(self) -> dict[str, int]:
        numbers = [self.game.deck_names.index(deck) + 1 for deck in self.sides]
        return {"first_deck": numbers[0], "second_deck": numbers[1]}

    def all_cards(self) -> list[tt.Card]:
        cards = [getattr(card, "card", card) for card in super().all_cards()]
        return [card for card in cards if card is not TOKEN]

    def own_creatures(self) -> int:
        return len(self.creatures[self.seat])

    def enemy_creatures(self) -> int:
        return len(self.creatures[1 - self.seat])

    def cards_in_hand(self) -> int:
        return len(self.hands[self.seat])

    # A turn.

    def begin_turn(self, chance: tt.Chance) -> None:
        me, options = self.seat, self.game.options
        self.store[me] = min(self.store[me] + 1, options["most_energy"])
        self.energy = self.store[me] + options["second_energy"] * (self.turns == 1)
        self.creatures[me] = [one.changed(resting=False) for one in self.creatures[me]]
        self.draw_cards(1, chance)
        self.tell_creatures("dawn")
        self.then(self.settle)

    def tell_creatures(self, trigger: str) -> None:
        for one in self.creatures[self.seat]:
            self.carry_out(one.effects, trigger)

    def play(self, card: tt.Card) -> None:
        self.say(f"plays {card}.")
        self.energy -= card.row["cost"]
        self.hands[self.seat].remove(card)
        self.carry_out(card.effects)
        self.tell_creatures(card.kind)
        if card.kind == "creature":
            self.enter(card, card.row["attack"], card.row["health"])
        else:
            self.discards[self.seat].append(card)
        self.then(self.settle)

    def enter(self, card: tt.Card, attack: int, health: int) -> None:
        one = creature(card, attack, health, health, frozenset())
        self.creatures[self.seat].append(
            one.changed(resting=not one.has("haste"), shield=one.has(SHIELD))
        )

    def attack_with(self, name: str) -> None:
        attacker = next(one for one in self.creatures[self.seat] if one.name == name)
        enemies = self.creatures[1 - self.seat]
        guards = [] if attacker.has("evasive") else [one for one in enemies if one.has("guard")]
        targets = [(1 - self.seat, one) for one in guards or [None, *enemies]]
        self.choose("attack", targets, (attacker,))

    def attack(self, attacker: Creature, seat: int, target: Creature | None) -> None:
        self.say(f"attacks {target or self.name(seat)} with {attacker}.")
        rested = self.replace(self.seat, attacker, attacker.changed(resting=True))
        self.strike(attacker, self.seat, target)
        if target:
            self.strike(target, seat, rested)
        self.carry_out(attacker.effects, "attacks")
        self.then(self.settle)

    def strike(self, striker: Creature, seat: int, target: Creature | None) -> None:
        damage = striker.row["attack"]
        if striker.has("drain"):
            self.on_heal(damage, seat, None)
        if damage:
            deadly = target is not None and striker.has("venom")
            self.on_damage(99 if deadly else damage, 1 - seat, target)

    def end(self) -> None:
        self.tell_creatures("dusk")
        self.then(self.settle)
        self.then(self.next_turn)

    def next_turn(self, chance: tt.Chance) -> None:
        self.creatures[self.seat] = [one.changed(frozen=False) for one in self.creatures[self.seat]]
        self.pass_turn()
        if self.turns == 2 * self.game.options["rounds"]:
            self.finish_on_scores()
        else:
            self.begin_turn(chance)

    def settle(self) -> None:
        """The dead leave, and act for their owners as they go."""
        if min(self.health) <= 0:
            self.finish([seat for seat in (0, 1) if self.health[seat] > 0])
        for seat in (0, 1):
            for one in [one for one in self.creatures[seat] if one.row["health"] <= 0][:1]:
                self.creatures[seat].remove(one)
                self.discards[seat] += [one.card] * (one.card is not TOKEN)
                self.then(self.act_for, seat)
                self.carry_out(one.effects, "dies")
                self.then(self.act_for, self.seat)
                self.then(self.settle)
                return

    def act_for(self, seat: int) -> None:
        self.seat = seat

    # Targets.

    def aim(self, effect: str, target: str, chance: tt.Chance, *numbers: int) -> None:
        whose, players, takes = TARGETS[target]
        found: list[Target] = []
        for seat in [(self.seat + other) % 2 for other in whose]:
            if players and effect in ("on_damage", "on_heal"):
                found.append((seat, None))
            if takes != "player":
                found += [(seat, one) for one in self.creatures[seat] if one.row["health"] > 0]
        if takes == "one":
            self.choose(effect, found, numbers)
        for aimed in (
            [chance.draw(found)] if takes == "random" and found else found * (takes != "one")
        ):
            getattr(self, effect)(*numbers, *aimed)

    def choose(self, effect: str, targets: list[Any], given: tuple[Any, ...]) -> None:
        named = {self.describe(*target): target for target in targets}
        if len(named) == 1:
            getattr(self, effect)(*given, *targets[0])
        elif named:
            self.aiming = " ".join([effect.removeprefix("on_"), *map(str, given)])
            self._aimed = effect, given, named
            self.ask(self.seat, "target", list(named))

    def describe(self, seat: int, one: tt.Card | None) -> str:
        if one is None:
            return "yourself" if seat == self.seat else "the enemy"
        return f"{'your' if seat == self.seat else 'their'} {one}"

    def target(self, name: str) -> None:
        effect, given, named = self._aimed
        del self.aiming, self._aimed
        seat, one = named[name]
        if effect != "attack":
            self.say(f"aims at {one or self.name(seat)}.")
        getattr(self, effect)(*given, seat, one)

    def replace(self, seat: int, old: Creature, new: Creature) -> Creature:
        self.creatures[seat][self.creatures[seat].index(old)] = new
        return new

    # Effects. Each that has a target is aimed, and then done to it.

    def keyword(self) -> None:
        """It is looked for when it matters."""

    def damage(self, n: int, target: str, chance: tt.Chance) -> None:
        self.aim("on_damage", target, chance, n)

    def on_damage(self, n: int, seat: int, one: Creature | None) -> None:
        if one is None:
            self.health[seat] -= n
        else:
            hurt = one.changed(shield=False) if SHIELD in one.marks else one.changed(health=-n)
            self.replace(seat, one, hurt)

    def heal(self, n: int, target: str, chance: tt.Chance) -> None:
        self.aim("on_heal", target, chance, n)

    def on_heal(self, n: int, seat: int, one: Creature | None) -> None:
        if one is None:
            self.health[seat] += max(0, min(n, self.game.options["health"] - self.health[seat]))
        else:
            self.replace(seat, one, one.changed(health=min(n, one.most - one.row["health"])))

    def buff(self, n: int, m: int, target: str, chance: tt.Chance) -> None:
        self.aim("on_buff", target, chance, n, m)

    def on_buff(self, n: int, m: int, seat: int, one: Creature) -> None:
        self.replace(seat, one, one.changed(n, m, m))

    def shrink(self, n: int, m: int, target: str, chance: tt.Chance) -> None:
        self.aim("on_shrink", target, chance, n, m)

    def on_shrink(self, n: int, m: int, seat: int, one: Creature) -> None:
        self.replace(seat, one, creature(one.card, n, m, m, one.marks - {SHIELD} | {SILENT}))

    def kill(self, target: str, chance: tt.Chance) -> None:
        self.aim("on_destroy", target, chance)

    def on_destroy(self, seat: int, one: Creature) -> None:
        self.replace(seat, one, one.changed(health=-one.row["health"]))

    def bounce(self, target: str, chance: tt.Chance) -> None:
        self.aim("on_return", target, chance)

    def on_return(self, seat: int, one: Creature) -> None:
        self.creatures[seat].remove(one)
        if one.card is not TOKEN:
            self.hands[seat].append(one.card)
            self.show("hands", of=seat, card=one.card)

    def freeze(self, target: str, chance: tt.Chance) -> None:
        self.aim("on_freeze", target, chance)

    def on_freeze(self, seat: int, one: Creature) -> None:
        self.replace(seat, one, one.changed(frozen=True))

    def silence(self, target: str, chance: tt.Chance) -> None:
        self.aim("on_silence", target, chance)

    def on_silence(self, seat: int, one: Creature) -> None:
        self.replace(seat, one, one.changed(silent=True, shield=False))

    def seize(self, target: str, chance: tt.Chance) -> None:
        self.aim("on_take", target, chance)

    def on_take(self, seat: int, one: Creature) -> None:
        self.creatures[seat].remove(one)
        self.creatures[self.seat].append(one.changed(resting=True))

    def summon(self, n: int, m: int) -> None:
        if self.own_creatures() < self.game.options["creatures"]:
            self.enter(TOKEN, n, m)

    def draw_cards(self, n: int, chance: tt.Chance) -> None:
        missing = n - len(self.deal(self.hands[self.seat], n, chance))
        self.health[self.seat] -= missing * self.game.options["fatigue"]

    def lose_cards(self, n: int, chance: tt.Chance) -> None:
        for _ in range(min(n, self.cards_in_hand())):
            self.discards[self.seat].append(self.draw(self.hands[self.seat], chance))


class Duel(tt.Game):
    """Each turn you draw a card and have one more energy than on your last. Spend it on creatures
    and spells. From your next turn on, each creature can attack once a turn: the enemy, or a
    creature, which strikes back. Damage stays. Bring the enemy's health to 0 to win."""

    name = family = "duel"
    title, unit, RULES = "Duel", "health", Rules
    goal = "Play creatures and spells, and bring the enemy's health to 0."
    OPTIONS: ClassVar[dict[str, tt.Option]] = {
        "health": tt.Option(20, "Health", low=1, high=200),
        "hand": tt.Option(3, "Cards to start with", high=10),
        "second_cards": tt.Option(1, "More cards for the second player", high=5),
        "second_energy": tt.Option(2, "More energy on the second player's first turn", high=5),
        "most_energy": tt.Option(10, "Energy at most", low=1, high=20),
        "creatures": tt.Option(6, "Creatures in play at most", low=1, high=12),
        "fatigue": tt.Option(2, "Health lost for a card that cannot be drawn", high=20),
        "first_deck": tt.Option(0, "The first player's deck by number, or 0 by lot", high=50),
        "second_deck": tt.Option(0, "The second player's deck by number, or 0 by lot", high=50),
        "rounds": tt.Option(40, "Rounds at most", low=1, high=200),
    }
    SHEETS: ClassVar[dict[str, Any]] = {
        "cards": tt.Sheet(
            Path(__file__).with_suffix(".csv"),
            COLUMNS,
            kinds=["creature", "spell"],
            phrases=PHRASES,
            words=lambda sheets: {"target": {target: target for target in TARGETS}},
            check=lambda row, _: (
                [("health", "A creature needs at least 1 health.")]
                if row["kind"] == "creature" and not row["health"]
                else []
            ),
            triggers=TRIGGERS,
            counts=["own creatures", "enemy creatures", "cards in hand", "health", "energy"],
            face=tt.Face(colour="deck", corner="cost", stats=["attack", "health"], hide_zeros=True),
            least=1,
        )
    }

    def prepare(self) -> None:
        named = [card.row["deck"] for card in self.pile() if card.row["deck"]]
        self.deck_names = list(dict.fromkeys(named)) or [""]
        for option in ("first_deck", "second_deck"):
            if self.options[option] > len(self.deck_names):
                raise tt.TabletopError(f"{option} must be from 0 to {len(self.deck_names)}.")


GAME = Duel

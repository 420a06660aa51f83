"""A duel: a growing store of energy, creatures that fight, spells, and a deck for each player."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any, ClassVar, NamedTuple
from weakref import WeakValueDictionary

import tabletop as tt

from ..cards.sheet import MODELLED, is_modelled
from ..engine.declared.effects import count_of
from . import clauses

# For each, whose it may be (0 is one's own), whether players count, and how many it takes.
TARGETS = {
    "any target": ((0, 1), True, "one"),
    "a creature": ((0, 1), False, "one"),
    "an enemy creature": ((1,), False, "one"),
    "a damaged enemy creature": ((1,), False, "one"),
    "a friendly creature": ((0,), False, "one"),
    "another friendly creature": ((0,), False, "one"),
    "a random enemy": ((1,), True, "random"),
    "a random enemy creature": ((1,), False, "random"),
    "a random friendly creature": ((0,), False, "random"),
    "everyone": ((0, 1), True, "all"),
    "all enemies": ((1,), True, "all"),
    "all friends": ((0,), True, "all"),
    "all creatures": ((0, 1), False, "all"),
    "all other creatures": ((0, 1), False, "all"),
    "all enemy creatures": ((1,), False, "all"),
    "all friendly creatures": ((0,), False, "all"),
    "the enemy": ((1,), True, "player"),
    "you": ((0,), True, "player"),
    "itself": ((0, 1), False, "all"),
    "it": ((0, 1), True, "all"),  # the last that was aimed at
}
KEYWORDS = {
    "guard": "Enemies must attack it first.",
    "haste": "It can attack at once.",
    "shield": "It ignores the first damage.",
    "drain": "Its damage heals you.",
    "venom": "It destroys any creature that it damages.",
    "chill": "It freezes any creature that it damages.",
    "evasive": "It may attack past guards.",
}
COUNTS = {
    "own creatures": "creature of yours",
    "other creatures": "other creature of yours",
    "enemy creatures": "enemy creature",
    "cards in hand": "card in your hand",
    "health": "health",
    "energy": "energy",
}
WORDS = {
    "target": {word: word for word in TARGETS},
    "creature": {word: word for word in TARGETS if not TARGETS[word][1] or word == "it"},
    "keyword": KEYWORDS,
    "skill": {word: word for word in KEYWORDS},
    "count": COUNTS,
    "tribe": {"creatures": "creatures"},
    "card": {"a token": "a 1/1 creature"},
}
CREATURE = ["creature"]
PHRASES = [
    tt.Phrase("keyword", "{keyword}", "{keyword}", kinds=CREATURE),
    tt.Phrase("spell_damage", "spell damage {n}", "Your spells deal {n:+} damage.", kinds=CREATURE),
    tt.Phrase(
        "aura", "other {tribe} have {n}/{m}", "Your other {tribe}: {n:+}/{m:+}.", kinds=CREATURE
    ),
    tt.Phrase("damage", "damage {n} to {target}", "Deal {n} damage to {target}.", low=1),
    tt.Phrase("heal", "heal {n} to {target}", "Restore {n} health to {target}.", low=1),
    tt.Phrase("buff", "give {n}/{m} to {creature}", "Give {creature} {n:+}/{m:+}."),
    tt.Phrase(
        "buff_each",
        "give {n}/{m} to {creature} per {count}",
        "Give {creature} {n:+}/{m:+} for each {count}.",
    ),
    tt.Phrase("teach", "give {skill} to {creature}", "Give {creature} {skill}."),
    tt.Phrase("double", "double the health of {creature}", "Double the health of {creature}."),
    tt.Phrase("shrink", "make {n}/{m} {creature}", "Make {creature} a plain {n}/{m}.", low=0),
    tt.Phrase("kill", "destroy {creature}", "Destroy {creature}."),
    tt.Phrase(
        "kill_weak",
        "destroy {creature} with attack up to {n}",
        "Destroy {creature} with {n} attack or less.",
    ),
    tt.Phrase(
        "kill_strong",
        "destroy {creature} with attack from {n}",
        "Destroy {creature} with {n} attack or more.",
    ),
    tt.Phrase("bounce", "return {creature}", "Return {creature} to its owner's hand."),
    tt.Phrase("freeze", "freeze {creature}", "Freeze {creature} for a turn."),
    tt.Phrase("silence", "silence {creature}", "Take all effects from {creature}."),
    tt.Phrase("seize", "take {creature}", "Take control of {creature}."),
    tt.Phrase("summon", "summon {n}/{m}", "Summon a {n}/{m} creature.", low=0),
    tt.Phrase("summon_card", "summon {card}", "Summon {card}."),
    tt.Phrase("draw_cards", "draw {n}", "Draw {n} card{s}.", low=1),
    tt.Phrase("lose_cards", "discard {n}", "Discard {n} card{s} at random.", low=1),
    tt.Phrase("rob", "the enemy discards {n}", "The enemy discards {n} at random.", low=1),
    tt.Phrase("energy", "energy {n}", "{n:+} energy this turn."),
    tt.Phrase("store", "grow {n}", "{n:+} energy on each later turn."),
    tt.Phrase("health", "armour {n}", "{n:+} health, beyond your usual."),
]
ALWAYS = ("spell damage ", "other ")  # how the phrases begin that hold while a creature lives
TRIGGERS = [
    tt.Phrase(name, pattern, text, kinds=CREATURE)
    for name, pattern, text in [
        ("dies", "when it dies", "When it dies"),
        ("attacks", "when it attacks", "When it attacks"),
        ("hurt", "when it is damaged", "Whenever it survives damage"),
        ("dawn", "at the start of your turn", "At the start of your turn"),
        ("dusk", "at the end of your turn", "At the end of your turn"),
        ("spell", "when you play a spell", "Whenever you play a spell"),
        ("creature", "when you play a creature", "Whenever you play another creature"),
        ("mourns", "when a friendly creature dies", "Whenever another creature of yours dies"),
        ("healed", "when a creature is healed", "Whenever a creature is healed"),
    ]
]
COLUMNS = [
    tt.Column("cost", int, high=20),
    tt.Column("deck", default=""),  # a card with none is in every deck
    tt.Column("tribe", default=""),
    tt.Column("attack", int, default=0, high=99),
    tt.Column("health", int, default=0, high=99),
    MODELLED,
]
RESTING, FROZEN, SHIELD, SILENT = "resting", "frozen", "shield", "silent"
TOKEN = tt.Card(
    10**6,
    {"name": "Token", "kind": "creature", "count": 0, "tribe": "", "attack": 1, "health": 1},
    (),
)
END = tt.Move("end", "End turn")
NOTHING = (-1, 0)  # in place of a target's seat and tag
MOST_TRIGGERS = 100  # for one move, as two creatures can set each other off for ever


def faults(row: dict[str, Any], _: object) -> Iterator[tuple[str, str]]:
    if row["kind"] == "creature" and not row["health"]:
        yield "health", "A creature needs at least 1 health."
    for *leads, phrase in clauses(row["effect"]):
        if leads and phrase.startswith(ALWAYS):
            yield "effect", f"{phrase!r} always holds, so it has no trigger or condition."
        if row["kind"] == "spell" and " itself" in phrase:
            yield "effect", f"{phrase!r} is for a creature, and this is a spell."


class Standing(NamedTuple):
    card: tt.Card
    tag: int  # which tells it from the others in play
    attack: int
    health: int
    most: int  # its health when it is whole
    marks: frozenset[str] = frozenset()
    lent: tuple[int, int] = (0, 0)  # the attack and health that it has from others
    summoned: bool = False  # and so no card of a deck


class Creature(tt.Card):
    """A card in play, as it now stands. Like any card it never changes, but is replaced."""

    def __init__(self, now: Standing) -> None:
        notes = [f"of {now.most}"] * (now.health < now.most) + sorted(now.marks)
        attack, effects = max(0, now.attack), () if SILENT in now.marks else now.card.effects
        name = f"{now.card.name} {attack}/{now.health}" + (
            f" ({', '.join(notes)})" if notes else ""
        )
        row = {"name": name, "kind": "creature", "count": 1, "attack": attack, "health": now.health}
        super().__init__(now.card.number, row, effects)
        self.now, self.card = now, now.card
        self.keywords = now.marks | {
            e.word for e in effects if e.name == "keyword" and not e.when and not e.condition
        }

    def changed(self, attack: int = 0, health: int = 0, most: int = 0, **marks: bool) -> "Creature":
        card, tag, own_attack, own_health, own_most, kept, lent, summoned = self.now
        if marks:
            kept = frozenset(mark for mark in (*kept, *marks) if marks.get(mark, True))
        numbers = own_attack + attack, own_health + health, own_most + most
        return creature(Standing(card, tag, *numbers, kept, lent, summoned))


_in_use: WeakValueDictionary[Standing, Creature] = WeakValueDictionary()


@lru_cache(maxsize=4096)
def creature(now: Standing) -> Creature:
    """Equal ones are one object, as all copies of a card are."""
    return _in_use.setdefault(now, Creature(now))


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
        self._source = self._triggers = 0  # the tag of the creature that acts, or 0 for a spell
        self._it = NOTHING
        for seat, deck in enumerate(self.sides):
            self.decks[seat] = self.game.pile(deck=("", deck))
            self.deal(self.hands[seat], options["hand"] + seat * options["second_cards"], chance)
        self.begin_turn(chance)

    def moves(self) -> list[tt.Move]:
        own, room = self.creatures[self.seat], self.game.options["creatures"]
        cards = [card for card in self.hands[self.seat] if card.row["cost"] <= self.energy]
        moves = tt.choices("play", [c for c in cards if c.kind == "spell" or len(own) < room])
        ready = [c.name for c in own if c.row["attack"] and not c.keywords & {RESTING, FROZEN}]
        return [*moves, *tt.choices("attack with", ready), END]

    def name(self, seat: int) -> str:
        deck = vars(self).get("sides", ["", ""])[seat]
        return f"Player {seat + 1} ({deck})" if deck else f"Player {seat + 1}"

    def stats(self) -> dict[str, int]:
        numbers = [self.game.deck_names.index(deck) + 1 for deck in self.sides]
        return {"first_deck": numbers[0], "second_deck": numbers[1]}

    def all_cards(self) -> list[tt.Card]:
        cards = super().all_cards()
        own = [one.card for one in cards if isinstance(one, Creature) and not one.now.summoned]
        return own + [card for card in cards if not isinstance(card, Creature)]

    def own_creatures(self) -> int:
        return len(self.creatures[self.seat])

    def other_creatures(self) -> int:
        return sum(one.now.tag != self._source for one in self.creatures[self.seat])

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
        self.tell(me, "dawn")
        self.then(self.settle)

    def tell(self, seat: int, trigger: str) -> None:
        for one in self.creatures[seat]:
            self.set_off(seat, one, trigger)

    def set_off(self, seat: int, one: Creature, *trigger: str) -> None:
        """Its effects are its owner's, whoever's turn it is."""
        due = [e for e in one.effects if trigger == ((e.when.name,) if e.when else ())]
        if due and self._triggers < MOST_TRIGGERS:
            self._triggers += 1
            self.then(self.act_as, seat, one.now.tag, NOTHING)
            self.carry_out(due, *trigger)
            self.then(self.act_as, self.seat, self._source, self._it)

    def act_as(self, seat: int, source: int, it: tuple[int, int]) -> None:
        self.seat, self._source, self._it = seat, source, it

    def play(self, card: tt.Card) -> None:
        self.say(f"plays {card}.")
        self.energy -= card.row["cost"]
        self.hands[self.seat].remove(card)
        self.tell(self.seat, card.kind)
        if card.kind == "creature":
            self.set_off(self.seat, self.enter(card, card.row["attack"], card.row["health"]))
        else:
            self.discards[self.seat].append(card)
            self.carry_out(card.effects)
        self.then(self.settle)

    def enter(self, card: tt.Card, attack: int, health: int, summoned: bool = False) -> Creature:
        tags = {self._source, *[one.now.tag for own in self.creatures for one in own]}
        tag = next(tag for tag in count(1) if tag not in tags)
        one = creature(Standing(card, tag, attack, health, health, summoned=summoned))
        one = one.changed(resting="haste" not in one.keywords, shield=SHIELD in one.keywords)
        self.creatures[self.seat].append(one)
        return one

    def attack_with(self, name: str) -> None:
        attacker = next(one for one in self.creatures[self.seat] if one.name == name)
        enemies = self.creatures[1 - self.seat]
        guards = (
            [] if "evasive" in attacker.keywords else [e for e in enemies if "guard" in e.keywords]
        )
        targets = [(1 - self.seat, one) for one in guards or [None, *enemies]]
        self.choose("attack", targets, (attacker,))

    def attack(self, attacker: Creature, seat: int, target: Creature | None) -> None:
        self.say(f"attacks {target or self.name(seat)} with {attacker}.")
        rested = self.replace(self.seat, attacker, attacker.changed(resting=True))
        self.strike(attacker, self.seat, target)
        if target:
            self.strike(target, seat, rested)
        self.set_off(self.seat, attacker, "attacks")
        self.then(self.settle)

    def strike(self, striker: Creature, seat: int, target: Creature | None) -> None:
        damage, keywords = striker.row["attack"], striker.keywords
        if not damage:
            return
        if "drain" in keywords:
            self.on_heal(damage, seat, None)
        if target and SHIELD not in target.now.marks:
            if "venom" in keywords:
                damage = max(damage, target.now.health)
            if "chill" in keywords:
                target = self.replace(1 - seat, target, target.changed(frozen=True))
        self.on_damage(damage, 1 - seat, target)

    def end(self) -> None:
        self.tell(self.seat, "dusk")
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
            return
        for seat in (0, 1):
            if self.game.has_auras:
                self.lend(seat)
            for one in self.creatures[seat]:
                if one.now.health <= 0:
                    self.creatures[seat].remove(one)
                    if not one.now.summoned:
                        self.discards[seat].append(one.card)
                    self.set_off(seat, one, "dies")
                    self.tell(seat, "mourns")
                    self.then(self.settle)
                    return
        self._triggers, self._it = 0, NOTHING

    def lend(self, seat: int) -> None:
        """Each creature gets what the others now give it. To lose that kills none."""
        own = self.creatures[seat]
        auras = [(one.now.tag, e) for one in own for e in one.effects if e.name == "aura"]
        for at, one in enumerate(own):
            now, tribes = one.now, ("creatures", one.card.row["tribe"].casefold())
            given = [e for tag, e in auras if tag != now.tag and e.word.casefold() in tribes]
            lent = sum(e.n for e in given), sum(e.m for e in given)
            if lent != now.lent and now.health > 0:
                attack, more = now.attack + lent[0] - now.lent[0], lent[1] - now.lent[1]
                most, health = now.most + more, min(now.health + max(0, more), now.most + more)
                own[at] = creature(now._replace(attack=attack, health=health, most=most, lent=lent))

    # Targets.

    def targets(self, words: str, players: bool = False) -> list[Any]:
        """Each is a seat, and one of its creatures or else None for the player."""
        whose, players_count, takes = TARGETS[words]
        found: list[Any] = []
        for seat in [(self.seat + other) % 2 for other in whose]:
            if players and players_count:
                found.append((seat, None))
            if takes != "player":
                found += [(seat, one) for one in self.creatures[seat] if one.now.health > 0]
        if words == "it":
            return [(s, one) for s, one in found if (s, one.now.tag if one else 0) == self._it]
        if words == "itself" or "other" in words:
            return [t for t in found if (t[1].now.tag == self._source) == (words == "itself")]
        if "damaged" in words:
            return [(seat, one) for seat, one in found if one.now.health < one.now.most]
        return found

    def aim(self, effect: str, words: str, chance: tt.Chance, *given: Any) -> None:
        found = self.targets(words, players=effect in ("on_damage", "on_heal"))
        self.aim_among(found, effect, words, chance, *given)

    def aim_among(
        self, found: list[Any], effect: str, words: str, chance: tt.Chance, *given: Any
    ) -> None:
        takes = TARGETS[words][2]
        if takes == "one":
            self.choose(effect, found, given)
        elif takes == "random" and found:
            self.hit(effect, given, *chance.draw(found))
        else:
            for target in found:
                self.hit(effect, given, *target)

    def choose(self, effect: str, targets: list[Any], given: tuple[Any, ...]) -> None:
        named = {self.describe(*target): target for target in targets}
        if len(named) == 1:
            self.hit(effect, given, *targets[0])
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
        self.hit(effect, given, seat, one)

    def hit(self, effect: str, given: tuple[Any, ...], seat: int, one: Creature | None) -> None:
        self._it = seat, one.now.tag if one else 0
        getattr(self, effect)(*given, seat, one)

    def replace(self, seat: int, old: Creature, new: Creature) -> Creature:
        self.creatures[seat][self.creatures[seat].index(old)] = new
        return new

    # Effects. Each that has a target is aimed, and then done to it.

    def spell_damage(self, n: int) -> None:
        """It is looked for when it matters, and so is the next."""

    def aura(self, n: int, m: int, tribe: str) -> None:
        pass

    def keyword(self, word: str) -> None:
        for seat, one in self.targets("itself"):
            if word not in one.keywords or word == SHIELD:
                self.on_teach(word, seat, one)

    def teach(self, word: str, target: str, chance: tt.Chance) -> None:
        self.aim("on_teach", target, chance, word)

    def on_teach(self, word: str, seat: int, one: Creature) -> None:
        marks = {word: True, RESTING: False} if word == "haste" else {word: True}
        self.replace(seat, one, one.changed(0, 0, 0, **marks))

    def damage(self, n: int, target: str, chance: tt.Chance) -> None:
        if not self._source:
            effects = [effect for one in self.creatures[self.seat] for effect in one.effects]
            n = max(0, n + sum(effect.n for effect in effects if effect.name == "spell_damage"))
        self.aim("on_damage", target, chance, n)

    def on_damage(self, n: int, seat: int, one: Creature | None) -> None:
        if one is None:
            self.health[seat] -= n
        elif SHIELD in one.now.marks:
            self.replace(seat, one, one.changed(shield=False))
        elif self.replace(seat, one, one.changed(health=-n)).now.health > 0:
            self.set_off(seat, one, "hurt")

    def heal(self, n: int, target: str, chance: tt.Chance) -> None:
        self.aim("on_heal", target, chance, n)

    def on_heal(self, n: int, seat: int, one: Creature | None) -> None:
        if one is None:
            self.health[seat] += max(0, min(n, self.game.options["health"] - self.health[seat]))
        elif lost := one.now.most - one.now.health:
            self.replace(seat, one, one.changed(health=min(n, lost)))
            self.tell(0, "healed")
            self.tell(1, "healed")

    def buff(self, n: int, m: int, target: str, chance: tt.Chance) -> None:
        self.aim("on_buff", target, chance, n, m)

    def buff_each(self, n: int, m: int, target: str, counted: str, chance: tt.Chance) -> None:
        times = count_of(self, counted)
        self.buff(n * times, m * times, target, chance)

    def on_buff(self, n: int, m: int, seat: int, one: Creature) -> None:
        self.replace(seat, one, one.changed(n, m, m))

    def double(self, target: str, chance: tt.Chance) -> None:
        self.aim("on_double", target, chance)

    def on_double(self, seat: int, one: Creature) -> None:
        self.on_buff(0, one.now.health, seat, one)

    def shrink(self, n: int, m: int, target: str, chance: tt.Chance) -> None:
        self.aim("on_shrink", target, chance, n, m)

    def on_shrink(self, n: int, m: int, seat: int, one: Creature) -> None:
        plain = creature(one.now._replace(attack=n, health=m, most=m, lent=(0, 0)))
        self.on_silence(seat, self.replace(seat, one, plain))

    def kill(self, target: str, chance: tt.Chance) -> None:
        self.aim("on_destroy", target, chance)

    def kill_weak(self, n: int, target: str, chance: tt.Chance) -> None:
        found = [(seat, one) for seat, one in self.targets(target) if one.row["attack"] <= n]
        self.aim_among(found, "on_destroy", target, chance)

    def kill_strong(self, n: int, target: str, chance: tt.Chance) -> None:
        found = [(seat, one) for seat, one in self.targets(target) if one.row["attack"] >= n]
        self.aim_among(found, "on_destroy", target, chance)

    def on_destroy(self, seat: int, one: Creature) -> None:
        self.replace(seat, one, one.changed(health=-one.now.health))

    def bounce(self, target: str, chance: tt.Chance) -> None:
        self.aim("on_return", target, chance)

    def on_return(self, seat: int, one: Creature) -> None:
        self.creatures[seat].remove(one)
        if not one.now.summoned:
            self.hands[seat].append(one.card)
            self.show("hands", of=seat, card=one.card)

    def freeze(self, target: str, chance: tt.Chance) -> None:
        self.aim("on_freeze", target, chance)

    def on_freeze(self, seat: int, one: Creature) -> None:
        self.replace(seat, one, one.changed(frozen=True))

    def silence(self, target: str, chance: tt.Chance) -> None:
        self.aim("on_silence", target, chance)

    def on_silence(self, seat: int, one: Creature) -> None:
        marks = one.now.marks & {RESTING} | {SILENT}
        self.replace(seat, one, creature(one.now._replace(marks=marks)))

    def seize(self, target: str, chance: tt.Chance) -> None:
        self.aim("on_take", target, chance)

    def on_take(self, seat: int, one: Creature) -> None:
        self.creatures[seat].remove(one)
        self.creatures[self.seat].append(one.changed(resting=True))
        self._it = self.seat, one.now.tag

    def summon(self, n: int, m: int, card: tt.Card = TOKEN) -> None:
        if self.own_creatures() < self.game.options["creatures"]:
            self._it = self.seat, self.enter(card, n, m, summoned=True).now.tag

    def summon_card(self, name: str) -> None:
        card = self.game.by_name[name]
        self.summon(card.row["attack"], card.row["health"], card)

    def draw_cards(self, n: int, chance: tt.Chance) -> None:
        missing = n - len(self.deal(self.hands[self.seat], n, chance))
        self.health[self.seat] -= missing * self.game.options["fatigue"]

    def lose_cards(self, n: int, chance: tt.Chance, seat: int | None = None) -> None:
        seat = self.seat if seat is None else seat
        for _ in range(min(n, len(self.hands[seat]))):
            self.discards[seat].append(self.draw(self.hands[seat], chance))

    def rob(self, n: int, chance: tt.Chance) -> None:
        self.lose_cards(n, chance, 1 - self.seat)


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
            words=lambda sheets: WORDS,
            named={"tribe": ["tribe"], "card": ["name"]},
            check=faults,
            triggers=TRIGGERS,
            counts=list(COUNTS),
            face=tt.Face(colour="deck", corner="cost", stats=["attack", "health"], hide_zeros=True),
            least=1,
        )
    }

    def prepare(self) -> None:
        sheet: Any = self.SHEETS["cards"]
        cards = sheet.cards(self.sheets["cards"], self.sheets, tt.Card)
        self.by_name = {c.name: c for c in cards if c.kind == "creature" and is_modelled(c.row)}
        self.by_name["a token"] = TOKEN
        effects = [effect for card in cards for effect in card.effects]
        self.has_auras = any(effect.name == "aura" for effect in effects)
        for effect in effects:
            if effect.name == "summon_card" and effect.word not in self.by_name:
                raise tt.TabletopError(f"{effect.word} is summoned, but is no modelled creature.")
        named = [card.row["deck"] for card in self.pile() if card.row["deck"]]
        self.deck_names = list(dict.fromkeys(named)) or [""]
        for option in ("first_deck", "second_deck"):
            if self.options[option] > len(self.deck_names):
                raise tt.TabletopError(f"{option} must be from 0 to {len(self.deck_names)}.")


GAME = Duel

"""A game's components taken together: where each lies, and how cards move."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ...support.errors import TabletopError, UnsoundError, quote
from ..chance import Chance, Seeded
from ..keys import frozen
from ..pieces import Row, in_order
from .components import Component, Counter, Grid, Tokens, Zone
from .remembering import NOBODY, Place, held, items_in

if TYPE_CHECKING:
    from ..game import Game


class Layout:
    def __init__(self, **declared: Component) -> None:
        self.declared = declared
        self.zones = zones = {n: one for n, one in declared.items() if isinstance(one, Zone)}
        self.piles = {name: zone for name, zone in zones.items() if zone.is_pile}
        self.bags = [name for name, zone in zones.items() if not zone.ordered]
        self.face_down = {n: z for n, z in zones.items() if z.seen_by != "all" and not z.is_pile}
        self.topped_up = [name for name, zone in zones.items() if zone.slots and zone.refill]
        # Whether one seat may know what another does not, or the state what nobody does.
        self.has_secrets = bool(self.face_down) or any(z.ordered for z in self.piles.values())
        for name, one in declared.items():
            self._check(name, one)

    def _check(self, name: str, one: Component) -> None:
        source = one.source if isinstance(one, Tokens) else None
        if source and not isinstance(self.declared.get(source), Tokens):
            raise TabletopError(
                f"{name} comes from {quote(source)}, so declare those: {source} = tt.Tokens(...)."
            )
        if not isinstance(one, Zone):
            return
        if name in self.face_down and not one.source and not one.faces:
            raise TabletopError(
                f"{name} is secret, so say which pile its cards come from, as in source='deck', "
                "or what it is rolled from, as in source=range(1, 7)."
            )
        if one.source and one.source not in self.piles:
            raise TabletopError(
                f"{name} comes from {quote(one.source)}, so declare that pile too: "
                f"{one.source} = tt.Zone(seen_by='nobody')."
            )
        if one.refill and not one.is_pile and not one.slots:
            raise TabletopError(f"{name} is refilled, so say up to how many cards: slots=5.")
        if one.refill and one.is_pile:
            spent = self.zones.get(one.refill)
            if spent is None or spent.per != one.per:
                raise TabletopError(
                    f"{name} is refilled from {quote(one.refill)}, so declare that zone alike: "
                    f"{one.refill} = tt.Zone(per={one.per!r})."
                )

    def set_out(self, state: Any) -> None:
        for name, one in self.declared.items():
            if not (isinstance(one, Zone) and one.loose):
                setattr(state, name, one.at_start(state.game))

    # Finding things.

    def places(self, state: Any, name: str) -> list[Place]:
        one, value = self.declared[name], getattr(state, name)
        if value is one:  # the rules have not set it yet
            return []
        if name in self.piles and not isinstance(value, list):
            raise TabletopError(
                f"{name} is a pile, so it is a list, not {quote(value)}. For one thing, say where "
                "it came from, as in tt.hidden('deck') or tt.hidden(range(1, 7))."
            )
        if one.per is not None:
            if not isinstance(value, list) or len(value) != one.entries(state.game):
                each = f"an entry for each {one.per}"
                each = f"{one.per} entries" if isinstance(one.per, int) else each
                raise TabletopError(f"{name} is declared with {each}, so it needs {each}.")
        elif not (name in self.piles and value and all(isinstance(p, list) for p in value)):
            return [(name, NOBODY)]
        return [(name, entry) for entry in range(len(value))]

    def place_of(self, state: Any, thing: Any, kind: type[Component] = Zone) -> Place:
        """Where the very list or dict that the rules hold is."""
        for name, one in self.declared.items():
            if isinstance(one, kind):
                for place in self.places(state, name):
                    if held(state, place) is thing:
                        return place
        raise TabletopError(
            f"{quote(thing)} is not a declared {kind.__name__}. Give the field itself, or one "
            "entry of it, as in self.hands[seat]."
        )

    def grid(self, state: Any, cells: list[Any]) -> Grid:
        grid = self.declared[self.place_of(state, cells, Grid)[0]]
        assert isinstance(grid, Grid)
        return grid

    def sources_of(self, state: Any, place: Place, cards: list[Any]) -> list[Place]:
        """For each card, the pile that feeds its place or, where several do, that it began in."""
        zone = self.zones[place[0]]
        if zone.source is None:
            raise TabletopError(f"Say which pile {place[0]} is dealt from, as in source='deck'.")
        pile, piles = self.piles[zone.source], self.places(state, zone.source)
        if not piles:
            raise TabletopError(f"{zone.source} is a pile, so set it to a list in setup.")
        if len(piles) == 1:
            return piles * len(cards)
        if pile.loose and (zone.per != "seat" or len(piles) != state.game.seats):
            raise UnsoundError(
                f"{zone.source} is {len(piles)} piles, and not one for each seat. If they never "
                f"mix, write {zone.source} = tt.Zone(per={len(piles)}, seen_by='nobody')."
            )
        if pile.loose or pile.per == zone.per:
            return [piles[place[1]]] * len(cards)
        homes = [_homes(state.game, zone.source).get(frozen(card), set()) for card in cards]
        if any(len(home) != 1 for home in homes):
            raise UnsoundError(
                f"{place[0]} takes cards from each pile of {zone.source}, so each card must start "
                "in just one of them, and be taken with self.draw(pile, chance)."
            )
        return [piles[min(home)] for home in homes]

    def in_order(self, state: Any) -> Row:
        """A state's fields, with each zone that has no order of its own put in one."""
        fields = dict(vars(state))
        for name in self.bags:
            places = self.places(state, name)
            bags = [in_order(items_in(held(state, place))) for place in places]
            if places:
                fields[name] = bags[0] if places[0][1] == NOBODY else bags
        return fields

    def cards(self, state: Any) -> list[Any]:
        """All that lies in the zones. Empty where some cards may lie outside them."""
        if any(zone.loose for zone in self.zones.values()):
            return []
        names = [name for name, zone in self.zones.items() if not zone.faces]
        return [card for entry in self.entries(state, *names) for card in items_in(entry)]

    def tokens(self, state: Any) -> Iterator[str]:
        """Each token that has a source, or is in one."""
        every = {name: one for name, one in self.declared.items() if isinstance(one, Tokens)}
        sources = {one.source for one in every.values()}
        for name, one in every.items():
            if one.source or name in sources:
                for entry in self.entries(state, name):
                    for kind, count in entry.items():
                        yield from [f"{kind} of {one.source or name}"] * count

    def entries(self, state: Any, *names: str) -> list[Any]:
        return [held(state, place) for name in names for place in self.places(state, name)]

    def scores(self, state: Any) -> list[int]:
        for name, one in self.declared.items():
            if isinstance(one, Counter) and one.score:
                value = getattr(state, name)
                if one.per == "side":
                    return list(map(int, state.game.by_seat(value)))
                return list(value) if one.per else [value] * state.game.seats
        raise TabletopError("Write scores(self), or declare a tt.Counter with score=True.")

    # Moving cards.

    def draw(self, state: Any, place: Place, chance: Chance) -> Any:
        name, entry = place
        zone, pile = self.zones[name], held(state, place)
        stream = name if entry == NOBODY else f"{name} {entry}"
        if not pile and zone.is_pile and zone.refill:
            spent = held(state, (zone.refill, entry))
            if zone.ordered:
                pile += [chance.draw(spent, stream) for _ in range(len(spent))]
            else:
                pile += spent
                spent.clear()
        if not pile:
            return None
        return pile.pop() if zone.is_pile and zone.ordered else chance.draw(pile, stream)

    def deal(self, state: Any, place: Place, count: int, chance: Chance) -> list[Any]:
        zone = self.zones[place[0]]
        if zone.faces:
            seat = place[1] if zone.per == "seat" else NOBODY
            dealt = [zone.faces[chance.roll(len(zone.faces), seat) - 1] for _ in range(count)]
        else:
            pile = self.sources_of(state, place, [None])[0]
            drawn = [self.draw(state, pile, chance) for _ in range(count)]
            dealt = [card for card in drawn if card is not None]
        held(state, place).extend(dealt)
        return dealt

    def top_up(self, state: Any, chance: Chance) -> None:
        for name in () if state.over else self.topped_up:
            for place in self.places(state, name):
                if (missing := self.zones[name].slots - len(held(state, place))) > 0:
                    self.deal(state, place, missing, chance)


class Surveying(Chance):
    """Luck for a set-up, which notes what is in a zone's piles before each card can leave."""

    def __init__(self, state: Any, name: str) -> None:
        super().__init__()
        self.state, self.name, self.luck = state, name, Seeded(0)
        self.homes: dict[Any, set[int]] = {}

    def note(self) -> None:
        for entry, pile in enumerate(getattr(self.state, self.name)):
            for card in pile:
                self.homes.setdefault(frozen(card), set()).add(entry)

    def pick(self, n: int, stream: str = "pick") -> int:
        self.note()
        return self.luck.pick(n)


@lru_cache(maxsize=64)
def _homes(game: Game, name: str) -> dict[Any, set[int]]:
    """For each card of a zone with several piles, which of them it starts in."""
    chance = Surveying(game.new_state(), name)
    chance.state.setup(chance)
    chance.note()
    return chance.homes


NOTHING = Layout()


def layout_of(state: Any) -> Layout:
    return getattr(state, "DECLARED", NOTHING)

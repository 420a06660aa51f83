"""What a seat sees of the declared zones, and a fresh deal of the rest."""

from collections.abc import Sequence
from typing import Any

from ..chance import Chance
from ..pieces import Row, in_order
from .copying import plain
from .layout import Layout
from .remembering import EVERYONE, NOBODY, Known, Place, held, items_in, put

UNSEEN = "?"  # in a view, for each thing that is face down


def face_down(layout: Layout, state: Any) -> list[Place]:
    """Wherever something is secret, other than in a pile."""
    return [place for name in layout.face_down for place in layout.places(state, name)]


def sees(layout: Layout, state: Any, seat: int, place: Place) -> bool:
    return layout.zones[place[0]].is_seen(state.game, place[1], seat)


def remembered(known: Sequence[Known], seat: int, place: Place) -> list[Any]:
    """What was shown to `seat` or to all, with a card that was shown both ways counted once."""
    if not known:
        return []
    here = [one for one in known if one.place == place]
    own, public = ([k.item for k in here if k.viewer == viewer] for viewer in (seat, EVERYONE))
    for item in own:
        if item in public:
            public.remove(item)
    return in_order(own + public)


def secret_view(layout: Layout, state: Any, seat: int, known: Sequence[Known]) -> Row:
    """The piles by their sizes, and the other secret zones with `UNSEEN` for what is."""
    view: Row = {}
    for name in [*layout.piles, *layout.face_down]:
        for place in layout.places(state, name):
            value = held(state, place)
            if name in layout.piles:
                value = len(value)
            elif value is not None and not sees(layout, state, seat, place):
                seen = remembered(known, seat, place)
                seen += [UNSEEN] * (len(items_in(value)) - len(seen))
                value = seen if isinstance(value, list) else seen[0]
            if place[1] == NOBODY:
                view[name] = plain(value)
            else:
                view.setdefault(name, []).append(plain(value))
    return view


def redeal(
    layout: Layout, state: Any, seat: int, chance: Chance, known: Sequence[Known] = ()
) -> tuple[Known, ...]:
    """Deal afresh all that `seat` neither sees nor remembers. Returns what is then known."""
    unseen = [place for place in face_down(layout, state) if not sees(layout, state, seat, place)]
    wanted: dict[Place, list[Place]] = {}  # the pile of each card that is to be dealt again
    for place in unseen:
        spare = list(items_in(held(state, place)))
        for item in remembered(known, seat, place):
            spare.remove(item)
        wanted[place] = [place] * len(spare)
        if spare and not layout.zones[place[0]].faces:
            wanted[place] = layout.sources_of(state, place, spare)
            for card, pile in zip(spare, wanted[place], strict=True):
                held(state, pile).append(card)
    for name, zone in layout.piles.items():
        for pile in layout.entries(state, name):
            pile[:] = in_order(pile)  # so that it keeps no trace of the old deal
            if zone.ordered:
                pile[:] = [chance.draw(pile, "afresh") for _ in range(len(pile))]
    for place in unseen:
        faces, fresh = layout.zones[place[0]].faces, remembered(known, seat, place)
        for pile in sorted(wanted[place]):
            fresh.append(chance.draw(list(faces) if faces else held(state, pile), "afresh"))
        many = isinstance(held(state, place), list)
        put(state, place, fresh if many else next(iter(fresh), None))
    return tuple(k for k in known if k.viewer in (seat, EVERYONE) or k.place not in wanted)

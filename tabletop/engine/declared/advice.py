"""What to tell a designer whose rules the audit refuses: the field, and the line to write."""

import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from types import FrameType, FunctionType
from typing import Any

from ...support.words import listed
from ..keys import frozen, objects_in
from .components import Zone
from .steps import KNOWN, STEPS


def is_own(rules: type, method: str) -> bool:
    """Whether a game wrote that method itself."""
    writer = next(base for base in rules.__mro__ if method in vars(base))
    own = vars(writer)[method]  # which may be an inherited one in a wrapper
    return not getattr(own, "__module__", writer.__module__).startswith("tabletop.engine")


def hides(state: Any) -> bool:
    """Whether a state may hold anything that is not in every view."""
    if state.DECLARED.bags or state.KEEPS_SECRETS or is_own(type(state), "view"):
        return True
    if any(isinstance(value, FunctionType) for value in vars(state).values()):
        return True
    holders = [state, *objects_in(state).values()]
    return any(name.startswith("_") for one in holders for name in getattr(one, "__dict__", ()))


def differences(one: Any, other: Any) -> list[str]:
    mine, theirs = one.DECLARED.in_order(one), other.DECLARED.in_order(other)
    return [n for n in mine | theirs if frozen(mine.get(n)) != frozen(theirs.get(n))]


def holding(state: Any, kind: type) -> list[str]:
    return [name for name, value in vars(state).items() if isinstance(value, kind)]


def class_lists(rules: type) -> dict[str, Any]:
    """As they stand. A dict there may be a cache, and so is free to change."""
    fields = {name: value for base in rules.__mro__[::-1] for name, value in vars(base).items()}
    own = {name: value for name, value in fields.items() if not name.startswith("_")}
    return {name: frozen(value) for name, value in own.items() if isinstance(value, list | set)}


def shared_list(name: str) -> str:
    return (
        f"{name} belongs to the class, so every game changes the same one. Set it in setup "
        f"instead: self.{name} = ..."
    )


def line_of_random(play: Callable[[], object]) -> str:
    """Where the rules first call the module `random`, if they do."""
    lines: list[str] = []

    def note(frame: FrameType, event: str, called: Any) -> None:
        if event == "call" and frame.f_globals.get("__name__") == "random" and frame.f_back:
            frame = frame.f_back
        elif not (event == "c_call" and isinstance(getattr(called, "__self__", None), Random)):
            return
        lines.append(f"line {frame.f_lineno} of {Path(frame.f_code.co_filename).name}")

    profiler = sys.getprofile()
    sys.setprofile(note)
    try:
        play()
    finally:
        sys.setprofile(profiler)
    return lines[0] if lines else ""


def outside_luck(fields: list[str], line: str = "") -> str:
    where = (f", in {listed(fields)}" if fields else "") + (f", from {line}" if line else "")
    return (
        f"The same seed does not give the same game{where}. Take all luck from `chance` and none "
        "from `random`: chance.roll(6) for a die, chance.pick(n) for one of n, and "
        "chance.draw(pile) in place of a shuffle. Keep all that changes on the state."
    )


def order_matters(name: str, zone: Zone) -> str:
    if not zone.is_pile:
        return f"The rules go by the order of {name}, so take ordered=False out of its declaration."
    return (
        f"The rules go by the order of {name}, which nobody sees. Leave it unshuffled, and take "
        f"each card with chance.draw(self.{name}). Or, if cards are put on top or underneath, "
        f"write {name} = tt.Zone(seen_by='nobody', ordered=True)."
    )


def unseen(state: Any, fields: list[str], chose: bool, sides: int) -> str:
    """`fields` differ between two states that a seat cannot tell apart, by a choice or by luck."""
    layout, rules = state.DECLARED, type(state)
    piles = [name for name in fields if name in layout.piles]
    others = [name for name in fields if name not in (*layout.piles, *layout.face_down, KNOWN)]
    name = (others or piles or fields)[0]
    fault = f"{name} decides what happens, but no view or log shows it, so the bots would cheat."
    if is_own(rules, "redeal"):
        return f"{fault} Write secrets = True in {type(state.game).__name__}."
    if name == STEPS:
        return (
            "A step carries something that no view or log shows, so the bots would cheat. Keep it "
            "in a zone until then, such as aside = tt.Zone(seen_by='nobody', source='deck')."
        )
    if others:
        source = repr(piles[0]) if piles else f"range(1, {sides + 1})"
        value = vars(state).get(name)
        each = isinstance(value, list) and len(value) == state.game.seats > 1
        line = f"{name.lstrip('_')} = tt.{'private' if each else 'hidden'}({source})"
        secret = "ask for it with self.choose_together()" if chose else f"declare it: {line}"
        return f"{fault} If it is secret, {secret}. If not, put it in the view, or say it."
    count, fed = len(layout.places(state, name)), {z.source for z in layout.face_down.values()}
    if count > 1 and name in fed and layout.zones[name].loose:
        return (
            f"{name} is taken for a pile for each seat, but a seat's secret cards come from other "
            f"piles too. If they never mix, write {name} = tt.Zone(per={count}, seen_by='nobody')."
        )
    return (
        f"No view or log shows which cards have left {name}, so the bots would cheat. Keep those "
        f"that nobody sees in a zone: box = tt.Zone(seen_by='nobody', source={name!r}). Put the "
        "others in a public field, or name them with self.say()."
    )

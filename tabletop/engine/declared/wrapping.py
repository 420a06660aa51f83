"""What the engine does around a game's own `setup`, `moves`, `apply` and `key`.

One that is reached through super() is only called.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any

from ...support import watchdog
from ..chance import Chance
from ..keys import frozen
from ..pieces import Move
from . import secrets, steps
from .audit import audit
from .copying import SHARED
from .remembering import Watch

Method = Callable[..., Any]


def wrap(rules: type, name: str) -> None:
    own = getattr(rules, name)
    if not watchdog.is_watched(own):
        setattr(rules, name, watchdog.watched(wraps(own)(WRAPPERS[name](own))))


def _setting_up(own: Method) -> Method:
    def setup(self: Any, chance: Chance) -> None:
        if type(self).setup is not setup:
            return own(self, chance)  # type: ignore[no-any-return]
        audit(self.game, chance)
        self.DECLARED.set_out(self)
        return played(self, chance, own, self, chance)

    return setup


def _listing(own: Method) -> Method:
    def moves(self: Any) -> Any:
        if self._steps_due and (asked := steps.question(self)):
            return steps.answers(self, asked)
        return own(self)

    return moves


def _applying(own: Method) -> Method:
    def apply(self: Any, move: Move, chance: Chance) -> None:
        if type(self).apply is not apply or self._move_watch:
            own(self, move, chance)
            return
        if type(move.card) not in SHARED or type(move.data) not in SHARED:
            move = _own_move(self, move)
        if self._steps_due or self._ATTENDED:
            played(self, chance, _make, self, own, move, chance)
            return
        own(self, move, chance)
        if self._steps_due:
            steps.go_on(self, chance)

    return apply


def _keying(own: Method) -> Method:
    def key(self: Any) -> Hashable:
        if self._steps_due or self._choosers or self._shown_cards:
            return own(self), frozen([getattr(self, name) for name in steps.OWN])
        return own(self)  # type: ignore[no-any-return]

    return key


WRAPPERS = {"setup": _setting_up, "moves": _listing, "apply": _applying, "key": _keying}


def _make(state: Any, own: Method, move: Move, chance: Chance) -> None:
    if state._choosers:
        steps.seal(state, move, chance)
    elif asked := steps.question(state):
        steps.answer(state, asked, move, chance)
    else:
        own(state, move, chance)


def played(state: Any, chance: Chance, play: Method, *given: Any) -> None:
    """Play on to the next decision, and keep what each seat was shown up to date."""
    layout, watch = state.DECLARED, None
    if layout.face_down:
        secret = [*layout.piles, *layout.face_down]
        watch = Watch(state, secret, lambda: secrets.face_down(layout, state), state._shown_cards)
        state._move_watch = watch
    try:
        play(*given)
        layout.top_up(state, chance)
        steps.go_on(state, chance)
        if watch:
            steps.keep(state, steps.KNOWN, watch.end())
    finally:
        if watch:
            del state._move_watch


def _own_move(state: Any, move: Move) -> Move:
    """A move may carry an object of the state that listed it, of which this is a copy."""
    if not _is_copied((move.card, move.data)):
        return move
    moves = state.moves()
    # A key that has an object's address in it differs from copy to copy.
    same: list[Move] = [one for one in moves if one == move]
    same = same or [one for one in moves if _parts(one) == _parts(move)]
    return same[0] if same else move


def _is_copied(thing: Any) -> bool:
    return any(map(_is_copied, thing)) if type(thing) is tuple else type(thing) not in SHARED


def _parts(move: Move) -> Any:
    return frozen((move.kind, move.card, move.target, move.data))

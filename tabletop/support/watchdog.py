"""Stops a rule that loops for ever, and says where. In a browser there is no thread to do it."""

import os
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, TypeVar

from .errors import TabletopError

F = TypeVar("F", bound=Callable[..., Any])

PATIENCE = 5.0  # seconds of the processor's time that one call may take
TICK = 0.5

_codes: set[CodeType] = set()
_found: dict[int, str] = {}  # by thread: the message of the error that it is about to raise
_started: set[int] = set()  # by process, as a fork has no threads


class LoopingError(TabletopError):
    """Another thread can only name an error's class, so this one fetches its own message."""

    def __init__(self, message: str = "") -> None:
        super().__init__(message or _found.pop(threading.get_ident(), "A rule never ends."))


def watched(function: F) -> F:
    _codes.add(function.__code__)
    return function


def is_watched(function: Any) -> bool:
    return getattr(function, "__code__", None) in _codes


def start() -> None:
    if os.getpid() not in _started and sys.platform != "emscripten":
        _started.add(os.getpid())
        threading.Thread(target=_watch, name="tabletop watchdog", daemon=True).start()


def _watch() -> None:
    began: dict[FrameType, float] = {}
    while True:
        time.sleep(TICK)
        began = _look(began)


def _look(began: dict[FrameType, float]) -> dict[FrameType, float]:
    """When each watched call that is still running was first seen."""
    now, running = time.process_time(), dict[FrameType, float]()
    for thread, innermost in sys._current_frames().items():
        stack = [innermost]
        while stack[-1].f_back:
            stack.append(stack[-1].f_back)
        calls = {frame: began.get(frame, now) for frame in stack if frame.f_code in _codes}
        if calls and now - min(calls.values()) > PATIENCE and (message := _message(stack)):
            import ctypes

            _found[thread] = message
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(thread), ctypes.py_object(LoopingError)
            )
        else:
            running |= calls
    return running


def _message(stack: list[FrameType]) -> str:
    """Empty between two steps of the rules, when there is no line of theirs to name."""
    ours = [f for f in stack if f.f_globals.get("__name__", "").startswith("tabletop.")]
    outermost = max(at for at, frame in enumerate(stack) if frame.f_code in _codes)
    theirs = [
        frame
        for frame in stack[:outermost]
        if frame not in ours
        and frame.f_globals.get("__name__", "").partition(".")[0] not in sys.stdlib_module_names
    ]
    if not theirs:
        return ""
    code, seed = theirs[0].f_code, None
    for frame in ours:  # from the inside out, so that the game comes after a bot's look ahead
        for holder in map(frame.f_locals.get, ("chance", "match", "self")):
            if type(holder).__name__ in ("Seeded", "Recorded", "Match"):
                seed = getattr(holder, "seed", seed)
    game = "" if seed is None else f", in the game with seed {seed}"
    return (
        f"The rules seem to loop for ever{game}: after {PATIENCE:g} seconds, {code.co_name} was "
        f"still at line {theirs[0].f_lineno} of {Path(code.co_filename).name}."
    )

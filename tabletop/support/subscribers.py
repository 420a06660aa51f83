"""Those who asked to hear of every change to something."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Subscribers(Generic[T]):
    def __init__(self) -> None:
        self._callbacks: dict[object, Callable[[T], object]] = {}

    def add(self, callback: Callable[[T], object]) -> Callable[[], None]:
        """Returns a function that takes the callback off again."""
        ticket = object()
        self._callbacks[ticket] = callback

        def stop() -> None:
            self._callbacks.pop(ticket, None)

        return stop

    def tell(self, changed: T) -> None:
        """The change is made by now, so a callback that fails is printed and stops no other."""
        for ticket, callback in list(self._callbacks.items()):
            try:
                if ticket in self._callbacks:
                    callback(changed)
            except Exception:
                from traceback import print_exc

                print_exc()

    def __reduce__(self) -> tuple[Any, ...]:
        return Subscribers, ()  # a copy starts with none

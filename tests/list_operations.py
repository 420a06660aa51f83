"""Each list operation that quick_lists.h replaces, for mypyc to compile, so it has types."""

from collections.abc import Callable
from typing import Any


def get(pile: list[Any], at: int, item: Any) -> Any:
    return pile[at]


def third_last(pile: list[Any], at: int, item: Any) -> Any:
    return pile[-3]


def borrow(pile: list[Any], at: int, item: Any) -> Any:
    numbers = list(range(len(pile)))
    return numbers[at] + numbers[2]


def pop(pile: list[Any], at: int, item: Any) -> Any:
    return pile.pop(at)


def append(pile: list[Any], at: int, item: Any) -> Any:
    pile.append(item)


def add(pile: list[Any], at: int, item: Any) -> Any:
    pile += [item] * (at % 20)


def add_a_tuple(pile: list[Any], at: int, item: Any) -> Any:
    pile += (item, item)


def double(pile: list[Any], at: int, item: Any) -> Any:
    pile += pile


def contains(pile: list[Any], at: int, item: Any) -> Any:
    return item in pile


def index(pile: list[Any], at: int, item: Any) -> Any:
    return pile.index(item)


def remove(pile: list[Any], at: int, item: Any) -> Any:
    pile.remove(item)


def copy(pile: list[Any], at: int, item: Any) -> Any:
    return pile.copy()


def nest(pile: list[Any], at: int, item: Any) -> Any:
    """Makes more lists than are kept as spares, and drops all but one."""
    lists = [[item, [other]] for other in pile * 8]
    for one in lists:
        one.append(at)
    while len(lists) > 1:
        lists.pop()
    return lists


def fail_halfway(pile: list[Any], at: int, item: Any) -> Any:
    return [pile[place + 2] for place in range(len(pile))]


def append_while_sorting(pile: list[Any], at: int, item: Any) -> Any:
    def key(_: Any) -> int:
        pile.append(item)
        return 0

    pile.sort(key=key)


def drop(make: Callable[[], Any]) -> None:
    held = []
    held.append(make())
    held.append(make())


OPERATIONS = [
    *[get, third_last, borrow, pop, append, add, add_a_tuple, double, contains, index, remove],
    *[copy, nest, fail_halfway, append_while_sorting],
]

"""The things that never change during a game, so that every copy of a state shares them."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any, Final, TypeVar

from .chance import Chance
from .native import mypyc_attr

Row = dict[str, Any]  # one line of a sheet: text and whole numbers, by column
Rows = list[Row]


@mypyc_attr(allow_interpreted_subclasses=True, serializable=True)
class Fixed:
    """Marks an object as immutable by agreement: states may share it."""


class Condition(Fixed):
    """What must be so for an effect: `bases >= 2`."""

    def __init__(self, name: str, sign: str, n: int) -> None:
        self.name = name
        self.sign = sign
        self.n = n

    def holds(self, count: int) -> bool:
        return ("=" if count == self.n else "<" if count < self.n else ">") in self.sign


class Effect(Fixed):
    """One phrase of a card's effect, parsed: `attack +2` has the name `attack` and n = 2."""

    def __init__(self, name: str, numbers: Sequence[int], words: Sequence[str], text: str) -> None:
        self.name = name
        self.numbers = tuple(numbers)
        self.words = tuple(words)
        self.n = numbers[0] if numbers else 0
        self.m = numbers[1] if len(numbers) > 1 else 0
        self.word = words[0] if words else ""
        self.text = text
        self.column = "effect"
        self.when: Effect | None = None  # its trigger
        self.condition: Condition | None = None


@mypyc_attr(allow_interpreted_subclasses=True)
class Card(Fixed):
    """One row of a sheet. All copies of a card are the same object."""

    def __init__(self, number: int, row: Row, effects: tuple[Effect, ...]) -> None:
        self.number = number  # its place in the sheet
        self.row = row
        self.name: str = row["name"]
        self.kind: str = row["kind"]
        self.count: int = row["count"]
        self.all_effects = effects
        self.effects = self.effects_in("effect")
        self.text = " ".join([effect.text for effect in effects])

    def effects_in(self, column: str) -> tuple[Effect, ...]:
        return tuple([effect for effect in self.all_effects if effect.column == column])

    def face(self) -> Row:
        """What is printed on the card, for a view."""
        return {**self.row, "text": self.text}

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{self.name}>"


class Move(Fixed):
    """One click. Make moves once, with the game, and hand out the same objects.

    `key` names the move in saves, so it must not change between releases. By default it is
    made of the kind, the card's name, the target and the data.
    """

    __slots__ = ("card", "data", "key", "kind", "label", "target")

    def __init__(
        self,
        kind: str,
        label: str = "",
        *,
        card: Any = None,
        target: int = -1,
        data: Any = None,
        key: str = "",
    ) -> None:
        self.kind = kind
        self.card = card
        self.target = target
        self.data = data
        parts: list[Any] = [kind, card, None if target < 0 else target, data]
        words = [str(part) for part in parts if part is not None]
        self.key = key or ":".join(words)
        self.label = label or " ".join([kind.capitalize(), *words[1:]])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __str__(self) -> str:
        return self.label

    def __repr__(self) -> str:
        return f"<{self.label}>"


C = TypeVar("C", bound=Card)
T = TypeVar("T")
SHEET_ORDER: Final = attrgetter("number")


def copies(cards: Iterable[C], kind: str = "") -> list[C]:
    """A pile with `count` copies of each card, of one kind if it is given."""
    return [card for card in cards if kind in ("", card.kind) for _ in range(card.count)]


def distinct(cards: list[T]) -> list[T]:
    """Each card once, in the order met: two copies in a hand are one choice."""
    once: list[T] = []
    for card in cards:
        if card not in once:
            once.append(card)
    return once


def _rank(item: Any) -> tuple[int, int, str]:
    if isinstance(item, Card):
        return 0, item.number, item.name
    text = repr(item)  # but not an address, which differs from run to run
    return 1, 0, repr(getattr(item, "__dict__", "")) if " at 0x" in text else text


def in_order(items: list[T]) -> list[T]:
    """Cards, numbers or anything else, in an order that says nothing of the one they were in."""
    plain: Any = items
    numbers = all([type(item) is int for item in plain])
    return sorted(plain) if numbers else sorted(plain, key=_rank)


def deal_afresh(chance: Chance, bag: list[T], *hands: list[T]) -> None:
    """Pool unseen cards and deal each hand as many as it had. The rest stay in `bag`.

    The pool is sorted first, so the new deal holds no trace of the old one.
    """
    for hand in hands:
        bag += hand
    try:
        bag.sort(key=SHEET_ORDER)
    except (AttributeError, TypeError):  # not cards of a sheet
        bag[:] = in_order(bag)
    for hand in hands:
        hand[:] = [chance.draw(bag, "afresh") for _ in hand]

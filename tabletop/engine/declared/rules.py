"""`tt.State`: a state that works out its views, copies and keys from what it declares.

The built-in games extend the bare state, and write those by hand for speed.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from inspect import signature
from typing import Any, ClassVar

from ...support.errors import TabletopError, UnsoundError, quote
from ...support.words import listed
from .. import state as bare
from ..chance import Chance
from ..keys import ENGINES_OWN, default_key, slots_of
from ..pieces import Card, Effect, Move, Row, in_order
from . import secrets, steps
from .audit import NEEDS_REDEAL
from .components import Component
from .copying import SHARED, copied, plain
from .effects import take_effect
from .layout import Layout
from .remembering import EVERYONE, NOBODY, Known, Watch, held, items_in
from .wrapping import played, wrap


class State(bare.State):
    """A rulebook in code. Every field is public, unless it is declared a secret zone.

    One whose name begins with an underscore is in no view, and may hold only what a view has shown.
    """

    DECLARED: ClassVar[Layout] = Layout()
    KEEPS_SECRETS: ClassVar[bool] = False
    _ATTENDED: ClassVar[bool] = False  # whether there is more to every move than `apply`
    _SLOTS: ClassVar[tuple[str, ...]] = ()  # fields that are not in `vars`

    _steps_due: tuple[steps.Step, ...] = ()
    _choosers: tuple[int, ...] = ()
    _sealed_moves: tuple[tuple[int, Move], ...] = ()
    _shown_cards: tuple[Known, ...] = ()
    _move_watch: Watch | None = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        fields = {name: value for base in cls.__mro__[::-1] for name, value in vars(base).items()}
        cls.DECLARED = Layout(**{n: one for n, one in fields.items() if isinstance(one, Component)})
        cls.KEEPS_SECRETS = cls.DECLARED.has_secrets or _chooses_together(fields)
        cls._ATTENDED = cls.KEEPS_SECRETS or bool(cls.DECLARED.topped_up)
        rules: Any = cls
        cls._SLOTS = tuple(name for name in slots_of(rules) if name not in ENGINES_OWN)
        for name in ("setup", "moves", "apply"):
            wrap(cls, name)
        if cls.key is not State.key:
            wrap(cls, "key")

    # The rules.

    def setup(self, chance: Chance) -> None:
        """Deal, and play on to the first decision. The components are already set out."""

    def moves(self) -> list[Move]:
        raise TabletopError(f"Write moves(self) in {type(self).__name__}.")

    def apply(self, move: Move, chance: Chance) -> None:
        """By default, call the method that is named as the move's kind, with what the move has."""
        parts = [move.card, None if move.target < 0 else move.target, move.data]
        steps.call(self, move.kind, [part for part in parts if part is not None], chance)

    def scores(self) -> Sequence[int]:
        return self.DECLARED.scores(self)

    # Steps and choices.

    def then(self, step: Callable[..., Any], *given: Any) -> None:
        """Call one of the state's methods later: after this, but before what was already due."""
        packed = tuple([steps.packed(self, one) for one in given])
        self._steps_due += ((steps.name_of(self, step), packed),)

    def ask(
        self,
        seat: int,
        kind: str,
        among: Any,
        then: Callable[..., Any] | None = None,
        optional: bool = False,
    ) -> None:
        """Queue a choice for `seat`, which goes to `then`, or else to the method named `kind`.

        `among` is a zone, tokens or a method, read when the question is put, or any other values.
        """
        if seat not in range(self.game.players):
            raise TabletopError(f"ask takes a player's seat first, not {quote(seat)}.")
        among = steps.packed(self, among)
        if not isinstance(among, steps.Named | dict):
            among = tuple(among)
        answer = kind if then is None else steps.name_of(self, then)
        self._steps_due += ((steps.ASK, steps.Question(seat, kind, among, answer, optional)),)

    def carry_out(self, effects: Iterable[Effect], *when: str) -> None:
        """Queue those effects that have no trigger or, given its name and words, that trigger."""
        for effect in effects:
            if when == ((effect.when.name, *effect.when.words) if effect.when else ()):
                self._steps_due += ((take_effect, (effect,)),)

    def is_before_step(self) -> bool:
        return bool(self._steps_due) and not self._choosers and not steps.question(self)

    def take_due_step(self, chance: Chance) -> None:
        played(self, chance, steps.take_step, self, chance)

    def choose_together(self, seats: Iterable[int] | None = None) -> None:
        """Ask these seats, or all, for one of their `moves` each. `resolve` then gets them all."""
        asked = sorted(set(range(self.game.players) if seats is None else seats))
        if not asked or not set(asked) <= set(range(self.game.players)):
            raise TabletopError(f"choose_together takes some of the seats, not {quote(asked)}.")
        if not self.KEEPS_SECRETS or not hasattr(self, "resolve"):
            raise TabletopError("With choose_together, write resolve(self, moves, chance) too.")
        self._choosers, self.seat = tuple(asked), asked[0]

    def secret_choosers(self) -> tuple[int, ...]:
        return () if self.over else self._choosers

    def results(self, move: Move) -> tuple[str, ...]:
        return () if self._choosers else super().results(move)  # odds would tell the sealed moves

    # Moving things.

    def draw(self, zone: list[Any], chance: Chance) -> Any:
        """Take a card from a zone, unseen. An empty pile is first refilled, or else gives None."""
        return self.DECLARED.draw(self, self.DECLARED.place_of(self, zone), chance)

    def deal(self, zone: list[Any], count: int, chance: Chance) -> list[Any]:
        """Add cards to a zone from its source, as far as they go, and return them."""
        return self.DECLARED.deal(self, self.DECLARED.place_of(self, zone), count, chance)

    def transfer(self, thing: Any, source: Any, to: Any, count: int = 1) -> None:
        """Move a card from one zone to another, or some tokens of one kind.

        For a card, `source` may be a list of zones, and it leaves the first that has it.
        """
        if isinstance(source, dict):
            if not 0 <= count <= source[thing]:
                raise TabletopError(f"There are {source[thing]} {thing}, so {count} cannot go.")
            source[thing] -= count
            to[thing] += count
            return
        for _ in range(count):
            zones = [zone for zone in [source, *source] if isinstance(zone, list) and thing in zone]
            if not zones:
                raise TabletopError(f"{thing} is not in {quote(source)}, so it cannot leave.")
            zones[0].remove(thing)
            to.append(thing)

    def neighbours(self, grid: list[Any], cell: int, diagonal: bool = False) -> list[int]:
        return self.DECLARED.grid(self, grid).neighbours(cell, diagonal)

    def lines(self, grid: list[Any], length: int) -> list[tuple[int, ...]]:
        return self.DECLARED.grid(self, grid).lines(length)

    # What can be seen.

    def show(self, field: str, of: int = NOBODY, to: int | None = None, card: Any = None) -> None:
        """Show seat `of`'s entry of a secret field, or one `card` of it, to a seat or to all.

        They remember it until it is played, or until they can no longer be sure of it.
        """
        if (field, of) not in secrets.face_down(self.DECLARED, self):
            raise TabletopError(
                f"show() takes the name of a private field and a seat, or the name of a face-down "
                f"field alone, not {quote(field)} and {quote(of)}."
            )
        if self._move_watch is None:
            raise TabletopError("Call show() from setup, apply or resolve.")
        there = items_in(held(self, (field, of)))
        if card is not None and card not in there:
            raise TabletopError(f"{card} is not in {field}, so it cannot be shown.")
        items = in_order(there) if card is None else [card]
        self._move_watch.show(EVERYONE if to is None else to, (field, of), items)
        if self.log and items:
            owners = self.DECLARED.zones[field].owners(self.game, of)
            whose = f"what {self.name(owners[0])} has" if owners else f"the {field}"
            told = f"{listed(items)}, of {whose}."
            if to is None:
                self.log.say("show", owners[0] if owners else NOBODY, f"All see {told}")
            else:
                readers = [s for s in owners if secrets.sees(self.DECLARED, self, s, (field, of))]
                sees, others = f"{self.name(to)} sees ", f"something of {whose}."
                self.log.whisper("show", to, sees + told, sees + others, [to, *readers])

    def view(self, seat: int | None) -> Row:
        layout = self.DECLARED
        fields = vars(self) | {name: getattr(self, name, None) for name in self._SLOTS}
        secret = secrets.secret_view(
            layout, self, EVERYONE if seat is None else seat, self._shown_cards
        )
        view = {
            name: secret[name] if name in secret else plain(value)
            for name, value in fields.items()
            if not name.startswith("_")
        }
        hands = layout.face_down.get("hands")
        if seat is not None and hands and hands.per and "hands" in view and "hand" not in view:
            view["hand"] = view["hands"][hands.entry_of(self.game, seat)]
        if question := steps.question(self):
            view["asked_to"] = question.kind
            if isinstance(question.among, steps.Named) and question.among.name in view:
                view["asked_from"] = list(question.among)
        if self._choosers and not self.over:
            sealed = dict(self._sealed_moves)
            view["chosen"] = [other in sealed for other in range(self.game.seats)]
            if seat in sealed:
                view["your_choice"] = sealed[seat].label
        return view

    def redeal(self, seat: int, chance: Chance) -> None:
        if fault := NEEDS_REDEAL.get(type(self)):
            raise UnsoundError(fault)
        steps.keep(
            self, steps.KNOWN, secrets.redeal(self.DECLARED, self, seat, chance, self._shown_cards)
        )
        sealed = []
        for other, move in self._sealed_moves:
            moves = [move] if other == seat else bare.moves_for(self, other)
            sealed.append((other, chance.draw(moves, "afresh")))
        steps.keep(self, steps.SEALED, tuple(sealed))

    def all_cards(self) -> list[Card]:
        return self.DECLARED.cards(self)

    # Keys and copies.

    def key(self) -> Hashable:
        """Every field, with `turns` if the rules read it, and with no order in a pile."""
        return default_key(
            self, self.DECLARED.in_order(self) if self.DECLARED.bags else self.__dict__
        )

    def key_without(self, *names: str) -> Hashable:
        """The usual key, less some fields: statistics, or the score of a game that is for it."""
        fields = self.DECLARED.in_order(self)
        for name in names:
            if name not in fields:
                raise TabletopError(f"key_without takes the names of fields, not {quote(name)}.")
            del fields[name]
        return default_key(self, fields)

    def copy(self) -> State:
        other: Any = self.game.new_state()
        other.seat, other.turns = self.seat, self.turns
        if self.over:
            other.over, other.unfinished, other.winners = True, self.unfinished, self.winners
        other.__dict__ = fields = self.__dict__.copy()
        memo = {id(self): other}
        for name, value in fields.items():
            if type(value) not in SHARED:
                fields[name] = copied(value, memo)
        for name in self._SLOTS:
            if hasattr(self, name):
                setattr(other, name, copied(getattr(self, name), memo))
        return other  # type: ignore[no-any-return]

    def copy_to(self, other: Any) -> None:
        super().copy_to(other)
        for name in steps.OWN:
            if name in vars(self):
                setattr(other, name, copied(vars(self)[name], {id(self): other}))


def _chooses_together(fields: dict[str, Any]) -> bool:
    """A game may have a `resolve` for some other purpose."""
    if not callable(resolve := fields.get("resolve")):
        return False
    codes = [one.__code__ for one in map(_unwrapped, fields.values()) if hasattr(one, "__code__")]
    asks = any("choose_together" in code.co_names for code in codes)
    return asks or "moves" in signature(resolve).parameters


def _unwrapped(method: Any) -> Any:
    return getattr(method, "__wrapped__", method)


SecretState = State

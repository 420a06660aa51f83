"""Measures what a card is worth by playing a game again with a fair replacement for it.

A card that is drawn into a hand is replaced at that draw, by another from the same pile, so
holding it counts as well as playing it. To forbid its play instead would clog the hand, and make
any card that is played often look strong.

A card that is on offer to all is replaced when a side first takes it, by that side's next best
move. So one that is merely bought by those who are winning is not credited with their wins. Of a
supply of many copies, the side goes without just that one.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from ...bots.base import Bot
from ...bots.playout import MAX_DECISIONS, seat_bots
from ...engine.chance import Seeded
from ...engine.drawing import Drawing
from ...engine.game import Game
from ...engine.log import Log
from ...engine.pieces import Move
from ...engine.state import State
from ..simulation.failures import cause
from ..simulation.playing import Recorder, rotated, side_of
from ..simulation.tracing import SETUP, Record, Trace, Tracer, card_rows

PILOT_GAMES, PILOT_DECISIONS = 40, 2000
OWN_COPY = 0.85  # of the sides that see a kind of card, the share that must have drawn their own
SUPPLY = 5  # copies
MOST_DRAWS = 3  # tried, to find the one that gave a side its card

Draws = dict[str, list[tuple[int, int]]]  # by card: the step, and its place among that step's


class Rerun(NamedTuple):
    watched: Trace
    worth: dict[str, float]  # by card: its holder's payoff, minus that with a replacement
    skipped: dict[str, str]  # by card: the error that playing on without it raised


def draws_in(game: Game, seed: int, moves: list[Move]) -> Draws:
    luck, draws = Drawing(seed), Draws()
    state = game.deal(luck)
    for step in range(SETUP, len(moves)):
        if step != SETUP:
            state.apply(moves[step], luck)
        names = [card.name for card in luck.drawn]
        for at, name in enumerate(names):
            draws.setdefault(name, []).append((step, names[:at].count(name)))
        luck.drawn.clear()
    return draws


def held_cards(tracer: Tracer) -> frozenset[str]:
    """The cards of those kinds that come to a side by a draw of its own, and not from a market."""
    game, recorder = tracer.game, Recorder(tracer.game)
    kinds = {name: row["kind"] for name, (_, row) in card_rows(game).items()}
    seen, drawn, decisions = Counter[str](), Counter[str](), 0

    def count(number: int) -> int:
        watched, record = tracer.watch(number, recorder)
        draws = draws_in(game, watched.played.seed, record.moves)
        for name, sightings in record.first_seen.items():
            kind = kinds.setdefault(name, "")
            steps = [step for side, step in sightings.items() if side >= 0]
            for others, step in enumerate(steps):
                seen[kind] += 1
                drawn[kind] += sum(at <= step for at, _ in draws.get(name, ())) > others
        return watched.played.decisions

    for number in range(PILOT_GAMES * (tracer.source != "draws")):
        if decisions < PILOT_DECISIONS:
            decisions += tracer.each(count, range(number, number + 1))[0]
    return frozenset(name for name, k in kinds.items() if drawn[k] > OWN_COPY * seen[k])


class _Ban(NamedTuple):
    """These seats make no move of these kinds with the card, while they have another."""

    seats: Collection[int] = ()
    kinds: Collection[str] = ()
    until: int = 0  # turns


NO_BAN = _Ban()


class Reruns:
    """Watches games, and reruns each without each card in it. `limits` are game numbers."""

    def __init__(
        self, tracer: Tracer, limits: Mapping[str, int], held: Collection[str] = ()
    ) -> None:
        self.tracer = tracer
        self.game = tracer.game
        self.limits = dict(limits)
        self.held = held

    def __call__(self, numbers: range) -> list[Rerun]:
        recorder = Recorder(self.game)
        return self.tracer.each(lambda number: self._rerun(number, recorder), numbers)

    def _rerun(self, number: int, recorder: Recorder) -> Rerun:
        watched, record = self.tracer.watch(number, recorder)
        return self.without(self.picked(number, watched), watched, record)

    def picked(self, number: int, watched: Trace) -> list[str]:
        return [name for name in watched.cards if number < self.limits.get(name, 0)]

    def without(self, names: Iterable[str], watched: Trace, record: Record) -> Rerun:
        """One watched game, again without each of these cards in turn."""
        played, rerun = watched.played, Rerun(watched._replace(trail=[]), {}, {})
        cards = list(dict.fromkeys(names))
        held = [name for name in cards if name in self.held and watched.cards[name].finder >= 0]
        draws = draws_in(self.game, played.seed, record.moves) if held else {}
        for name in [] if played.unfinished else cards:
            use = watched.cards[name]
            if name not in held and not use.used:
                continue
            bots = seat_bots(self.game, rotated(self.tracer.bots, played.rotation), played.seed)
            again = _Again(self.tracer, played.seed, record, bots, name)
            try:
                end = again.undrawn(use.finder, draws) if name in held else again.unused(use.first)
            except Exception as error:  # a user's rules or bot may count on the card
                rerun.skipped[name] = cause(error)
                continue
            if end and not end.unfinished:
                side = use.finder if name in held else use.holder
                stakes, seat = self.game.played_for, self.game.sides[side][0]
                rerun.worth[name] = stakes.payoff(played, side) - stakes.payoffs(end)[seat]
        return rerun


class OrdinaryReruns(Reruns):
    """Reruns each game without just one of the cards that were taken in it, picked by lot."""

    def picked(self, number: int, watched: Trace) -> list[str]:
        return taken_by_lot(watched, super().picked(number, watched))


def taken_by_lot(watched: Trace, names: Iterable[str]) -> list[str]:
    """One of these cards that was used in the game, if any was."""
    taken, lot = [name for name in names if watched.cards[name].used], Seeded(watched.played.seed)
    return [taken[lot.pick(len(taken), "ordinary card")]] if taken else []


class _Again:
    """One watched game, played again without one card. None where that cannot be done."""

    def __init__(
        self, tracer: Tracer, seed: int, record: Record, bots: list[Bot], card: str
    ) -> None:
        self.tracer, self.game = tracer, tracer.game
        self.seed, self.record, self.bots, self.card = seed, record, bots, card

    def undrawn(self, side: int, draws: Draws) -> State | None:
        """The draw that gave `side` the card is the one without which it does not see it."""
        seen_at = self.record.first_seen[self.card][side]
        last = seen_at - (self.tracer.source == "moves")  # where cards are seen before the move
        earlier = [draw for draw in draws.get(self.card, ()) if draw[0] <= last]
        for step, nth in earlier[::-1][:MOST_DRAWS]:
            luck, log = Drawing(self.seed, self.card, nth), Log(silent=True)
            if step == SETUP:
                state = self.game.deal(luck, log)
            else:
                state, chance = self._before(step)
                luck.streams, state.log = chance.streams, log
                state.apply(self.record.moves[step], luck)
            for _ in range(step, seen_at):
                if state.over:  # the real game is known to have lasted, so this one must too
                    return None
                seat, moves = state.seat, list(state.moves())
                self.tracer.infer(log, seat, moves, None, luck)
                state.apply(self.bots[seat].decide(state, moves), luck)
            if not self._told(log, "seen", side):
                return self._finish(state, luck)
        return None

    def unused(self, side: int) -> State | None:
        step = self.record.first_use[self.card]
        end = None if step == SETUP else self._not_played(side, step)
        if end is None and (step == SETUP or side < 0):  # an event may be dealt long before
            luck, log = Drawing(self.seed, self.card), Log(silent=True)
            state = self.game.deal(luck, log)
            return None if self._told(log, "used", side) else self._finish(state, luck)
        return end

    def _before(self, step: int) -> tuple[State, Seeded]:
        chance = Seeded(self.seed)
        state = self.game.deal(chance)
        for move in self.record.moves[:step]:
            state.apply(move, chance)
        return state, chance

    def _not_played(self, side: int, step: int) -> State | None:
        """Another card is drawn in its place or, if it was chosen, the next best move is made."""
        (state, chance), move = self._before(step), self.record.moves[step]
        allowed = list(state.moves())
        barred: set[str] = set()
        while True:
            luck, after, log = Drawing(self.seed, self.card), state.copy(), Log(silent=True)
            luck.streams, after.log = chance.streams, log
            after.apply(move, luck)
            self.tracer.infer(log, state.seat, [], move, luck)
            if not self._told(log, "used", side):
                plenty = getattr(self.record.moves[step].card, "count", 1) >= SUPPLY
                until = state.turns + 1 if plenty else self.game.max_turns
                return self._finish(after, luck, _Ban(self.game.sides[side], barred, until))
            allowed.remove(move)
            if not allowed:
                return None
            if str(move.card) == self.card:
                barred.add(move.kind)
            move = self.bots[state.seat].decide(state, allowed)

    def _told(self, log: Log, deed: str, side: int) -> bool:
        return any(
            name == self.card and deed in (what, "seen") and side_of(self.game, seat) == side
            for what, seat, name in log.cards
        )

    def _finish(self, state: State, luck: Seeded, ban: _Ban = NO_BAN) -> State:
        state.log = None
        chance = Seeded(luck.seed)
        chance.streams = luck.streams
        for _ in range(MAX_DECISIONS):
            if state.over:
                return state
            moves = state.moves()
            if ban.kinds and state.seat in ban.seats and state.turns < ban.until:
                allowed = [m for m in moves if m.kind not in ban.kinds or str(m.card) != self.card]
                moves = allowed or moves
            state.apply(self.bots[state.seat].decide(state, moves), chance)
        state.over = state.unfinished = True
        return state

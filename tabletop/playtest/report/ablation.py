"""Measures what a card is worth by playing a game again without it.

The two games are the same up to the moment when a side first uses the card. So a card that is
merely bought by those who are winning already is not credited with their wins.
"""

from collections.abc import Mapping
from typing import NamedTuple

from ...bots.base import Bot
from ...bots.playout import MAX_DECISIONS, seat_bots
from ...engine.chance import Seeded
from ...engine.drawing import Drawing
from ...engine.log import Log
from ...engine.pieces import Move
from ...engine.state import State, shares
from ..simulation.playing import Recorder, rotated, side_of
from ..simulation.tracing import SETUP, Record, Trace, Tracer


class Rerun(NamedTuple):
    watched: Trace
    worth: dict[str, float]  # by card: its holder's share of the win, minus that without it


class Reruns:
    """Watches games, and reruns each without each card that it used. `limits` are game numbers."""

    def __init__(self, tracer: Tracer, limits: Mapping[str, int]) -> None:
        self.tracer = tracer
        self.game = tracer.game
        self.limits = dict(limits)

    def __call__(self, numbers: range) -> list[Rerun]:
        recorder, reruns = Recorder(self.game), []
        for number in numbers:
            watched, record = self.tracer.watch(number, recorder)
            cards = [name for name in record.first_use if number < self.limits.get(name, 0)]
            worth = {} if watched.played.unfinished else self._worth(watched, record, cards)
            reruns.append(Rerun(watched._replace(trail=[]), worth))
        return reruns

    def _worth(self, watched: Trace, record: Record, cards: list[str]) -> dict[str, float]:
        played, worth = watched.played, {}
        chance, step = Seeded(played.seed), 0
        state = self.game.deal(chance)
        for name in sorted(cards, key=record.first_use.__getitem__):
            while step < record.first_use[name]:
                state.apply(record.moves[step], chance)
                step += 1
            side = watched.cards[name].first
            bots = seat_bots(self.game, rotated(self.tracer.bots, played.rotation), played.seed)
            if record.first_use[name] == SETUP:
                end = self._dealt_without(name, side, played.seed, bots)
            else:
                end = self._played_without(name, side, state, chance, record.moves[step], bots)
            if end is None and side < 0:  # an event that was dealt face down, long before
                end = self._dealt_without(name, side, played.seed, bots)
            if end and not end.unfinished:
                holder = watched.cards[name].holder
                worth[name] = played.shares[holder] - shares(end)[holder]
        return worth

    def _dealt_without(self, card: str, side: int, seed: int, bots: list[Bot]) -> State | None:
        luck, log = Drawing(seed, card), Log()
        state = self.game.deal(luck, log)
        return None if self._used(log, card, side) else self._finish(state, luck, bots, side, [])

    def _played_without(
        self, card: str, side: int, state: State, chance: Seeded, move: Move, bots: list[Bot]
    ) -> State | None:
        """Another card is drawn in its place or, if it was chosen, the next best move is made."""
        allowed = list(state.moves())
        barred: list[Move] = []
        while True:
            luck, after, log = Drawing(chance.seed, card), state.copy(), Log()
            luck.streams, after.log = dict(chance.streams), log
            after.apply(move, luck)
            self.tracer.infer(log, state.seat, [], move, luck)
            if not self._used(log, card, side):
                return self._finish(after, luck, bots, side, barred)
            allowed.remove(move)
            if not allowed:
                return None
            if str(move.card) == card:
                barred.append(move)
            move = bots[state.seat].decide(state, allowed)

    def _used(self, log: Log, card: str, side: int) -> bool:
        return any(
            (what, name) == ("used", card) and side_of(self.game, seat) == side
            for what, seat, name in log.cards
        )

    def _finish(
        self, state: State, luck: Seeded, bots: list[Bot], side: int, barred: list[Move]
    ) -> State:
        """Play on. `side` makes no move of a barred kind with that card while it has another."""
        state.log = None
        chance = Seeded(luck.seed)
        chance.streams = luck.streams
        seats = self.game.sides[side] if barred else ()
        card, kinds = barred[0].card if barred else None, {move.kind for move in barred}
        for _ in range(MAX_DECISIONS):
            if state.over:
                return state
            moves = state.moves()
            if state.seat in seats:
                moves = [m for m in moves if m.card != card or m.kind not in kinds] or moves
            state.apply(bots[state.seat].decide(state, moves), chance)
        state.over = state.unfinished = True
        return state

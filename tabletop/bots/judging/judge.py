"""Rates moves and positions by what is known of a game, for bots, hints, reviews and reports."""

from collections.abc import Sequence
from functools import lru_cache
from operator import mul

from ...engine.chance import Chance, Seeded
from ...engine.estimates import chances_from, logistic
from ...engine.game import Game
from ...engine.pieces import Move
from ...engine.spread import TRIALS, Spread
from ...engine.state import State, result
from ..unrated import SHORT, survey
from .features import REMEMBERED, Named, Part, Reader, move_features
from .knowledge import SCORE, Knowledge, features_of, first_guess

SAMPLE = 120  # positions that a first guess is made from
SURE = 1e-6  # a gain in strength that is no rounding error
SIMULATION = 1500  # what one simulation of a search may cost
ALWAYS, STAGE, LEAD = "always", "stage", "lead"


@lru_cache(maxsize=16)
def reader_for(game: Game) -> Reader:
    return Reader(_sample(game))


def _sample(game: Game) -> list[State]:
    found = survey(game)
    return found.positions[:: len(found.positions) // SAMPLE + 1 | 1] or found.ends


@lru_cache(maxsize=16)
def untrained(game: Game) -> "Judge":
    found = survey(game)
    weight = 1.7 / found.spread
    if not found.stops:  # its simulations play to the end, and are better for being quick
        return Judge(game, Knowledge(found.turns, {SCORE: [weight, 0.0]}))
    return Judge(game, first_guess(reader_for(game), _sample(game), found.turns, weight))


def situation(reader: Reader, knowledge: Knowledge, state: State) -> Named:
    """What a habit may depend on."""
    lead = state.game.played_for.lead(state, state.seat)
    found = features_of(reader, state, state.seat)
    return found | {ALWAYS: 1.0, STAGE: knowledge.stage(state), LEAD: lead}


class Judge:
    """It reads all of a state, so give it one whose secrets have been dealt afresh."""

    def __init__(self, game: Game, knowledge: Knowledge) -> None:
        self.game, self.knowledge = game, knowledge
        self.survey, self.reader = survey(game), reader_for(game)
        self.writes_estimate = any(
            name in vars(kind)
            for kind in type(game).__mro__
            for name in ("estimate", "features")
            if kind is not Game
        )
        self._worth: dict[Part, tuple[float, float]] = {}
        self._merits: dict[str, list[float]] = {}
        self._context = sorted({name for habit in knowledge.habits.values() for name in habit})
        self._reads = len(knowledge.values) > 1
        found, reading = self.survey, self.reader.cost * self._reads
        tries = found.width * (found.step + reading * len(game.rivals))
        self.cost = found.step + (reading if self._context else tries)  # of one decision
        self.stops = found.is_long if knowledge.games else found.stops
        self.careful = found.decisions * self.cost < 6 * SIMULATION
        onward = 0 if self.stops else self.cost if self.careful else found.step
        # Where a turn is one move, a value is best read just after one's own next.
        self.horizon = game.horizon + (self.stops and found.decisions < 2 * found.turns)
        ahead = min(found.decisions, self.horizon * found.decisions / found.turns - 1)
        cost = 3 * found.step + ahead * self.cost + onward * found.decisions / 2
        self.affordable = min(1.0, SIMULATION / cost)  # the share of a search's budget

    # Positions.

    def strength(self, state: State, seats: Sequence[int]) -> float:
        values, worth, scores = self.knowledge.values, self._worth, state.scores()
        usual = late = 0.0
        for seat in seats:
            for part in self.reader.parts(state, seat) if self._reads else ():
                weights = worth.get(part) or self._weigh(part)
                usual, late = usual + weights[0], late + weights[1]
            of_score = values.get(SCORE, (0.0, 0.0))
            usual, late = usual + of_score[0] * scores[seat], late + of_score[1] * scores[seat]
        return usual + late * self.knowledge.stage(state)

    def _weigh(self, part: Part) -> tuple[float, float]:
        if len(self._worth) > REMEMBERED:
            self._worth.clear()
        values, usual, late = self.knowledge.values, 0.0, 0.0
        for feature, amount in part[0](part[1], part[2]).items():
            if weights := values.get(feature):
                usual, late = usual + amount * weights[0], late + amount * weights[1]
        self._worth[part] = usual, late
        return usual, late

    def chances(self, state: State) -> Sequence[float]:
        """Each seat's chance of winning: the game's own estimate, if it has one."""
        game = self.game
        if state.over:
            return result(state)
        if self.writes_estimate and (own := game.estimate(state)) is not None:
            return own
        strengths = [self.strength(state, side) for side in game.rivals]
        if game.one_side:
            won = logistic(strengths[0])
            return game.by_seat([won, *[(1 - won) / (len(strengths) - 1) for _ in strengths[1:]]])
        return game.by_seat(chances_from(strengths))

    def worth(self, state: State, seat: int) -> float:
        if not self.game.played_for.by_score:
            return self.chances(state)[seat]
        return self.survey.scaled([self.scores(state)[seat]])[0]

    def scores(self, state: State) -> Sequence[float]:
        """The final scores to expect, in a game that is for them."""
        if state.over or not self.knowledge.games:
            return state.scores()
        game, expected = self.game, self.survey.from_standard
        return game.by_seat([expected(self.strength(state, side)) for side in game.rivals])

    def play_on(self, state: State, chance: Chance) -> None:
        """The rest of a simulation, after its horizon."""
        for _ in range(0 if self.stops else int(3 * self.survey.decisions) + SHORT):
            if state.over:
                break
            moves = state.moves()
            move = self.pick(state, moves, chance) if self.careful else None
            state.apply(move or moves[chance.pick(len(moves), "ties")], chance)

    # Moves.

    def rate(self, state: State, moves: list[Move], luck: Chance) -> list[float]:
        return self.by_habit(state, moves) if self._context else self.by_trying(state, moves, luck)

    def by_habit(self, state: State, moves: list[Move]) -> list[float]:
        found = situation(self.reader, self.knowledge, state)
        now = [found.get(name, 0.0) for name in self._context]
        return [sum(map(mul, self._merits.get(m.key) or self._merit(m), now)) for m in moves]

    def _merit(self, move: Move) -> list[float]:
        habits = self.knowledge.habits
        known = [(habits[name], n) for name, n in move_features(move).items() if name in habits]
        merit = [sum(habit.get(name, 0.0) * n for habit, n in known) for name in self._context]
        if len(self._merits) < REMEMBERED:
            self._merits[move.key] = merit
        return merit

    def by_trying(self, state: State, moves: list[Move], luck: Chance) -> list[float]:
        """Each move's worth one move on. A sure gain that keeps the turn comes before the rest."""
        seat, seed, ratings, now = state.seat, luck.pick(1 << 30, "trying"), [], None
        for move in moves:
            lucky = move.kind in self.survey.lucky
            total = 0.0
            for trial in range(TRIALS if lucky else 1):
                after = state.copy()
                after.apply(move, Spread(trial) if lucky else Seeded(seed))
                total += self.worth(after, seat)
            rating = total / TRIALS if lucky else total
            if after.over and rating >= 1 and not self.game.played_for.by_score:
                rating += 1
            elif not lucky and not after.over and (after.seat, after.turns) == (seat, state.turns):
                now = self.worth(state, seat) if now is None else now
                rating += rating > now + SURE and not self.knowledge.games
            ratings.append(rating)
        return ratings

    def pick(self, state: State, moves: list[Move], luck: Chance) -> Move:
        if len(moves) == 1:
            return moves[0]
        ratings = [round(rating, 9) for rating in self.rate(state, moves, luck)]
        best = [move for at, move in enumerate(moves) if ratings[at] == max(ratings)]
        return best[luck.pick(len(best), "ties")]

"""Sizes a report from counted decisions and never from the clock, so that a seed fixes it."""

from collections.abc import Sequence
from contextlib import suppress

from ...bots.base import Bot, GreedyBot, RandomBot
from ...bots.playout import MAX_DECISIONS
from ...bots.search import SearchBot
from ...bots.unrated import survey
from ...engine.chance import Seeded
from ...engine.game import Game
from ...engine.spread import TRIALS
from ...support.web_workers import give_way
from ..simulation.failures import each_game

MAIN_WORK = 300_000  # decisions in the main run, which is about a quarter of the report
FEWEST_GAMES, MOST_GAMES = 30, 6000
PILOT_GAMES = 12
PILOT_WORK = 30_000
SIMULATION_COST = 3  # greedy decisions that one simulation of a search costs, on average
SAMPLED_MOVE_COST = 6  # and one move that `Game.rate` has to try out for a game with no judgement
DECISION = 35  # a greedy decision, in the units of a survey


def usual_size(game: Game, bots: Sequence[Bot]) -> int:
    """The games in a report's main run."""
    return max(FEWEST_GAMES, min(MOST_GAMES, round(MAIN_WORK / game_cost(game, bots))))


def game_cost(game: Game, bots: Sequence[Bot]) -> float:
    """The work of one game, in decisions of a built-in game's greedy bot."""
    sampled, lucky = not game.writes_rate, dict[str, int]()
    with suppress(Exception):  # the games below name the seed of a mistake in the rules
        if sampled:
            found = survey(game)
            cost_of_one = max(SAMPLED_MOVE_COST, round(TRIALS * found.step / DECISION))
            lucky = dict.fromkeys(found.lucky, cost_of_one)
    stand_ins = [GreedyBot(0) if isinstance(one, SearchBot) else one for one in bots]

    def cost(seed: int) -> int:
        chance, work = Seeded(seed), 0
        players = [one.reseeded(seed + 1) for one in stand_ins]
        seated = {seat: players[side] for side, seats in enumerate(game.sides) for seat in seats}
        state = game.deal(chance)
        for _ in range(MAX_DECISIONS):
            if state.over:
                break
            give_way()
            moves, player = state.moves(), seated[state.seat]
            tried = sampled and len(moves) > 1 and not isinstance(player, RandomBot)
            work += sum(lucky.get(move.kind, SAMPLED_MOVE_COST) for move in moves) if tried else 1
            state.apply(player.decide(state, moves), chance)
        return work

    work = games = 0
    while games < PILOT_GAMES and work < PILOT_WORK:
        work += each_game(cost, range(games, games + 1), int, bots)[0]
        games += 1
    thought = [SIMULATION_COST * one.budget if isinstance(one, SearchBot) else 1 for one in bots]
    return max(1.0, work / games) * sum(thought) / len(thought)

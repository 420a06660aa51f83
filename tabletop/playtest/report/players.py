"""Trains the players of a report on a game with no `rate`, and says how good they are."""

from collections.abc import Generator, Iterator
from contextlib import closing

from ...bots import bot
from ...bots.base import Bot, GreedyBot
from ...bots.own import own_bots
from ...bots.trained import TrainedBot
from ...bots.unrated import survey
from ...engine.chance import derive
from ...engine.game import Game
from ...own_games import edition
from ...support.errors import UnsoundError
from ...support.processes import usable_cores
from ...support.words import listed
from ..simulation.failures import GameError, cause
from ..simulation.running import Run
from .findings import FINE, Finding, Section
from .sizing import usual_size
from .strategies import Duel, fares, standing

EFFORT, LEAST_EFFORT = 0.25, 0.02  # for a report of the usual size, and for the smallest
FEWEST_GAMES, MOST_GAMES = 40, 400  # against each rival
MOST_OWN = 3
TRAINING = 4  # its work, as a multiple of the main run's


def needs_training(game: Game) -> bool:
    try:
        return not game.writes_rate and survey(game).choices
    except Exception:  # the report's own games will find it, and name a seed
        return False


def _rivals(game: Game, trained: Bot, seed: int) -> Iterator[Duel]:
    """Greedy, and the bots in the game's file that can play it."""
    yield Duel(game, trained, GreedyBot(0), seed)
    for function in list(own_bots(game).values())[: MOST_OWN * bool(edition(game))]:
        duel = Duel(game, trained, bot(function, 0), seed)
        try:
            duel(range(2))
        except GameError:
            continue
        yield duel


def train_players(game: Game, n: int, seed: int, run: Run) -> tuple[Bot, Section]:
    """The strongest of a trained player, greedy and the game's own bots."""
    from ...bots.learning.training import player_for

    greedy, made = GreedyBot(0), list[TrainedBot]()
    effort = min(1.0, max(LEAST_EFFORT, EFFORT * n / usual_size(game, [greedy] * len(game.sides))))

    jobs = run.jobs or usable_cores()

    def rounds() -> Generator[float, None, None]:
        try:
            made.append((yield from player_for(game, derive(seed, "player"), effort, jobs)))
        except UnsoundError:
            raise
        except Exception as error:
            raise GameError(f"A game failed as a player was trained. {cause(error)}.") from error

    with closing(rounds()) as training:
        run.follow(training, (TRAINING - 1) * n)
    if run.cancelled:
        return greedy, Section([], {})
    trained = made[0]
    duels = list(_rivals(game, trained, derive(seed, "players")))
    each = 2 * (min(MOST_GAMES, max(FEWEST_GAMES, n // 2)) // 2)
    played = run.play_all([(duel, each) for duel in duels], counts_as=n)
    if run.cancelled:
        return greedy, Section([], {})
    stakes = game.played_for.seen_in(played[0])
    sizes = [
        standing(d.shares(games, stakes), stakes) for d, games in zip(duels, played, strict=True)
    ]
    results = [fares(size, stakes, d.pair[1].name) for d, size in zip(duels, sizes, strict=True)]
    hardest = min(range(len(duels)), key=lambda at: sizes[at].value)
    player: Bot = trained
    headline = "The players taught themselves this game."
    if hardest and sizes[hardest].high < 0.5:
        player = duels[hardest].pair[1]
        headline = f"Your bot {player.name} beat the trained one, so it played."
    elif sizes[0].low <= 0.5:
        player, headline = greedy, "Training did not clearly improve on greedy, so greedy played."
    detail = f"After {trained.games:,} games against itself, the trained bot {listed(results)}."
    who, example = "trained against greedy", duels[0].example(played[0])
    finding = Finding("players", "trained", FINE, headline, detail, sizes[0], who, example, 0.3)
    rows = [
        {"against": d.pair[1].name, "wins": s.value, "low": s.low, "high": s.high, "games": s.n}
        for d, s in zip(duels, sizes, strict=True)
    ]
    return player, Section([finding], {"players": rows})

"""`solve`: which method suits a game, or why none does."""

from ..engine.game import Game
from ..engine.match import Match
from ..engine.state import State
from ..support.errors import TabletopError, TooLargeError
from ..support.processes import check_jobs
from ..support.work import Progress
from .contest import ContestPlay, contest_in
from .distribution import TOLERANCE
from .equilibrium import equilibrium
from .open_games import best_play
from .solution import Solution
from .work import LIMIT, Solvable, check_limits, run, start_of, too_large


def solve(
    game: Solvable,
    *,
    limit: int = LIMIT,
    tolerance: float = TOLERANCE,
    score_range: tuple[float, float] | None = None,
    contest: bool = False,
    jobs: int | None = None,
    progress: Progress = None,
) -> Solution:
    """Best play of a game from its set-up, or of a match as it stands.

    With `contest`, it is the best play of the contest under way alone, with all cards face up.
    A large game with no secrets is shared among `jobs` processes, by default one for each core.
    """
    limits = check_limits(limit, tolerance, score_range)
    jobs = check_jobs(jobs)
    rules, start = start_of(game)
    if len(rules.sides) > 2:
        raise TabletopError(
            f"With {len(rules.sides)} sides there is no one best play, as two can gang up on a "
            "third. Solve it for two, or fix each player's bot and use tt.exact."
        )
    try:
        if contest:
            if not isinstance(game, Match):
                raise TabletopError("To solve a contest, give the match in which it is under way.")
            return ContestPlay(run(best_play(rules, contest_in(game), limits), progress))
        if not rules.secrets or (start and start.over):
            return run(best_play(rules, start, limits._replace(jobs=jobs)), progress)
        _check_secrets(rules, start)
        return run(equilibrium(rules, limits), progress)
    except TooLargeError as error:
        refusal = too_large(rules, error, limits)
    raise refusal  # out here, it keeps no hold on the positions


def _check_secrets(game: Game, start: State | None) -> None:
    if game.players > len(game.sides) or game.seats > 2:
        raise TabletopError(
            "Partners who keep secrets from each other cannot be solved. Put the cards face up, "
            "or fix each player's bot and use tt.exact."
        )
    if start is not None:
        raise TabletopError(
            "With secrets, best play depends on all that might have been dealt. Solve the game "
            "and ask for values(match), or give contest=True for a contest with its cards face up."
        )

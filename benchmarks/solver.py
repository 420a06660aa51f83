"""What solving costs: `python -m benchmarks.solver pig|steps|leduc|given-away`. Times are CPU."""

import resource
import subprocess
import sys
from statistics import fmean, stdev
from time import process_time

import tabletop as tt
from tabletop.engine.chance import Seeded
from tabletop.support.statistics import student
from tests.declared import by_hand
from tests.declared.small_games import Blackjack, CantStop, Yacht
from tests.solved_games import HOLD, ROLL, Leduc, Pig


def peak_megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def bare_transition(game):
    """The seconds to copy a position and apply a move, with a roll six times for each hold."""
    luck, states = Seeded(1), []
    while len(states) < 2000:
        match = game.start(len(states))
        while not match.over:
            states.append(match.state)
            match.play(ROLL if luck.pick(4) else HOLD)
    start = process_time()
    for state in states * 20:
        for move in (*[ROLL] * 6, HOLD):
            state.copy().apply(move, luck)
    return (process_time() - start) / (140 * len(states))


def one_pig(goal):
    import scipy.sparse.csgraph  # noqa: F401 - so that loading it is not counted as growth

    game = tt.load(Pig, goal=int(goal))
    bare, idle, start = bare_transition(game), peak_megabytes(), process_time()
    best = tt.solve(game, progress=False)
    took, peak = process_time() - start, peak_megabytes()
    bare = 7 * best.positions * (bare + bare_transition(game)) / 2
    print(best, f"{abs(best.value[0] - by_hand.pig(int(goal))):.0e} from its own solver")
    print(f"  {took:.1f} s, {took / bare:.2f} times its bare transitions; peak {peak:.0f} MB")
    each = 1e6 / best.positions
    print(f"  a position: {took * each:.0f} microseconds, {(peak - idle) * each:.0f} bytes")


def pig():
    for goal in ("47", "100"):
        subprocess.run([sys.executable, "-m", "benchmarks.solver", "one-pig", goal], check=True)


def steps():
    """Games with steps, or a key without the score, each beside a solver written for it."""
    for game, by_itself in (
        (CantStop, lambda: -by_hand.cant_stop()),
        (Blackjack, by_hand.blackjack),
        (Yacht, lambda: by_hand.yacht(4)),
    ):
        start = process_time()
        best = tt.solve(game, progress=False)
        took, apart = process_time() - start, abs(best.value[0] - by_itself())
        print(f"{best} {took:.1f} s, and {float(apart):.0e} from its own solver")


def leduc():
    import pyspiel

    start = process_time()
    print(tt.solve(Leduc), f"{process_time() - start:.2f} s, with loading SciPy")
    game = pyspiel.load_game("leduc_poker")
    solver, took, rounds = pyspiel.CFRPlusSolver(game), 0.0, 0
    while not rounds or pyspiel.exploitability(game, solver.average_policy()) > 0.001:
        start = process_time()
        for _ in range(10):
            solver.evaluate_and_update_policy()
        took, rounds = took + process_time() - start, rounds + 10
    print(f"OpenSpiel's CFR+: {took:.2f} s for {rounds} iterations, without measuring them")


def kick_off(field_players, seed):
    match, drafter = tt.load("soccer", field_players=field_players).start(seed), tt.bot("greedy", 1)
    while match.view()["phase"] == "draft":
        match.play(drafter.choose(match))
    return match


def given_away(drafts=60, games=4):
    """Each bot plays best play at soccer with two field players. Each move's loss is exact."""
    losses = {name: [] for name in ("random", "greedy", "search")}
    errors = {name: [] for name in losses}
    for seed in range(drafts):
        start = kick_off(2, seed)
        best = tt.solve(start, tolerance=1e-6, progress=False)
        for name in losses:
            lost = 0.0
            for number in range(games):
                state, luck = start.state.copy(), Seeded(100 * seed + number)
                player = tt.bot(name, number)
                while not state.over:
                    moves, mine = state.moves(), state.seat == number % 2
                    move = (player if mine else best.bot).decide(state, moves)
                    if mine:
                        values = best.values(state)
                        loss = float(max(values.values()) - values[move])
                        lost += loss
                        errors[name].append(loss > 0.001)
                    state.apply(move, luck)
            losses[name].append(100 * lost / games)
    for name, points in losses.items():
        margin = student(drafts) * stdev(points) / drafts**0.5
        print(
            f"{name}: {fmean(points):.1f} ± {margin:.1f} points a match;"
            f" {fmean(errors[name]):.0%} of {len(errors[name])} moves lose over 0.1"
        )


if __name__ == "__main__":
    globals()[sys.argv[1].replace("-", "_")](*sys.argv[2:])

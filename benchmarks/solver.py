"""What solving costs: `python -m benchmarks.solver pig|steps|leduc`.

Pig is timed by the clock, as it uses workers, and the others by the processor.
"""

import resource
import subprocess
import sys
from itertools import product
from time import perf_counter, process_time

import tabletop as tt
from tabletop.engine.chance import Seeded
from tests.declared import by_hand
from tests.declared.small_games import Blackjack, CantStop, Yacht
from tests.solved_games import HOLD, ROLL, Leduc, Pig


def peak_megabytes(whose=resource.RUSAGE_SELF):
    peak = resource.getrusage(whose).ru_maxrss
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


def one_pig(goal, jobs):
    import scipy.sparse.csgraph  # noqa: F401 - so that loading it is not counted as growth

    game = tt.load(Pig, goal=int(goal))
    bare, idle, start = bare_transition(game), peak_megabytes(), perf_counter()
    best = tt.solve(game, jobs=int(jobs), progress=False)
    took, peak = perf_counter() - start, peak_megabytes()
    bare = 7 * best.positions * (bare + bare_transition(game)) / 2
    print(best, f"{abs(best.value[0] - by_hand.pig(int(goal))):.0e} from its own solver")
    print(f"  jobs={jobs}: {took:.1f} s, {took / bare:.2f} times its bare transitions")
    print(f"  peak {peak:.0f} MB, and {peak_megabytes(resource.RUSAGE_CHILDREN):.0f} in a worker")
    each = 1e6 / best.positions
    print(f"  a position: {took * each:.0f} microseconds, {(peak - idle) * each:.0f} bytes")


def pig():
    for plan in product(("47", "100"), ("1", "2")):
        subprocess.run([sys.executable, "-m", "benchmarks.solver", "one-pig", *plan], check=True)


def steps():
    """Games with steps, or a key without the score, each beside a solver written for it."""
    for game, by_itself in (
        (CantStop, lambda: -by_hand.cant_stop()),
        (Blackjack, by_hand.blackjack),
        (Yacht, lambda: by_hand.yacht(4)),
    ):
        start = process_time()
        best = tt.solve(game, jobs=1, progress=False)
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


if __name__ == "__main__":
    globals()[sys.argv[1].replace("-", "_")](*sys.argv[2:])

"""Prints a digest of many games, to compare one build with another."""

import json
from hashlib import sha256

import tabletop as tt
from tabletop.playtest.conformance.checks import random_match


class Climb(tt.State):
    """A user's own game, in plain Python."""

    def setup(self, chance):
        self.heights = [0, 0]

    def moves(self):
        return [tt.Move("step"), tt.Move("leap")]

    def apply(self, move, chance):
        if move.kind == "step":
            self.heights[self.seat] += 1
        else:
            made = chance.roll(6, self.seat) > 3
            chance.announce("made" if made else "missed")
            self.heights[self.seat] += 3 * made
        if self.heights[self.seat] >= 9:
            self.finish([self.seat])
        self.seat = 1 - self.seat
        self.end_turn()

    def scores(self):
        return self.heights


class ClimbGame(tt.Game):
    name = "climb"
    results = {"leap": ("made", "missed")}  # noqa: RUF012

    def new_state(self):
        return Climb(self)


class Lowest(tt.Chance):
    """A user's own luck, as a test of their rules might have."""

    def pick(self, n, stream=""):
        return 0


def digest(game):
    seen = []
    for kind, n in (("random", 20), ("greedy", 3)):
        seen.append(tt.simulate(game, [kind] * len(game.sides), n, seed=1, jobs=1).game_rows())
    match = random_match(game, 1)
    seen += [match.dumps(), match.log(0), match.history_rows()]
    # Compiled code checks its types as it runs, so each kind of position must be met.
    for state in [step.state for step in match.steps[:-1]]:
        ratings = [*game.rate(state, state.moves()), *(game.estimate(state) or ())]
        seen.append([round(rating, 6) for rating in ratings])
    for at in range(0, len(match.steps) - 1, len(match.steps) // 3):
        past = match.rewound(at)
        seen += [past.view(past.to_move), [past.odds(move) for move in past.moves()]]
        seen.append(tt.bot("search", seed=1, budget=12).choose(past))
    return sha256(repr(seen).encode()).hexdigest()


if __name__ == "__main__":
    games = [tt.load(name, n) for name in tt.games() for n in tt.load(name).player_counts]
    found = {repr(game): digest(game) for game in [*games, tt.load(ClimbGame)]}
    found["checks"] = [tt.check_game(game, games=1) for game in (ClimbGame, "frontrunner")]
    for game in (ClimbGame, "soccer"):
        found[f"{game} on two cores"] = tt.simulate(game, n=8, seed=1, jobs=2).game_rows()
    found["own luck"] = tt.load("clutch").deal(Lowest()).view(0)
    found["report"] = str(tt.report("frontrunner", n=40, seed=1, jobs=1))
    print(json.dumps(found))

"""The checks that every game must pass, made under random play."""

import json
from collections import Counter
from collections.abc import Callable
from math import sqrt
from typing import Any

from ...bots.base import GreedyBot, RandomBot
from ...bots.playout import play_out
from ...engine.chance import Seeded, check_seed
from ...engine.declared.advice import is_own
from ...engine.declared.layout import layout_of
from ...engine.game import Game
from ...engine.log import Log
from ...engine.match import Match
from ...engine.odds import odds, settle
from ...engine.pieces import Move
from ...engine.state import State, sample, view_of
from ...games import load, loads
from ...support.errors import TabletopError, whole_number
from .futures import equal_keys_have_equal_futures
from .snapshots import differences, mutables, snapshot

MAX_MOVES = 20_000
SPOT_CHECKS = 25  # positions a game, for the checks that cost most
TRIALS = 300


def check_game(game: str | Game | type[Game], games: int = 3, seed: int = 0) -> list[str]:
    """Run every check on some random games. Returns their names, or raises at the first fault."""
    game = load(game)
    seed, games = check_seed(seed), whole_number("games", games, 1, 10_000)
    matches = [random_match(game, seed + number) for number in range(games)]
    for name, check in CHECKS.items():
        for match in matches:
            try:
                check(match)
            except TabletopError as error:
                where = f"{game.name}, seed {match.seed}"
                raise TabletopError(f"The check '{name}' fails for {where}: {error}") from None
    return list(CHECKS)


def random_match(game: Game, seed: int) -> Match:
    match, player = game.start(seed), RandomBot(seed)
    while not match.over and len(match.steps) < MAX_MOVES:
        require(match.moves(), "The game is not over, but there is no legal move.")
        require(
            all(isinstance(m, Move) for m in match.moves()), "`moves` must give tt.Move objects."
        )
        match.play(player.choose(match))
    return match


def require(holds: object, fault: str) -> None:
    if not holds:
        raise TabletopError(fault)


def spots(match: Match, count: int = SPOT_CHECKS) -> range:
    """Steps that have a decision after them, spread over the game."""
    last = len(match.steps) - 1
    stride = max(1, last // count) | 1
    return range(match.seed % stride, last, stride)


def ends(match: Match) -> None:
    require(match.over and not match.unfinished, "Random play did not reach an end.")
    require(len(match.scores) == match.game.seats, "There must be one score for each seat.")
    require(set(match.winners) <= set(range(match.game.seats)), "A winner is not a seat.")
    turns = [row["turn"] for row in match.history_rows() if row["seat"] == 0]
    require(turns == list(range(match.state.turns + 1)), "The history misses or repeats a turn.")


def moves_are_well_formed(match: Match) -> None:
    for step in match.steps[:-1]:
        moves = step.state.moves()
        require(0 <= step.state.seat < match.game.players, "The seat to move is not a player's.")
        require(len({m.key for m in moves}) == len(moves), f"Two of {moves} have the same key.")
        require(len({m.label for m in moves}) == len(moves), f"Two of {moves} read the same.")


def cards_are_conserved(match: Match) -> None:
    def pieces(state: State) -> Counter[str]:
        return Counter(map(str, [*state.all_cards(), *layout_of(state).tokens(state)]))

    start = pieces(match.steps[0].state)
    for step in match.steps:
        now = pieces(step.state)
        lost, made = (", ".join(one.elements()) or "nothing" for one in (start - now, now - start))
        advice = "One that leaves the game needs a zone too."
        require(now == start, f"After {step.move}: lost {lost}, made {made}. {advice}")


def copies_share_nothing(match: Match) -> None:
    for at in spots(match):
        state = match.steps[at].state
        other = state.copy()
        require(snapshot(other) == snapshot(state), f"A copy loses {differences(state, other)}.")
        owned = dict(mutables(state))
        shared = [path for key, path in mutables(other) if key in owned]
        require(not shared, f"A copy shares {shared}. Copy that too, or leave `copy` to tt.State.")


def a_seed_fixes_the_game(match: Match) -> None:
    """Also shows that a log and the copies that a match makes change nothing."""
    hint = "Take all luck from `chance`, and keep all that changes on the state."
    chance = Seeded(match.seed)
    state = match.game.deal(chance)
    for step in match.steps:
        if step.move:
            require(
                not state.over and step.move in state.moves(),
                f"{step.move} is not legal a second time. {hint}",
            )
            state.apply(step.move, chance)
    changed = differences(state, match.state)
    require(snapshot(state) == snapshot(match.state), f"{changed} differ. {hint}")


def saves_resume_to_the_same_future(match: Match) -> None:
    for at in spots(match, 3):
        resumed = loads(match.rewound(at).dumps(), match.game)
        for step in match.steps[at + 1 :]:
            resumed.play(step.move or "")
        require(resumed.dumps() == match.dumps(), f"A save after move {at} plays on differently.")
        require(snapshot(resumed.state) == snapshot(match.state), "The final states differ.")


def undo_restores_the_state(match: Match) -> None:
    for at in spots(match, 10):
        past = match.rewound(at)
        before = snapshot(past.state), past.log(None), past.history_rows()
        past.play(past.moves()[-1])
        past.undo()
        require(
            (snapshot(past.state), past.log(None), past.history_rows()) == before, "It differs."
        )
        past.play(match.steps[at + 1].move or "")
        require(snapshot(past.state) == snapshot(match.steps[at + 1].state), "The luck differs.")


def odds_agree_with_simulation(match: Match) -> None:
    tried: Counter[str] = Counter()
    for step in match.steps[:-1]:
        state = step.state
        for move in [None, *state.moves()]:
            names = state.contest() if move is None else state.results(move)
            kind = move.kind if move else "(contest)"
            if not names or tried[kind] >= 2:
                continue
            exact = odds(state, move)
            require(tuple(exact) == names, f"{move} announces {list(exact)}, not {names}.")
            require(sum(exact.values()) == 1, f"The odds of {move} do not sum to 1.")
            if max(exact.values()) == 1:
                tried[f"sure {kind}"] += 1
                tried[kind] += tried[f"sure {kind}"] % 100 == 0
                continue
            tried[kind] += 1
            chance = Seeded(match.seed)
            seen = Counter(settle(state.copy(), move, chance) for _ in range(TRIALS))
            for name, p in exact.items():
                slack = 4.5 * sqrt(TRIALS * p * (1 - p)) + (0 < p < 1)
                message = f"{move}: {name} came {seen[name]} times in {TRIALS}, at odds of {p}."
                require(abs(seen[name] - TRIALS * p) <= slack, message)


def known_to(state: State, seat: int) -> dict[str, Any]:
    known: dict[str, Any] = {
        "view": view_of(state, None if seat < 0 else seat),
        "history": state.rows(0),
        "stats": state.stats(),
        "forecast": odds(state, None),
    }
    if seat == state.seat:
        moves = state.moves()
        known["moves"] = [(move.key, move.label) for move in moves]
        known["odds"] = [odds(state, move) for move in moves]
        known["greedy judgement"] = state.game.rate(state, moves)
    return known


def secrets_stay_secret(match: Match) -> None:
    """Changing what a seat cannot see changes nothing that it is shown."""
    seats = range(match.game.players)
    secrets = reshuffled = False
    for at in spots(match):
        state = match.steps[at].state
        before = snapshot(state)
        for seat in {state.seat, at % (len(seats) + 1) - 1}:
            twin = sample(state, seat, Seeded(at))
            real, other = known_to(state, seat), known_to(twin, seat)
            leaks = [what for what in real if real[what] != other[what]]
            require(not leaks, f"After move {at}, seat {seat} learns a secret from its {leaks}.")
            require(json.loads(json.dumps(real["view"])) == real["view"], "A view is not JSON.")
            traces = differences(sample(twin, seat, Seeded(1)), sample(state, seat, Seeded(1)))
            require(not traces, f"A fresh deal keeps a trace of the old one, in {traces}.")
            kept = Counter(map(str, twin.all_cards())) == Counter(map(str, state.all_cards()))
            require(kept, "A fresh deal loses or makes cards.")
            reshuffled |= any(twin.view(s) != state.view(s) for s in seats)
            _logs_agree(state, twin, match.steps[at + 1].move, seat)
        secrets |= match.game.secrets and len(seats) > 1
        require(snapshot(state) == before, "Looking at a state changed it.")
    declared = not is_own(type(match.state), "redeal")  # which need not be in sight at all
    require(
        reshuffled or declared or not secrets, "A fresh deal never changes what another seat holds."
    )
    require(match.game.secrets or not reshuffled, "A seat has secrets, so set `secrets = True`.")


def _logs_agree(state: State, twin: State, move: Move | None, seat: int) -> None:
    """If one move leaves two states that `seat` cannot tell apart, it reads the same in both."""
    alike = [other for other in twin.moves() if move and other.kind == move.kind]
    if move is None or not alike:
        return
    after = []
    for start, played in ((state, move), (twin, move if move in alike else alike[0])):
        end = start.copy()
        end.log = log = Log()
        end.apply(played, Seeded(0))
        after.append((snapshot(sample(end, seat, Seeded(0))), log.read(seat)))
    (one, its_log), (other, other_log) = after
    require(one != other or its_log == other_log, f"Seat {seat} reads a secret: {its_log}")


def greedy_play_ends(match: Match) -> None:
    state, _ = play_out(match.game, [GreedyBot(0)] * len(match.game.sides), match.seed)
    require(not state.unfinished, "Greedy bots did not reach an end.")


CHECKS: dict[str, Callable[[Match], None]] = {
    "random play ends": ends,
    "greedy play ends": greedy_play_ends,
    "moves are well formed": moves_are_well_formed,
    "cards are conserved": cards_are_conserved,
    "a copy shares nothing": copies_share_nothing,
    "a seed fixes the game": a_seed_fixes_the_game,
    "a save resumes to the same future": saves_resume_to_the_same_future,
    "undo restores the state": undo_restores_the_state,
    "odds agree with simulation": odds_agree_with_simulation,
    "secrets stay secret": secrets_stay_secret,
    "equal keys have equal futures": equal_keys_have_equal_futures,
}

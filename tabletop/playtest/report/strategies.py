"""How much skill matters, and the game's strategies in a round robin."""

from collections.abc import Sequence
from itertools import combinations

from ...bots.base import Bot, GreedyBot
from ...bots.playout import play_out
from ...engine.game import Game
from ...words import percent
from ..intervals import Estimate, rate
from ..simulation.playing import Played, Recorder, first_seed
from .findings import FINE, NOTE, PROBLEM, Example, Finding, Section, as_rate, columns

CLEAR_SKILL = 0.6  # below this against random play, choices hardly matter


class Duel:
    """Two bots on alternate sides, swapped every game, so that 50% is even for any number.

    In a solo game they take turns to play it, and each scores its own wins and the other's losses.
    """

    def __init__(self, game: Game, one: Bot, other: Bot, seed: int) -> None:
        self.game = game
        self.pair = one, other
        self.seed = seed

    def line_up(self, swapped: int) -> tuple[Bot, ...]:
        return tuple(self.pair[(side + swapped) % 2] for side in range(len(self.game.sides)))

    def __call__(self, numbers: range) -> list[Played]:
        first, record, played = first_seed(self.seed), Recorder(self.game), []
        for number in numbers:
            state, decisions = play_out(self.game, self.line_up(number % 2), first + number)
            played.append(record(state, first + number, number % 2, decisions))
        return played

    def share(self, one: Played) -> float:
        """The first bot's. An unfinished game is split, so that stalling does not hide a loss."""
        mine, theirs = sum(one.shares[one.rotation :: 2]), sum(one.shares[1 - one.rotation :: 2])
        if len(one.shares) == 1:
            return 1 - theirs if one.rotation else mine
        return 0.5 + (mine - theirs) / 2

    def example(self, played: Sequence[Played], winner: int = 0) -> Example:
        won = (one for one in played if abs(self.share(one) - winner) > 0.5)
        one = next(won, played[0])
        return Example(self.game, self.line_up(one.rotation), one.seed, one.decisions)


def round_robin(game: Game, seed: int) -> list[Duel]:
    players = [GreedyBot(0, style) for style in ("", *game.styles)]
    pairs = enumerate(combinations(players, 2))
    return [Duel(game, one, other, first_seed(seed + at)) for at, (one, other) in pairs]


def skill(duels: Sequence[tuple[Duel, list[Played]]]) -> Section:
    findings, rows = [], []
    for duel, played in duels:
        if not played:
            continue
        better, worse = (one.name for one in duel.pair)
        size = rate([duel.share(one) for one in played])
        level = FINE
        if worse != "random":
            headline = "Looking ahead pays." if size.low > 0.5 else "No clear gain from search."
        elif size.high < CLEAR_SKILL:
            level, headline = NOTE, "Choices hardly matter: luck decides."
        elif size.low > 0.5:
            headline = f"Skill matters{' a great deal' * (size.low > 0.8)}."
        else:
            headline = "Too few games to tell whether skill matters."
        detail = f"{better.capitalize()} beats {worse} in {as_rate(size)} of games."
        who, example = f"{better} against {worse}", duel.example(played)
        findings.append(Finding("skill", better, level, headline, detail, size, who, example, 0.08))
        rows.append({"pairing": who, **columns(size, "wins")})
    return Section(findings, {"skill": rows} if rows else {})


def strategies(duels: Sequence[tuple[Duel, list[Played]]]) -> Section:
    if not duels or not all(played for _, played in duels):
        return Section([], {})
    shares: dict[str, dict[str, list[float]]] = {}
    examples: dict[tuple[str, str], Example] = {}
    for duel, played in duels:
        for at in (0, 1):
            one, other = _name(duel.pair[at]), _name(duel.pair[1 - at])
            shares.setdefault(one, {})[other] = [abs(at - duel.share(game)) for game in played]
            examples[one, other] = duel.example(played, at)
    count = len(shares)
    tests = count if count > 2 else 1
    overall = {
        one: rate([share for games in against.values() for share in games], tests)
        for one, against in shares.items()
    }
    ranked = sorted(overall, key=lambda name: -overall[name].value)
    pairings = {
        (one, other): rate(shares[one][other], tests) for one in ranked for other in shares[one]
    }
    who = f"greedy's {count} strategies in a round robin"
    findings = [_best(ranked, overall, pairings, who, examples[ranked[0], ranked[1]])]
    worst, size = ranked[-1], overall[ranked[-1]]
    if size.high < 1 / 3 and count > 2:
        headline = f"The {worst} strategy is not worth playing."
        detail = f"It wins {as_rate(size)} against the others."
        example = examples[ranked[0], worst]
        findings.append(Finding("weak-strategy", worst, NOTE, headline, detail, size, who, example))
    tables = {
        "strategies": [{"strategy": name, **columns(overall[name], "wins")} for name in ranked],
        "pairings": [
            {"strategy": one, "against": other, **columns(size, "wins")}
            for (one, other), size in pairings.items()
        ],
    }
    return Section(findings, tables)


USUAL = "all-round"  # greedy with no style


def _name(bot: Bot) -> str:
    return bot.name.partition(":")[2] or USUAL


def _best(
    ranked: list[str],
    overall: dict[str, Estimate],
    pairings: dict[tuple[str, str], Estimate],
    who: str,
    example: Example,
) -> Finding:
    best, size = ranked[0], overall[ranked[0]]
    closest = min(ranked[1:], key=lambda other: pairings[best, other].value)
    against = pairings[best, closest]
    kind, level, headline = "strategies", FINE, "No strategy clearly beats all the others."
    if all(pairings[best, other].low > 0.5 for other in ranked[1:]):
        headline = "All-round play beats every one-track strategy."
        if best != USUAL:
            kind, level = "dominant-strategy", PROBLEM if against.value >= 0.6 else NOTE
            headline = f"The {best} strategy beats every other."
    detail = (
        f"The best, {best}, wins {as_rate(size)} against the others, and "
        f"{percent(against.value)} against its hardest rival, {closest}."
    )
    return Finding(kind, best, level, headline, detail, size, who, example, against.value - 0.43)

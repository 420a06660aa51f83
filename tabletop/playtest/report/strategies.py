"""How much skill matters, and the game's strategies in a round robin."""

from collections.abc import Sequence
from itertools import combinations

from ...bots.base import Bot, GreedyBot
from ...bots.playout import play_out
from ...bots.unrated import survey
from ...engine.game import Game
from ...engine.objective import Objective
from ...support.statistics import Estimate, rate
from ...support.words import as_rate
from ..simulation.failures import each_game
from ..simulation.played import Played
from ..simulation.playing import Recorder, first_seed
from .findings import FINE, NOTE, PROBLEM, Example, Finding, Section, columns
from .verdicts import weigh

CLEAR_SKILL = 0.6  # below this against random play, choices hardly matter
DOMINANT = 0.6  # against its hardest rival, at which a strategy is a problem
HOPELESS = 1 / 3


class Duel:
    """Two bots on alternate sides. They swap and play the same seed again, so luck cancels out.

    Where there is one side they take turns at it, and each scores its wins and the other's losses.
    """

    def __init__(self, game: Game, one: Bot, other: Bot, seed: int) -> None:
        self.game = game
        self.pair = one, other
        self.seed = seed

    def line_up(self, swapped: int) -> tuple[Bot, ...]:
        return tuple(self.pair[(side + swapped) % 2] for side in range(len(self.game.sides)))

    def __call__(self, numbers: range) -> list[Played]:
        first, record = first_seed(self.seed), Recorder(self.game)

        def play(number: int) -> Played:
            state, decisions = play_out(self.game, self.line_up(number % 2), first + number // 2)
            return record(state, first + number // 2, number % 2, decisions)

        return each_game(play, numbers, lambda number: first + number // 2, self.pair)

    def share(self, one: Played) -> float:
        """The first bot's. An unfinished game is split, so that stalling does not hide a loss."""
        mine, theirs = sum(one.shares[one.rotation :: 2]), sum(one.shares[1 - one.rotation :: 2])
        if len(one.shares) == 1:
            return 1 - theirs if one.rotation else mine
        return 0.5 + (mine - theirs) / 2

    def shares(self, played: Sequence[Played], stakes: Objective) -> list[float]:
        """By score, each pair of games gives one: a half, and the first bot's lead to scale."""
        if not stakes.by_score:
            return [self.share(one) for one in played]
        sides = range(len(self.game.sides))
        leads = [
            sum(
                (-1) ** (side + one.rotation) * self.game.played_for.payoff(one, side)
                for side in sides
            )
            for one in played
        ]
        pairs = zip(leads[::2], leads[1::2], strict=False)
        return [0.5 + (one + other) / len(sides) / (2 * stakes.whole) for one, other in pairs]

    def example(self, played: Sequence[Played], winner: int = 0) -> Example:
        won = (one for one in played if abs(self.share(one) - winner) > 0.5)
        one = next(won, played[0])
        return Example(self.game, self.line_up(one.rotation), one.seed, one.decisions)


def round_robin(game: Game, seed: int) -> list[Duel]:
    players = [GreedyBot(0, style) for style in ("", *game.styles)]
    pairs = enumerate(combinations(players, 2))
    return [Duel(game, one, other, first_seed(seed + at)) for at, (one, other) in pairs]


def standing(shares: Sequence[float], stakes: Objective, tests: int = 1) -> Estimate:
    if not stakes.by_score:
        return rate(shares, tests)
    lead = stakes.mean_change([(share - 0.5) * 2 * stakes.whole for share in shares], tests)
    value, low, high = (0.5 + number / (2 * stakes.whole) for number in lead[:3])
    return Estimate(value, low, high, 2 * lead.n)


def fares(size: Estimate, stakes: Objective, against: str) -> str:
    if len(stakes.game.sides) > 1 and not stakes.by_score:
        return f"wins {as_rate(size)} against {against}"
    value, low, high = ((share - 0.5) * 2 * stakes.whole for share in size[:3])
    lead = stakes.words(Estimate(value, low, high, size.n))
    return f"changes the {stakes.mean_name} by {lead}, compared with {against}"


def skill(duels: Sequence[tuple[Duel, list[Played]]], stakes: Objective) -> Section:
    """Of the players who met random play, only the strongest has a finding."""
    findings, rows = [], []
    duels = [(duel, played) for duel, played in duels if len(played) > 1]
    sizes = {duel: standing(duel.shares(played, stakes), stakes) for duel, played in duels}
    lowest_rung = [duel for duel in sizes if duel.pair[1].name == "random"]
    for duel, played in duels:
        better, worse = (one.name for one in duel.pair)
        size, level = sizes[duel], FINE
        rows.append({"pairing": f"{better} against {worse}", **columns(size, "wins")})
        if duel in lowest_rung and duel is not max(lowest_rung, key=lambda d: sizes[d].value):
            continue
        pays = weigh(size, 0.5, True, 0.01).past
        if worse != "random":
            headline = "Looking ahead pays." if pays else "No clear gain from search."
        elif not pays and not survey(duel.game).choices:
            level, headline = NOTE, "There are no choices: luck decides."
        elif size.high < CLEAR_SKILL and (
            any(sizes[one].high < 0.5 for one in lowest_rung) or not survey(duel.game).has_luck
        ):
            level, headline = NOTE, "These bots are too weak to judge the game or its cards."
        elif size.high < CLEAR_SKILL:
            level, headline = NOTE, "Choices hardly matter: luck decides."
        elif pays:
            headline = f"Skill matters{' a great deal' * (size.low > 0.8)}."
        else:
            headline = "Too few games to tell whether skill matters."
        detail = f"{better.capitalize()} {fares(size, stakes, worse)}."
        who, example = f"{better} against {worse}", duel.example(played)
        findings.append(Finding("skill", better, level, headline, detail, size, who, example, 0.08))
    return Section(findings, {"skill": rows} if rows and not stakes.by_score else {})


def strategies(duels: Sequence[tuple[Duel, list[Played]]], stakes: Objective) -> Section:
    if not duels or not all(len(played) > 1 for _, played in duels):
        return Section([], {})
    shares: dict[str, dict[str, list[float]]] = {}
    examples: dict[tuple[str, str], Example] = {}
    for duel, played in duels:
        first = duel.shares(played, stakes)
        for at in (0, 1):
            one, other = style_name(duel.pair[at]), style_name(duel.pair[1 - at])
            shares.setdefault(one, {})[other] = [1 - share if at else share for share in first]
            examples[one, other] = duel.example(played, at)
    count = len(shares)
    tests = count if count > 2 else 1
    overall = {
        one: standing([share for games in against.values() for share in games], stakes, tests)
        for one, against in shares.items()
    }
    ranked = sorted(overall, key=lambda name: -overall[name].value)
    pairings = {
        (one, other): standing(shares[one][other], stakes, tests)
        for one in ranked
        for other in shares[one]
    }
    who = f"greedy's {count} strategies in a round robin"
    findings = [_best(ranked, overall, pairings, who, examples[ranked[0], ranked[1]], stakes)]
    worst, size = ranked[-1], overall[ranked[-1]]
    if size.high < HOPELESS and count > 2:
        headline = f"The {worst} strategy is not worth playing."
        detail = f"It {fares(size, stakes, 'the others')}."
        example = examples[ranked[0], worst]
        findings.append(Finding("weak-strategy", worst, NOTE, headline, detail, size, who, example))
    tables = {
        "strategies": [{"strategy": name, **columns(overall[name], "wins")} for name in ranked],
        "pairings": [
            {"strategy": one, "against": other, **columns(size, "wins")}
            for (one, other), size in pairings.items()
        ],
    }
    return Section(findings, {} if stakes.by_score else tables)


USUAL = "all-round"  # greedy with no style


def style_name(bot: Bot) -> str:
    return bot.name.partition(":")[2] or USUAL


def _best(
    ranked: list[str],
    overall: dict[str, Estimate],
    pairings: dict[tuple[str, str], Estimate],
    who: str,
    example: Example,
    stakes: Objective,
) -> Finding:
    best, size = ranked[0], overall[ranked[0]]
    closest = min(ranked[1:], key=lambda other: pairings[best, other].value)
    against = pairings[best, closest]
    kind, level, headline = "strategies", FINE, "No strategy clearly beats all the others."
    more, beats_all = 0, all(pairings[best, other].low > 0.5 for other in ranked[1:])
    if best == USUAL and beats_all:
        headline = "All-round play beats every one-track strategy."
    elif best != USUAL and (beats_all or (against.value > DOMINANT and size.low > 0.5)):
        tests, pairs = len(ranked) if len(ranked) > 2 else 1, len(pairings) // 2
        past, more = weigh(against, DOMINANT, True, 0.025, tests, pairs * against.n)
        kind, level = "dominant-strategy", PROBLEM if past else NOTE
        headline = f"The {best} strategy {'beats' if beats_all else 'may beat'} every other."
    detail = (
        f"The best, {best}, {fares(size, stakes, 'the others')}. "
        f"It {fares(against, stakes, f'its hardest rival, {closest}')}."
    )
    weight = against.value - 0.43
    return Finding(kind, best, level, headline, detail, size, who, example, weight, "", more)

"""The thorough report's recheck of card findings with search, as greedy may misjudge a card."""

from collections.abc import Sequence
from typing import Any

from ...bots.base import Bot, GreedyBot
from ...bots.search import Search, SearchBot
from ...engine.chance import derive
from ...engine.game import Game
from ...engine.objective import Objective
from ...engine.pieces import Move
from ...engine.state import State
from ...support.statistics import gap
from ...support.words import as_rate
from ..simulation.running import Run, Work
from ..simulation.tracing import NOT_A_USE, Trace, Tracer
from .ablation import Rerun, Reruns
from .card_use import DEAD, card_use
from .findings import NOTE, Finding
from .inquiry import RERUN_COST, Inquiry
from .sizing import SIMULATION_COST

BUDGET = 32  # for a bot that searches at every decision
WEIGHING = 64  # for one that searches at a few
WEIGHINGS = 5  # by one side in one game, at a guess
FEWEST_GAMES = 30
SURELY_DEAD = 0.10

AGREES, DEPENDS, UNSURE = "agrees", "depends on the player", "cannot tell"


class Curious(Bot):
    """Plays as greedy does, but weighs one card by search, and uses it where it is clearly best.

    A plain search would not do: it tries only the moves that greedy rates highest.
    """

    def __init__(self, seed: int, card: str) -> None:
        super().__init__(f"search:{WEIGHING}", seed)
        self.card = card
        self.greedy = GreedyBot(seed)
        self.offers = 0

    def decide(self, state: State, moves: list[Move]) -> Move:
        usual = self.greedy.decide(state, moves)
        uses = [m for m in moves if str(m.card) == self.card and m.kind not in NOT_A_USE]
        if not uses or usual in uses:
            return usual
        self.offers += 1
        if self.offers & (self.offers - 1):  # a card can be on offer all game: the 1st, 2nd, 4th...
            return usual
        use = self.greedy.decide(state, uses)
        seed = derive(self.seed, str(self.offers))
        search = Search(state, [usual, use], WEIGHING, seed, also=use)
        while search.step():
            pass
        best, other = search.ranking()
        return use if best.move == use and other.behind > other.behind_margin else usual

    def reseeded(self, seed: int) -> Bot:
        return Curious(seed, self.card)

    def __reduce__(self) -> tuple[Any, ...]:
        return Curious, (self.seed, self.card)


def recheck(
    inquiry: Inquiry,
    findings: Sequence[Finding],
    seed: int,
    run: Run,
    work: float,
    decisions: float,
) -> int:
    """Adds search's view to each finding, for `work` decisions. Returns the games played."""
    dead = [one for one in findings if one.kind == "dead-card"]
    swinging = [one for one in findings if one.kind in ("strong-card", "weak-card")]
    game = inquiry.sample.game
    sides, seed = len(game.sides), derive(seed, "search")
    share = work / max(1, bool(dead) + bool(swinging))
    cost = decisions + sides * WEIGHINGS * WEIGHING * SIMULATION_COST
    each = max(FEWEST_GAMES, min(300, int(share / cost / max(1, len(dead)))))
    works: list[tuple[Work[Any], int]] = [
        (Tracer(game, [Curious(0, one.subject)] * sides, seed), each) for one in dead
    ]
    if swinging:
        cost = decisions * BUDGET * SIMULATION_COST * (1 + RERUN_COST * len(swinging) / 2)
        n = max(FEWEST_GAMES, int(share / cost))
        tracer = Tracer(game, [SearchBot(0, BUDGET)] * sides, seed)
        works.append((Reruns(tracer, {one.subject: n for one in swinging}, inquiry.held), n))
    results = run.play_all(works, counts_as=int(work / decisions))
    for finding, watched in zip(dead, results, strict=False):
        _dead(game, finding, watched, len(dead))
    for finding in swinging:
        _swinging(finding, results[-1], len(swinging), inquiry.stakes)
    return sum(map(len, results))


def _dead(game: Game, finding: Finding, watched: list[Trace], tests: int) -> None:
    card = card_use(game, watched).get(finding.subject)
    if card is None:
        return
    size = card.taken(tests) if card.seen else card.appears(tests)
    verdict = DEPENDS if size.low > DEAD else AGREES if size.value < SURELY_DEAD else UNSURE
    _tell(finding, verdict, f"search:{WEIGHING}", f"it was used by {as_rate(size)}")


def _swinging(finding: Finding, reruns: list[Rerun], tests: int, stakes: Objective) -> None:
    name = finding.subject
    size = stakes.mean_change([one.worth[name] for one in reruns if name in one.worth], tests)
    if not size.n:
        return
    sign, apart = 1 if finding.size.value > 0 else -1, gap(finding.size, size)
    if min(sign * size.low, sign * size.high) > 0:
        verdict = AGREES
    else:
        verdict = UNSURE if apart.low <= 0 <= apart.high else DEPENDS
    _tell(finding, verdict, f"search:{BUDGET}", f"it was worth {stakes.words(size)}")


def _tell(finding: Finding, verdict: str, bot: str, fact: str) -> None:
    finding.recheck = verdict
    finding.bots += f", rechecked with {bot}"
    opening = {
        AGREES: "Search agrees:",
        DEPENDS: "The answer depends on the player: with search,",
        UNSURE: "Search played too few games to tell:",
    }
    finding.detail += f" {opening[verdict]} {fact}."
    if verdict == DEPENDS:
        finding.level, finding.more_games = NOTE, 0
        finding.headline = f"{finding.subject} looks {finding.kind[:-5]} only to greedy."

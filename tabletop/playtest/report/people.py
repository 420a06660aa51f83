"""Sets people's games beside the bots': length, seats, cards and choices.

Each game counts once, however many moves it has, and a difference is claimed only beyond an
interval that allows for all the cards, or all the kinds of move, that were looked at.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import sqrt
from statistics import fmean

from ...bots.base import Bot, GreedyBot
from ...bots.search import SearchBot
from ...engine.chance import Seeded
from ...engine.log import Log
from ...engine.pieces import Row, Rows
from ...engine.state import shares
from ...support.statistics import Z95, Estimate, deviation, gap, mean, rate, student, swing
from ...support.words import as_points, as_rate, counted, listed, percent
from ..simulation.playing import side_of
from ..simulation.tracing import Trace, Tracer
from .balance import side_names
from .card_use import card_use
from .findings import FINE, NOTE, Example, Finding, Sample, Section
from .real_games import RealGame, RealGames

MOST_CHOICES = 6000  # that the bot is asked about, spread over the games
MOST_NAMED = 8


def people(real: RealGames, tracer: Tracer, watched: Sequence[Trace]) -> Section:
    sample = Sample(tracer.game, tracer.bots, [one.played for one in watched])
    if not real.games or len(sample.finished) < 2:
        return Section([], {}, real.notes)
    beside = _Beside(real.games, tracer, sample)
    beside.length()
    beside.seats()
    beside.cards(watched)
    beside.choices()
    return Section(beside.findings, {"people": beside.rows}, real.notes)


def _range(size: Estimate, is_rate: bool) -> str:
    value, low, high = (percent(x) if is_rate else f"{x:,.1f}" for x in size[:3])
    return f"{value} ({low} to {high})"


def people_table(rows: Rows) -> Rows:
    """The table `people`, in words."""

    def cell(row: Row, whose: str) -> str:
        if row[whose] is None:
            return ""
        size = Estimate(row[whose], row[f"{whose}_low"], row[f"{whose}_high"], 0)
        return _range(size, row["is_rate"])

    return [
        {"Measure": row["measure"], "People": cell(row, "people"), "Their games": row["games"]}
        | {"Bots": cell(row, "bots"), "Differs": "yes" * row["differs"]}
        for row in rows
    ]


class _Beside:
    def __init__(self, games: list[RealGame], tracer: Tracer, sample: Sample) -> None:
        self.games, self.tracer, self.sample, self.game = games, tracer, sample, tracer.game
        self.findings: list[Finding] = []
        self.rows: Rows = []

    def _row(
        self,
        name: str,
        theirs: Estimate,
        bots: Estimate | None,
        differs: bool,
        is_rate: bool = True,
    ) -> None:
        row = {"measure": name, "is_rate": is_rate, "games": theirs.n, "differs": differs}
        for whose, size in (("people", theirs), ("bots", bots)):
            keys = whose, f"{whose}_low", f"{whose}_high"
            row |= dict(zip(keys, size[:3] if size else [None] * 3, strict=True))
        self.rows.append(row)

    def _find(
        self,
        kind: str,
        subject: str,
        differs: bool,
        words: tuple[str, str],
        size: Estimate,
        shown: RealGame | None = None,
    ) -> None:
        match = (shown or self.games[0]).match
        example = Example(match.game, (), match.seed, match.moves_made)
        about = f"people-{kind}", subject, NOTE if differs else FINE
        self.findings.append(
            Finding(*about, *words, size, self.sample.who, example, 0.4, real=match)
        )

    def length(self) -> None:
        turns = [one.match.state.turns for one in self.games]
        usual = [one.stats["turns"] for one in self.sample.finished]
        count, middle, bots = len(turns), fmean(turns), mean(usual)
        # A few games that happen to be alike prove nothing, so they vary at least as the bots' do.
        half = max(Z95 * deviation(usual), student(count) * deviation(turns))
        half /= sqrt(count)
        size = Estimate(middle, max(0.0, middle - half), middle + half, count)
        difference = gap(size, bots)
        differs = not difference.low <= 0 <= difference.high
        headline = "People's games are not clearly longer or shorter than the bots'."
        if differs:
            headline = f"People's games are {'longer' if middle > bots.value else 'shorter'}."
        detail = (
            f"In {counted(count, 'real game')}, the mean is {middle:,.1f} turns (95% interval "
            f"{size.low:,.1f} to {size.high:,.1f}), and the bots' is {bots.value:,.1f}."
        )
        self._row("Turns", size, bots, differs, False)
        self._find("length", "people's turns", differs, (headline, detail), size)

    def seats(self) -> None:
        """Only games with no bot say anything about a seat."""
        game, sides = self.game, len(self.game.sides)
        unaided = [one for one in self.games if not one.stood_in]
        alone = [one for one in unaided if len(one.people) == game.players]
        mixed = [one for one in unaided if len(one.people) < game.players]
        tests, sizes = sides if sides > 2 else 1, []
        for side, name in enumerate(side_names(self.sample) if alone else ()):
            size = rate([shares(one.match.state)[side] for one in alone], tests)
            bots = rate([one.shares[side] for one in self.sample.finished], tests)
            difference = gap(size, bots)
            differs = not difference.low <= 0 <= difference.high
            self._row(f"{name} wins", size, bots, differs)
            sizes.append((differs, round(abs(difference.value), 9), -side, name, size, bots))
        if sizes:
            differs, _, _, name, size, bots = max(sizes)
            headline = f"{name} does not clearly win more or less often"
            if differs:
                headline = f"{name} wins {'more' if size.value > bots.value else 'less'} often"
            detail = (
                f"In {counted(size.n, 'game')} with no bot, it wins {as_rate(size)}, and among "
                f"bots {percent(bots.value)}."
            )
            words = f"{headline} among people.", detail
            self._find("seats", "people's seats", differs, words, size, alone[0])
        if mixed:
            size = rate(
                [sum(shares(one.match.state)[s] for s in self._sides(one)) for one in mixed]
            )
            headline = f"People played {counted(size.n, 'game')} with bots at the table."
            words = headline, f"They win {as_rate(size)}. These games say nothing about the seats."
            self._row("People's wins with bots at the table", size, None, False)
            self._find("wins", "people's wins", False, words, size, mixed[0])

    def _sides(self, real: RealGame) -> set[int]:
        return {side_of(self.game, seat) for seat in real.people}

    def _uses(self, real: RealGame) -> dict[str, float]:
        """For each card that people could use, the share of their sides that did."""
        log, steps = Log(), real.match.steps
        if self.tracer.source == "log":
            notes = real.match.card_notes()
            log.cards = [note[1:] for note in notes if note[0] not in real.stood_in]
        for at, (before, step) in enumerate(pairwise(steps), 1):
            if at not in real.stood_in:
                self.tracer.infer(
                    log, before.state.seat, before.state.moves(), step.move, Seeded(0)
                )
        seen, used = dict[str, set[int]](), dict[str, set[int]]()
        for what, seat, name in log.cards:
            if seat in real.people:
                seen.setdefault(name, set()).add(side_of(self.game, seat))
                if what == "used":
                    used.setdefault(name, set()).add(side_of(self.game, seat))
        return {name: len(used.get(name, ())) / len(sides) for name, sides in seen.items()}

    def cards(self, watched: Sequence[Trace]) -> None:
        uses, usual = [self._uses(one) for one in self.games], card_use(self.game, watched)
        names = sorted({name for one in uses for name in one})
        if not names:
            return
        ignored: list[tuple[int, str]] = []
        for name in names:
            taken = [one[name] for one in uses if name in one]
            card = usual.get(name)
            bots = card.taken() if card and card.seen else None
            difference = card and bots and gap(rate(taken, len(names)), card.taken(len(names)))
            differs = bool(difference and not difference.low <= 0 <= difference.high)
            size = rate(taken)
            self._row(f"{name} is used, when it can be", size, bots, differs)
            ignored += [(-size.n, name)] * (not any(taken))
            if differs and bots:
                headline = f"People use {name} {'more' if size.value > bots.value else 'less'}."
                detail = (
                    f"In the {counted(size.n, 'game')} where they could, they used it "
                    f"{as_rate(size)} of the time, and bots {percent(bots.value)}."
                )
                shown = next(g for g, one in zip(self.games, uses, strict=True) if name in one)
                self._find("use", name, True, (headline, detail), size, shown)
        used = len(names) - len(ignored)
        passed = [f"{name} ({counted(-games, 'game')})" for games, name in sorted(ignored)]
        passed = passed[:MOST_NAMED] + [f"{len(passed) - MOST_NAMED} more"] * (
            len(passed) > MOST_NAMED
        )
        detail = "None was ignored."
        if passed:
            most = -min(ignored)[0]
            detail = (
                f"They had the chance, and never used {listed(passed)}. After "
                f"{counted(most, 'game')}, the true rate of use may still be as high as "
                f"{percent(rate([0.0] * most).high)}."
            )
        share = used / len(names)
        size = Estimate(share, share, share, len(self.games))  # a count, and no estimate
        headline = f"People used {used} of the {counted(len(names), 'card')} that they met."
        self._find("cards", "people's cards", False, (headline, detail), size)

    def choices(self) -> None:
        """What the bot would have done in each position where a person had a choice."""
        first = self.tracer.bots[0]
        player: Bot = GreedyBot(0) if isinstance(first, SearchBot) else first.reseeded(0)
        agreed: list[float] = []
        kinds: dict[str, list[tuple[float, float]]] = {}
        for real in self.games:
            steps = real.match.steps
            asked = [
                (before.state, step.move)
                for at, (before, step) in enumerate(pairwise(steps), 1)
                if at not in real.stood_in
                and step.move
                and step.seat in real.people
                and len(before.state.moves()) > 1
            ]
            asked = asked[:: len(asked) * len(self.games) // MOST_CHOICES + 1]
            offered, made, would, same = Counter[str](), Counter[str](), Counter[str](), 0
            for state, move in asked:
                moves = state.moves()
                other = player.decide(state, moves)
                same += other == move
                if len(among := {one.kind for one in moves}) > 1:
                    offered.update(among)
                    made[move.kind] += 1
                    would[other.kind] += 1
            agreed += [same / len(asked)] if asked else []
            for kind, times in offered.items():
                kinds.setdefault(kind, []).append((made[kind] / times, would[kind] / times))
        if not agreed:
            return
        for kind, pairs in sorted(kinds.items()):
            theirs, bots = (rate(side) for side in zip(*pairs, strict=True))
            size = swing([one - other for one, other in pairs], len(kinds))
            differs = not size.low <= 0 <= size.high
            self._row(f"“{kind}” is chosen, when it can be", theirs, bots, differs)
            if differs:
                headline = f"People choose “{kind}” {'more' if size.value > 0 else 'less'} often."
                detail = (
                    f"They did so {percent(theirs.value)} of the times that they could. In the "
                    f"same positions the bot would {percent(bots.value)}: {as_points(size)}."
                )
                self._find("moves", f"move {kind}", True, (headline, detail), size)
        size = rate(agreed)
        headline = f"People made the bot's move about {percent(size.value)} of the time."
        detail = f"Over {counted(size.n, 'game')}, that is {as_rate(size)}."
        self._row("The bot's move is made", size, None, False)
        self._find("choices", "people's choices", False, (headline, detail), size)

"""What an experiment found, as data, so that the last of each kind outlasts a reload."""

from dataclasses import asdict, dataclass, field, replace

from tabletop.cards.writing import sheet_bytes
from tabletop.engine.pieces import Row
from tabletop.support.charts import ChartSpec

from ..findings.view import chart_grid
from ..kit import blocks as b
from ..kit.frames import Block, Blocks, Download
from ..sheets.memory import Memory

FORMAT = 1
KEPT = "outcome/"


@dataclass
class Outcome:
    headline: str
    lines: list[tuple[str, str]]  # words, and their tone
    figures: list[tuple[str, str, str]] = field(default_factory=list)
    table: list[Row] = field(default_factory=list)
    charts: list[ChartSpec] = field(default_factory=list)
    download: tuple[str, str, list[Row]] | None = None  # a label, a file's name and its rows
    version: str = ""  # one that the experiment proposes


class LastOutcome:
    def __init__(self, memory: Memory, name: str) -> None:
        self.memory, self.name = memory, KEPT + name
        self._outcome: Outcome | None = None
        self.is_new = False  # whether this page made it

    def keep(self, outcome: Outcome) -> None:
        self._outcome, self.is_new = outcome, True
        charts = [replace(one, table=one.numbers()) for one in outcome.charts]
        kept = asdict(replace(outcome, charts=charts))
        self.memory.put(self.name, {"format": FORMAT, "outcome": kept})

    def hide(self) -> None:
        self._outcome, self.is_new = None, True

    def get(self) -> Outcome | None:
        if self._outcome is None and not self.is_new:
            match self.memory.get(self.name):
                case {"format": int(version), "outcome": dict(kept)} if version <= FORMAT:
                    charts = [ChartSpec(**one) for one in kept["charts"]]
                    self._outcome = replace(Outcome(**kept), charts=charts)
        return self._outcome

    def blocks(self, *tools: Block | None) -> Blocks:
        found = self.get()
        if found is None:
            return []
        if found.download:
            label, name, rows = found.download
            tools = (*tools, b.button(label, lambda: Download(name, sheet_bytes(rows, "csv"))))
        return [
            b.heading(found.headline, 2),
            None if self.is_new else b.text("This is from an earlier visit.", "note"),
            *[b.text(words, tone) for words, tone in found.lines],
            b.row(*[b.figure(*one) for one in found.figures]) if found.figures else None,
            b.stack(b.table(found.table, "Every measure"), boxed=True) if found.table else None,
            chart_grid(found.charts) if found.charts else None,
            b.row(*tools),
        ]

"""The part of a notebook that a dashboard runs only once its page is up, and is asked to.

The Voila template hands over the cell tagged `essay` and all after it. They come from the notebook
on the server, and never from the browser, which can only ask for the next to be run.
"""

import json
import re
from collections.abc import Generator
from typing import Any

import ipywidgets

from tabletop.support.markup import markdown
from tabletop.support.work import Job

from .kit import blocks as b
from .kit.frames import Blocks
from .kit.page import Page

SECTION = re.compile(r"^## (.+\?)$", re.MULTILINE)
HEADING = re.compile(r"^#+ (.+)$", re.MULTILINE)


def _prose(source: str) -> Any:
    html = markdown(source, from_notebook=True)
    return ipywidgets.HTML(html).add_class("jp-RenderedMarkdown")


def _code(source: str) -> Any:
    from pygments import highlight
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import PythonLexer

    return ipywidgets.HTML(highlight(source, PythonLexer(), HtmlFormatter())).add_class("tt-code")


class Opener(Page):
    """Offers the essay, and then runs it a cell at a time, so that the table goes on answering."""

    patience = 300_000  # one cell may take a while

    def __init__(self, cells: list[list[str]], body: Any, unfolded: bool) -> None:
        super().__init__()
        self.cells, self.body, self.done = cells, body, 0
        self.job: Job[None] | None = None
        self.failed = False
        if unfolded:
            self.begin()
        self.draw()

    def begin(self) -> None:
        self.job = Job(self._run())

    def _run(self) -> Generator[float, None, None]:
        from IPython.core.getipython import get_ipython

        shell: Any = get_ipython()
        while self.done < len(self.cells) and not self.failed:
            kind, source = self.cells[self.done]
            self.done += 1
            if kind == "markdown":
                self.body.children += (_prose(source),)
            elif kind == "code":
                output = ipywidgets.Output()
                self.body.children += (_code(source), output)
                with output:
                    self.failed = not shell.run_cell(source).success
                yield self.done / len(self.cells)

    def blocks(self) -> Blocks:
        if self.failed:
            return [b.text("The essay stops here, as that cell failed.", "bad")]
        if self.job and self.job.running:
            return [b.progress(self.job, "Working out the essay")]
        if self.done == len(self.cells):
            return []
        if self.done:
            return [b.button("Go on with the essay", self.begin)]
        prose = "\n".join(source for kind, source in self.cells if kind == "markdown")
        title = HEADING.search(prose)
        invitation = b.stack(
            b.heading(title[1] if title else "The essay", 2),
            b.text(" ".join(SECTION.findall(prose))),
            b.button("Open the essay", self.begin, primary=True),
            boxed=True,
        )
        return [invitation]


def essay(cells: str, unfolded: bool = False) -> Any:
    """`cells` is JSON: each cell's type and source."""
    body = ipywidgets.VBox()
    opener = Opener(json.loads(cells), body, unfolded)
    return ipywidgets.VBox([body, opener]).add_class("tt-essay")

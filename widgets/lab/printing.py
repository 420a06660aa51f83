"""The lab's panel for printing the cards."""

import io
import zipfile
from collections.abc import Callable
from functools import partial
from threading import Event
from typing import Any

from tabletop.support.errors import TabletopError
from tabletop.support.words import counted

from ..kit import blocks as b
from ..kit.frames import Block, Blocks, Download
from ..printing import browser
from ..printing.cards import Had, Printable, changed
from ..printing.pages import PAPERS, Pages, Setup
from .artwork import Artwork
from .background import Background
from .keeping import Version
from .versions import day_of

ALL, LAST, ORIGINAL, BASELINE = "every card", "the last print", "the original", "the baseline"
BLEEDS = {0: "None", 1.5: "1.5 mm", 3: "3 mm", 3.175: "1/8 inch"}
NO_BROWSER = (
    "Download the cards and open the file: its buttons save a PDF, and a PNG of each card. This "
    "lab cannot make them itself, as it has no Chrome, Edge or Chromium to start."
)


class PrintPanel:
    def __init__(self, artwork: Artwork) -> None:
        self.artwork = artwork
        self.setup = Setup()._asdict()
        self.background = Background()
        self.whose = ""
        self.since = ALL  # or a version's record
        self.last: list[Had] = []  # as it was when it was chosen, so that each file gets the same
        self.ticks: dict[str, bool] = {}
        self.made: Download | None = None
        self.notes: list[str] = []

    def _sinces(self) -> dict[str, str]:
        """What can be compared with."""
        artwork, names = self.artwork, {}
        if artwork.memory.names(f"printed {artwork.name}"):
            names[LAST] = LAST
        if not artwork.listed:
            names[ORIGINAL] = ORIGINAL
            if artwork.space().version().baseline:
                names[BASELINE] = BASELINE
            for at, record in enumerate(artwork.space().versions.all(), 1):
                title = record.about.get("title")
                names[record.name] = f"“{title}”" if title else f"edits {at}, of {day_of(record)}"
        return names

    def _last_print(self) -> list[Had]:
        kept = self.artwork.memory.get(f"printed {self.artwork.name}") or []
        return [(name, look, copies) for name, look, copies in kept]

    def _earlier(self) -> list[Had]:
        if self.since == LAST:
            return self.last
        artwork, space = self.artwork, self.artwork.space()
        version = Version(space.original)
        if self.since == BASELINE:
            version = Version(space.bench.baseline, space.edit.editor.drafts)
        for record in space.versions.all():
            if record.name == self.since:
                version = space.versions.read(record.text)
        sheets, now = artwork.sheets(version), artwork.sheets()[0].cards
        blank = dict.fromkeys(now[0].cells if now else (), "")  # the look may name a new column
        cards = [card._replace(cells=blank | card.cells) for card in sheets[0].cards]
        return artwork.printable([sheets[0]._replace(cards=cards), *sheets[1:]]).had()

    def _remember(self, whole: Printable) -> None:
        """A card that was not ticked is still as it was last printed."""
        old = [one for one in self._last_print() if not self.ticks.get(one[0], True)]
        new = [one for one in whole.had() if self.ticks.get(one[0], True)]
        self.artwork.memory.put(f"printed {self.artwork.name}", old + new)

    def _html(self, pages: Pages, whole: Printable) -> Download:
        data, self.notes = pages.file()
        self._remember(whole)
        return Download("cards-to-print.html", data)

    def _make(self, work: Callable[[Pages, Event], Any], pages: Pages, whole: Printable) -> None:
        def then(made: tuple[Download | None, list[str]]) -> None:
            self.made, self.notes = made
            if self.made:
                self._remember(whole)

        self.background.start("Drawing the cards", lambda cancel, **_: work(pages, cancel), then)

    def _deliver(self) -> Download | None:
        made, self.made = self.made, None
        return made

    def _tick_all(self, names: list[str], ticked: bool) -> None:
        self.ticks = dict.fromkeys(names, ticked)

    def _ticks(self, offered: Printable) -> Block:
        names = list(dict.fromkeys(card.name for card in offered.cards))
        self.ticks = dict.fromkeys(names, True) | self.ticks
        return b.fold(
            "Tick the cards to print",
            b.row(
                b.button("Tick all", partial(self._tick_all, names, True)),
                b.button("Tick none", partial(self._tick_all, names, False)),
            ),
            b.row(*[b.switch(name, self.ticks, name) for name in names]),
        )

    def _downloads(self, pages: Pages, whole: Printable) -> Blocks:
        found, idle = browser.find_browser(), bool(pages.cards) and not self.background.busy
        button = partial(b.button, single=True, disabled=not idle)
        return [
            b.row(
                button("Download a PDF", partial(self._make, _pdf, pages, whole), primary=True)
                if found
                else None,
                button("Download PNGs", partial(self._make, _pngs, pages, whole))
                if found
                else None,
                button(
                    "Download the cards to print",
                    partial(self._html, pages, whole),
                    primary=not found,
                ),
            ),
            None if found else b.text(NO_BROWSER, "quiet"),
        ]

    def _chosen(self, sinces: dict[str, str]) -> Blocks:
        whole = offered = self.artwork.printable()
        said = "Every card"
        if self.since != ALL:
            offered = changed(whole, self._earlier())
            said = f"Compared with {sinces[self.since]}"
        offered = offered._replace(cards=[card for card in offered.cards if card.copies])
        ticks = self._ticks(offered)
        deck = offered._replace(cards=[card for card in offered.cards if self.ticks[card.name]])
        if unticked := len(offered.cards) - len(deck.cards):
            said += f", but for {counted(unticked, 'card')} not ticked"
        try:
            pages = Pages(deck, Setup(**self.setup))
        except TabletopError as error:  # unticking some may mend it
            return [b.text(str(error), "note"), ticks]
        size = "{:g} by {:g} mm".format(*pages.size)
        return [
            b.text(f"{said}: {pages.summary}. A card is {size}, which is set under Look."),
            *self._downloads(pages, whole),
            *[b.text(note, "note") for note in [*deck.notes, *self.notes]],
            ticks,
            *self.artwork.preview(deck, pages.setup),
        ]

    def _choose(self) -> None:
        self.last, self.ticks, self.notes = self._last_print(), {}, []

    def blocks(self) -> Blocks:
        sinces = self._sinces()
        if self.whose != self.artwork.name or self.since not in (ALL, *sinces):
            self.whose, self.since = self.artwork.name, ALL
            self._choose()
        which = {ALL: "Every card"} | {k: f"Changed since {name}" for k, name in sinces.items()}
        controls = b.row(
            self.artwork.whose(),
            b.choice("Cards", self, "since", which, self._choose),
            b.choice("Paper", self.setup, "paper", {key: one[0] for key, one in PAPERS.items()}),
            b.choice("Bleed", self.setup, "bleed", BLEEDS),
            b.switch("Backs, for both sides", self.setup, "backs"),
            b.switch("Save ink", self.setup, "save_ink"),
        )
        try:
            chosen = self._chosen(sinces)
        except TabletopError as error:
            chosen = [b.text(str(error), "note")]
        ready = b.when_seen(self._deliver) if self.made else None
        return [controls, self.background.block(), ready, *chosen]


def _pdf(pages: Pages, cancel: Event) -> tuple[Download | None, list[str]]:
    data, notes = browser.pdf(pages)
    return None if cancel.is_set() else Download("cards.pdf", data), notes


def _pngs(pages: Pages, cancel: Event) -> tuple[Download | None, list[str]]:
    out, notes = io.BytesIO(), list[str]()
    with zipfile.ZipFile(out, "w") as archive:
        for side in browser.sides(pages, notes):
            if cancel.is_set():
                return None, []
            archive.writestr(side.file, side.png)
    return Download("cards.zip", out.getvalue()), notes

"""The lab's panel for printing the cards."""

from collections.abc import Callable

from tabletop.cards.decks.deck import Deck
from tabletop.support.errors import TabletopError

from ..kit import blocks as b
from ..kit.frames import Blocks, Download
from ..printing.cards import Printable, changed, of_game, of_list
from ..printing.pages import PAPERS, print_and_play
from .bench import Bench

ALL, CHANGED, LIST = "Every card", "Only those changed since the baseline", "The dropped card list"


class PrintPanel:
    """`dropped` gives the card list that is open under Draw odds, if there is one."""

    def __init__(self, bench: Bench, dropped: Callable[[], Deck | None]) -> None:
        self.bench, self.dropped = bench, dropped
        self.paper, self.which = "a4", ALL

    def _cards(self) -> Printable:
        if self.which == LIST and (deck := self.dropped()):
            return of_list(deck)
        cards = of_game(self.bench.game)
        return changed(cards, of_game(self.bench.baseline)) if self.which == CHANGED else cards

    def blocks(self) -> Blocks:
        papers = {key: about[0] for key, about in PAPERS.items()}
        which = b.choice("Cards", self, "which", [ALL, CHANGED] + [LIST] * bool(self.dropped()))
        try:
            printed = print_and_play(self._cards(), self.paper)
        except TabletopError as error:
            return [b.row(which), b.text(str(error), "note")]
        file = Download("cards-to-print.html", printed.html.encode(errors="replace"))
        return [
            b.text(
                "Poker cards with cut marks, drawn as at the table. Open the file, and print it."
            ),
            b.row(
                b.button("Download the cards to print", lambda: file, primary=True, single=True),
                which,
                b.choice("Paper", self, "paper", papers),
            ),
            b.text(f"{printed.summary}.", "quiet"),
            *[b.text(note, "note") for note in printed.notes],
        ]

"""Which tab of a workbook holds the cards. Where several may, the designer is asked."""

from collections.abc import Callable, Sequence

from ..reading import labels, typed
from ..reading.cells import Tab
from ..reading.draft import which_tab
from ..reading.headings import is_common, key


def the_cards(name: str, tabs: Sequence[Tab]) -> Tab:
    def is_looked_up(tab: Tab) -> bool:
        """A lookup table's rows begin with what another tab's cards have in their columns."""
        names = {key(cells[0]) for _, cells in tab.lines[1:]} - {""}
        used = {key(c) for one in tabs if one is not tab for _, row in one.lines for c in row[1:]}
        return len(names & used) > len(names) / 2

    signs: list[Callable[[Tab], object]] = [
        lambda tab: not labels.is_set_aside(tab.title) and not labels.is_reference(tab.title),
        lambda tab: labels.is_main(tab.title),
        lambda tab: not is_looked_up(tab),
        lambda tab: any(is_common(c) for _, row in tab.lines for c in row) or typed.read(tab),
    ]
    likely = tabs
    for sign in signs:
        if len(likely) > 1:
            likely = list(filter(sign, likely)) or likely
    if any(tab.lines != likely[0].lines for tab in likely):
        raise which_tab(name, likely)
    return likely[0]

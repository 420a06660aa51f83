"""Many games on one chart: the middle game as a line, and bands for the spread around it."""

from collections.abc import Sequence
from functools import lru_cache
from weakref import WeakKeyDictionary

from tabletop.engine.match import Match
from tabletop.engine.pieces import Row, Rows
from tabletop.support.charts import COLOURS, GOLD, line
from tabletop.support.errors import TabletopError, quote

BANDS = ((0.05, 0.95, 0.12), (0.25, 0.75, 0.22))  # from, to, and how dark
KEY = "Lines are medians, and the bands hold half and nine tenths of the games."

_histories: WeakKeyDictionary[Match, tuple[object, Rows]] = WeakKeyDictionary()


def checked(matches: Sequence[Match] | Match, game: str) -> list[Match]:
    found = [matches] if isinstance(matches, Match) else matches
    if not isinstance(found, Sequence) or not found:
        raise TabletopError(f"This chart takes a list from tt.matches, not {quote(matches)}.")
    for match in found:
        if not isinstance(match, Match) or match.game.name != game:
            raise TabletopError(f"This chart takes matches of {game}, not {quote(match)}.")
        if match.game.seats != found[0].game.seats:
            raise TabletopError("This chart takes matches with the same number of players.")
    return list(found)


def seat_names(matches: Sequence[Match], names: Sequence[str] | None) -> list[str]:
    seats = range(matches[0].game.seats)
    if names is None:
        return [f"Bot {seat + 1}" for seat in seats]  # a seat's own name is a reader's, too
    if isinstance(names, str) or len(names) != len(seats):
        raise TabletopError(f"Give {len(seats)} names, one for each seat, not {quote(names)}.")
    return [str(name) for name in names]


def course(match: Match, seat: int, column: str) -> list[float]:
    """A seat's value after each turn. A slider asks again and again, so histories are kept."""
    if _histories.get(match, (None,))[0] is not match.state:
        _histories[match] = match.state, match.history_rows()
    return [row[column] for row in _histories[match][1] if row["seat"] == seat]


def quantile(ordered: Sequence[float], share: float) -> float:
    place = share * (len(ordered) - 1)
    below = int(place)
    above = min(below + 1, len(ordered) - 1)
    return ordered[below] + (place - below) * (ordered[above] - ordered[below])


def usual_length(matches: Sequence[Match], share: float = 0.5) -> int:
    """The turn by which that share of the games have ended."""
    return round(quantile(sorted(match.stats["turns"] for match in matches), share))


@lru_cache
def tint(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def fan(
    matches: Sequence[Match], seat: int, name: str, column: str, last: int, **more: object
) -> Rows:
    """Two bands and then the median, up to turn `last`. A game that has ended stays as it ended."""
    courses = [course(match, seat, column) for match in matches]
    turns = list(range(last + 1))
    spreads = [sorted(one[min(turn, len(one) - 1)] for one in courses) for turn in turns]

    def edge(share: float) -> list[float]:
        return [round(quantile(spread, share), 2) for spread in spreads]

    shared = {"legendgroup": name, "mode": "lines", **more}
    bands = [
        shared
        | {"type": "scatter", "x": turns + turns[::-1], "y": edge(low) + edge(high)[::-1]}
        | {"fill": "toself", "fillcolor": tint(COLOURS[seat % 6], opacity), "line": {"width": 0}}
        | {"name": name, "showlegend": False, "hoverinfo": "skip"}
        for low, high, opacity in BANDS
    ]
    return [*bands, line(seat, name, turns, edge(0.5)) | shared]


def fan_table(traces: Rows, label: str = "") -> dict[int, Row]:
    """The numbers of some fans, by turn."""
    rows: dict[int, Row] = {}
    for outer, _, middle in zip(*[iter(traces)] * 3, strict=True):
        name = f"{middle['name']} {label}".strip()
        for turn, median in enumerate(middle["y"]):
            low, high = outer["y"][turn], outer["y"][-1 - turn]
            row = rows.setdefault(turn, {"Turn": turn})
            row |= {name: median, f"{name}, 5% to 95%": f"{low:g} to {high:g}"}
    return rows


def own_line(match: Match, column: str, **more: object) -> Row:
    """The first seat of one game, to lay over a fan."""
    values = course(match, 0, column)
    trace = line(0, "Your game", range(len(values)), values, legendgroup="Your game")
    look = {"line": {"color": GOLD, "width": 3}, "marker": {"color": GOLD, "size": 7}}
    return trace | look | {"mode": "lines+markers"} | more

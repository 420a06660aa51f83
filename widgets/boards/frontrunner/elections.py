"""Charts of many elections."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from statistics import fmean
from typing import cast

from tabletop.engine.match import Match
from tabletop.engine.pieces import Row
from tabletop.games.frontrunner.rules import Election
from tabletop.support.charts import ChartSpec, bars, chart, level
from tabletop.support.errors import whole_number
from tabletop.support.markup import Odds
from tabletop.support.words import counted, percent

from ...kit import fans

GAME = "frontrunner"
BIN = 10  # votes
SHADES = [[0, "#f0867f"], [0.5, "#f4f1ea"], [1, "#7fadf2"]]  # light enough to write on


def _after(match: Match, turn: int | None) -> Election:
    """The last turn ends with election day."""
    if turn is None:
        return cast(Election, match.state)
    moves = bisect_left(range(match.moves_made), turn, key=lambda n: match.rewound(n).state.turns)
    return cast(Election, match.rewound(moves).state)


def _tipping(election: Election, votes: list[int]) -> dict[int, float]:
    """The leader's states are counted from the safest, and the one that passes half tips it."""
    scores = election.scores()
    towards = -1 if scores[1] > scores[0] else 1
    margins = [towards * (marker + 0.5) for marker in election.markers]
    held = sum(n for n, margin in zip(votes, margins, strict=True) if margin > 0)
    needed = (scores[0] + scores[1]) // 2 + 1 - (max(scores[:2]) - held)
    order = sorted(range(len(votes)), key=lambda at: -margins[at])
    for _, same in groupby(order, margins.__getitem__):
        tied = list(same)
        total = sum(votes[at] for at in tied)
        if 0 < needed <= total:
            return {at: votes[at] / total for at in tied}
        needed -= total
    return {}


def tipping_points(elections: Sequence[Match], turn: int | None = None) -> Odds[str]:
    """How often each state gives the leader the winning vote, most often first.

    States on the same square share that by their votes. Without `turn`, it is as the games stand.
    """
    elections = fans.checked(elections, GAME)
    states = elections[0].view(None)["states"]
    votes, shares = [state["votes"] for state in states], dict[str, float]()
    for match in elections:
        for at, share in _tipping(_after(match, turn), votes).items():
            name = states[at]["name"]
            shares[name] = shares.get(name, 0) + share / len(elections)
    return Odds(sorted(shares.items(), key=lambda pair: (-round(pair[1], 9), pair[0])))


@chart
def electoral_map(elections: Sequence[Match], turn: int | None = None) -> ChartSpec:
    """Who holds each state after a turn, over many elections, with rings for the tipping points."""
    elections = fans.checked(elections, GAME)
    turn = None if turn is None else whole_number("turn", turn, 0, 10**6)
    view, tips = elections[0].view(None), tipping_points(elections, turn)
    first, positions = view["parties"][0], [_after(match, turn) for match in elections]
    held = {
        state["code"]: fmean([election.markers[at] >= 0 for election in positions])
        for at, state in enumerate(view["states"])
    }
    tiles = elections[0].game.sheets["states"]
    playing = [tile for tile in tiles if tile["code"] in held]
    safe = [tile for tile in tiles if tile["code"] not in held]
    rows, columns = (1 + max(tile[key] for tile in tiles) for key in ("row", "column"))

    def grid(shades: dict[str, float], **more: object) -> Row:
        at = {(tile["row"], tile["column"]): shades.get(tile["code"]) for tile in tiles}
        z = [[at.get((row, column)) for column in range(columns)] for row in range(rows)]
        scale = {"zmin": 0, "zmax": 1, "colorscale": SHADES, "xgap": 3, "ygap": 3}
        return {"type": "heatmap", "z": z, "hoverinfo": "skip", **scale, **more}

    def marks(some: list[Row], **more: object) -> Row:
        x, y = ([tile[key] for tile in some] for key in ("column", "row"))
        return {"type": "scatter", "x": x, "y": y, "showlegend": False, **more}

    table = [
        {"State": tile["name"], "Votes": tile["votes"]}
        | {f"{first} (%)": 100 * held[tile["code"]], "Tips it (%)": 100 * tips.get(tile["name"], 0)}
        for tile in playing
    ]
    tipping = [tile for tile in playing if tips.get(tile["name"], 0) >= 0.07]
    widths = [1 + 14 * min(0.35, tips[tile["name"]]) for tile in tipping]
    ring = {"symbol": "circle", "size": 38, "color": "rgba(0,0,0,0)"}
    bar = {"orientation": "h", "y": 0, "yanchor": "top", "thickness": 10, "len": 0.7}
    bar |= {"tickformat": ".0%", "title": {"text": f"Held by the {first}", "side": "bottom"}}
    traces = [
        grid(
            {t["code"]: float(t["side"] == "Democrat") for t in safe}, opacity=0.3, showscale=False
        ),
        grid(held, colorbar=bar),
        marks(safe, mode="text", text=[tile["code"] for tile in safe], hoverinfo="skip")
        | {"textfont": {"size": 10}},
        marks(tipping, mode="markers", hoverinfo="skip")
        | {"marker": ring | {"line": {"color": "#8a5a00", "width": widths}}},
        marks(playing, mode="text", hoverinfo="text", textfont={"color": "#1d2433", "size": 10})
        | {"text": [f"{tile['code']}\n{percent(held[tile['code']])}" for tile in playing]}
        | {"hovertext": [f"{r['State']} tips it in {r['Tips it (%)']:.0f}%" for r in table]},
    ]
    leaders = ", ".join(f"{name} {percent(p)}" for name, p in list(tips.items())[:3]) or "none"
    reading = (
        f"How often the {first} holds each state in play, in "
        f"{counted(len(elections), 'election')}. Rings mark the usual tipping points: {leaders}."
    )
    layout = {
        "xaxis": {"visible": False, "range": [-0.55, columns - 0.45]},
        "yaxis": {"visible": False, "range": [rows - 0.45, -0.55]},
        "margin": {"l": 0, "r": 0, "t": 4, "b": 56},
    }
    title = "The map" if turn is None else f"The map after turn {turn}"
    return ChartSpec(title, reading, "", "", traces, layout, table, 430)


@chart
def vote_distribution(elections: Sequence[Match], turn: int | None = None) -> ChartSpec:
    """The first party's electoral votes after a turn, over many elections."""
    elections = fans.checked(elections, GAME)
    view = elections[0].view(None)
    parties, to_win = view["parties"], view["to_win"]
    votes = sorted(_after(match, turn).scores()[0] for match in elections)
    half: int = to_win - 1

    def middle(count: int) -> float:
        """Of its bar. A level count has a bar of its own."""
        side = (count > half) - (count < half)
        return half + side * ((abs(count - half) - 1) // BIN * BIN + BIN / 2)

    counts = Counter(map(middle, votes))
    traces = []
    for side, name, seat in (
        (1, f"{parties[0]} ahead", 0),
        (-1, f"{parties[1]} ahead", 1),
        (0, "Level", 3),
    ):
        places = sorted(at for at in counts if (at > half) - (at < half) == side)
        shares = [counts[at] / len(votes) for at in places]
        traces += [bars(seat, name, places, shares, width=BIN - 1 if side else 2)] * bool(places)
    low, high = (fans.quantile(votes, share) for share in (0.05, 0.95))
    reading = (
        f"The {parties[0]} is ahead in {percent(fmean([n > half for n in votes]))}, "
        f"and has {low:.0f} to {high:.0f} votes in nine elections of ten."
    )
    # The same at every turn, so that a slider shows the spread growing.
    reach = BIN + max(abs(n - half) for one in elections for n in fans.course(one, 0, "score"))
    layout = {
        "xaxis": {"range": [half - reach, half + reach]},
        "yaxis": {"tickformat": ".0%"},
        "barmode": "overlay",
        "showlegend": True,
    }
    x = f"The {parties[0]}'s votes"
    return ChartSpec("The count", reading, x, "Share of elections", traces, layout, height=220)


@chart
def swing_fan(elections: Sequence[Match], own: Match | None = None) -> ChartSpec:
    """The first party's votes by turn over many elections, with those of `own` laid on top."""
    elections = fans.checked(elections, GAME)
    view = elections[0].view(None)
    first, to_win = view["parties"][0], view["to_win"]
    traces = fans.fan(elections, 0, f"{first} bot", "score", fans.usual_length(elections, 1))
    table = list(fans.fan_table(traces).values())
    reading = f"The {first} bot's votes in {counted(len(elections), 'election')}. {fans.KEY}"
    if own is not None:
        traces.append(fans.own_line(own, "score"))
        reading = f"In your game the {first} has {own.scores[0]}. {fans.KEY}"
    layout = {"shapes": [level("y", to_win, f"{to_win} to win")], "showlegend": True}
    return ChartSpec("Electoral swings", reading, "Turn", "Votes", traces, layout, table, 320)

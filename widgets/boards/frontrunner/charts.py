from tabletop.sessions.views import MatchLike
from tabletop.support.charts import GOLD, GREY, ChartSpec, bars, chart, level, seat_lines


@chart
def electoral_votes(match: MatchLike) -> ChartSpec:
    """Each party's votes by turn, with the winning line, the events and the convention."""
    view, history = match.view(None), match.history_rows()
    traces = seat_lines(history, seats=(0, 1))
    news: dict[int, list[str]] = {}
    for entry in match.events("event"):
        news.setdefault(entry["turn"], []).append(entry["card"]["name"])
    reach = max(25, *(abs(row["score"] - view["to_win"]) for row in history)) * 1.3
    low, high = view["to_win"] - reach, view["to_win"] + reach
    events = {
        "type": "scatter",
        "mode": "markers",
        "name": "Event",
        "x": list(news),
        "y": [low + reach * 0.12] * len(news),
        "text": ["\n".join(names) for names in news.values()],
        "hoverinfo": "text",
        "marker": {"symbol": "star", "size": 11, "color": GOLD, "line": {"color": GREY}},
    }
    shapes = [level("y", view["to_win"], f"{view['to_win']} to win")]
    convention = match.stats["convention_turn"]
    if convention:
        shapes.append(level("x", convention, "Convention"))
    first, second = view["scores"][:2]
    ahead = f"The {view['parties'][first < second]} {'won' if view['over'] else 'leads'}"
    reading = f"{ahead} by {max(first, second)} to {min(first, second)}."
    table = [
        {"Turn": turn, traces[0]["name"]: one, traces[1]["name"]: other}
        | {"News": ", ".join(news.get(turn, []) + ["Convention"] * (0 < convention == turn))}
        for turn, one, other in zip(traces[0]["x"], traces[0]["y"], traces[1]["y"], strict=True)
    ]
    layout = {
        "xaxis": {"range": [-0.4, view["turns"] + view["turns_left"] + 0.4]},
        "yaxis": {"range": [low, high]},
        "shapes": shapes,
    }
    return ChartSpec(
        "Electoral votes",
        f"Level at {first} each." if first == second else reading,
        "Turn",
        "Electoral votes",
        [*traces, events],
        layout,
        table,
    )


@chart
def state_swings(match: MatchLike) -> ChartSpec:
    """How far each state's marker has moved from its starting square."""
    view = match.view(None)
    states = sorted(view["states"], key=lambda state: state["start"] - state["marker"])
    swings = [state["marker"] - state["start"] for state in states]
    traces = [
        bars(
            at,
            f"To the {party}",
            [state["code"] for state in states],
            [swing if swing * way > 0 else None for swing in swings],
            hovertext=[state["name"] for state in states],
        )
        for at, (party, way) in enumerate(zip(view["parties"], (1, -1), strict=True))
    ]
    most, swing = max(zip(states, swings, strict=True), key=lambda pair: abs(pair[1]))
    towards = view["parties"][swing < 0]
    reading = f"{most['name']} has moved most: {abs(swing)} towards the {towards}."
    reach = max(4, abs(swing)) + 0.5
    layout = {
        "barmode": "relative",
        "xaxis": {"tickangle": -90, "dtick": 1, "tickfont": {"size": 10}},
        "yaxis": {"range": [-reach, reach]},
    }
    table = [
        {"State": state["name"], f"Squares towards the {view['parties'][0]}": moved}
        for state, moved in zip(states, swings, strict=True)
    ]
    reading = reading if swing else "No state has moved from its starting square."
    return ChartSpec("State swings", reading, "State", "Squares moved", traces, layout, table)

"""The charts of a comparison, a sweep and a tuning."""

from textwrap import fill

from tabletop.engine.pieces import Row, Rows
from tabletop.playtest.experiments.comparison import Comparison, shown, verdict
from tabletop.playtest.experiments.sweeping import Sweep
from tabletop.playtest.experiments.tuning import Tuned
from tabletop.playtest.report.findings import amount
from tabletop.support.charts import COLOURS, GREY, ChartSpec, chart, level, line
from tabletop.support.errors import TabletopError, quote, suggest

from ..findings.charts import RATE_AXIS
from ..kit.intervals import BARS, dots, ladder, whiskers

GROUPS = {"A real change": ("higher", "lower"), "Much the same": ("same",), "Still open": ("open",)}
STYLES = (1, 0, 3)


def comparison_table(comparison: Comparison) -> Rows:
    headings = "Measure", "Before", "After", "Difference", "Verdict"
    return [
        dict(zip(headings, (row["label"], *shown(row), verdict(row)), strict=True))
        for row in comparison.rows
    ]


@chart
def differences(comparison: Comparison) -> ChartSpec:
    """The variant's difference in every measure, with its interval."""
    rows = [row for row in comparison.rows if row["is_rate"] or row["base"]]
    labels, data = [fill(row["label"], 26) for row in rows], []
    for style, (name, verdicts) in zip(STYLES, GROUPS.items(), strict=True):
        group = [pair for pair in zip(labels, rows, strict=True) if pair[1]["verdict"] in verdicts]
        sizes = [
            tuple(
                100 * row[key] / (1 if row["is_rate"] else abs(row["base"]))
                for key in ("difference", "low", "high")
            )
            for _, row in group
        ]
        if group:
            data.append(dots(name, [label for label, _ in group], sizes, style))
    layout = {
        "yaxis": ladder(len(rows)) | {"categoryorder": "array", "categoryarray": labels},
        "shapes": [level("x", 0)],
        "showlegend": True,
    }
    count = len(comparison.changed)
    reading = f"{count or 'None'} of {len(comparison.rows)} measures really changed. {BARS}"
    axes = "Change: points of a rate, or % of a count", "Measure"
    table, height = comparison_table(comparison), 110 + 32 * len(rows)
    return ChartSpec("What changed", reading, *axes, data, layout, table, height)


@chart
def sweep_line(sweep: Sweep, measure: str = "turns") -> ChartSpec:
    """One measure at each value of a sweep."""
    if measure not in sweep.measures:
        nearest = suggest(measure, sweep.measures)
        raise TabletopError(f"This sweep has no measure {quote(measure)}. {nearest}")
    every, label = [row for row in sweep.rows if row["measure"] == measure], sweep.measures[measure]
    rows = [row for row in every if row["mean"] is not None]
    is_rate, numeric = rows[0]["is_rate"], all(type(row["value"]) is int for row in rows)
    rows.sort(key=lambda row: row["value"] if numeric else 0)
    values = [row["value"] if numeric else str(row["value"]) for row in rows]
    means, lows, highs = ([row[key] for row in rows] for key in ("mean", "low", "high"))
    trace = line(0, label, values, means, error_y=whiskers(means, lows, highs, COLOURS[0]))
    least, most = (pick(rows, key=lambda row: row["mean"]) for pick in (min, max))
    reading = (
        f"From {amount(least['mean'], is_rate)} at {least['value']} to "
        f"{amount(most['mean'], is_rate)} at {most['value']}. {BARS}"
    )
    if measure not in sweep.moved:
        reading = f"No clear change: about {amount(sum(means) / len(means), is_rate)}. {BARS}"
        reading = f"Too few games to tell. {BARS}" if sweep.too_few else reading

    def numbers(row: Row) -> Row:
        if row["mean"] is None:
            return {"Mean": "too few games", "95% interval": ""}
        mean, low, high = (amount(row[key], is_rate) for key in ("mean", "low", "high"))
        return {"Mean": mean, "95% interval": f"{low} to {high}"}

    table = [{sweep.knob: str(r["value"]), **numbers(r), "Games": r["games"]} for r in every]
    ticks = {"tickvals": values} if len(values) < 16 else {}
    layout = {
        "xaxis": ticks if numeric else {"type": "category"},
        "yaxis": {"tickformat": ".1~%"} if is_rate else {},
    }
    return ChartSpec(label, reading, sweep.label, fill(label, 28), [trace], layout, table)


@chart
def tuning_trials(tuned: Tuned) -> ChartSpec:
    """Each setting that the tuner tried, against its first target."""
    if not tuned.confirmed:
        raise TabletopError("This tuning was stopped before it had an answer to chart.")
    goal, knob = tuned.confirmed[0], next(iter(tuned.settings))
    key, is_rate = goal["measure"], goal["is_rate"]

    def place(value: object) -> object:
        return value if type(value) is int else str(value)

    tried = {
        "type": "scatter",
        "mode": "markers",
        "name": "Tried",
        "x": [place(trial["settings"][knob]) for trial in tuned.trials],
        "y": [trial["means"][key] for trial in tuned.trials],
        "marker": {"color": GREY, "size": 8},
    }
    bars = whiskers([goal["mean"]], [goal["low"]], [goal["high"]], COLOURS[1])
    best = line(1, "Confirmed", [place(tuned.settings[knob])], [goal["mean"]], error_y=bars)
    best["mode"], best["marker"]["size"] = "markers", 12
    layout = {
        "yaxis": RATE_AXIS if is_rate else {},
        "shapes": [level("y", goal["target"], "target")],
    }
    table = [
        {name: str(value) for name, value in trial["settings"].items()}
        | {goal["label"]: amount(trial["means"][key], is_rate)}
        for trial in tuned.trials
    ]
    reading, label = tuned.sentences()[0], fill(goal["label"], 28)
    return ChartSpec("The search", reading, knob, label, [tried, best], layout, table, 300)

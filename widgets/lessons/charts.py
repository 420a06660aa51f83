"""A class's predictions and results, and the charts of the exact and simulating steps."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import sqrt

from tabletop.classroom.pooling import Pool
from tabletop.engine.pieces import Row
from tabletop.lessons.pictures import Spread
from tabletop.lessons.plans import PLANS
from tabletop.lessons.words import decimal
from tabletop.support.charts import COLOURS, GREY, ChartSpec, bars, chart, level, line
from tabletop.support.words import counted, percent

from ..simulator import settling


def _whole(highest: int) -> Row:
    """An axis for a count, with no ticks at half a pupil."""
    return {"dtick": 1} if highest < 8 else {}


@chart
def exact_spread(spread: Spread) -> ChartSpec:
    """Exact distributions, side by side."""
    data = [
        bars(at, name, list(chances), [float(p) for p in chances.values()])
        for at, (name, chances) in enumerate(spread.chances.items())
    ]
    values = [value for chances in spread.chances.values() for value in chances]
    layout = {
        "xaxis": {"dtick": 1} if max(values) - min(values) < 25 else {},
        "yaxis": {"tickformat": ".0%"},
    }
    return ChartSpec(spread.title, spread.reading, spread.x, "Probability", data, layout)


@chart
def sampled_share(title: str, points: Sequence[tuple[int, float]]) -> ChartSpec:
    """A share that has no exact value, inside a margin of error of one over root n."""
    trials, shares = [n for n, _ in points], [share for _, share in points]
    reading = "Run some trials, and watch the margin of error shrink."
    if points:
        reading = (
            f"After {counted(trials[-1], 'trial')} the share is {percent(shares[-1], 1)}, give "
            f"or take "
            f"{percent(1 / sqrt(trials[-1]), 1)}."
        )
    edges = [
        {"type": "scatter", "mode": "lines", "name": name, "x": trials, "showlegend": False}
        | {"y": [min(1, max(0, share + side / sqrt(n))) for n, share in points]}
        | {"line": {"width": 0}, "fill": fill, "fillcolor": "rgba(133, 144, 162, 0.3)"}
        for name, side, fill in (("At least", -1, "none"), ("At most", 1, "tonexty"))
    ]
    drawn = settling(title, points, reading)
    drawn.data[:0] = edges
    drawn.layout |= {"shapes": [level("y", 0.5, "no advantage")], "showlegend": False}
    return drawn


@chart
def class_choices(pool: Pool) -> ChartSpec:
    """How many pupils predicted each answer."""
    options, votes = pool.lesson.options(), Counter([result.choice for result in pool.results])
    counts = [votes[at] for at in range(len(options))]
    reading = "; ".join(f"{name}: {n}" for name, n in zip(options, counts, strict=True)) + "."
    data = [bars(0, "Pupils", options, counts, marker={"color": GREY})]
    layout = {"yaxis": _whole(max(counts))}
    return ChartSpec(pool.lesson.ask, reading, "Prediction", "Pupils", data, layout)


@chart
def class_guesses(pool: Pool, revealed: bool = False) -> ChartSpec:
    """A dot for each pupil's guess and, once it is revealed, the exact value."""
    lesson, guesses = pool.lesson, sorted([result.guess for result in pool.results])
    # Guesses that are close stack up, so that their dots do not overlap.
    near = [guess * 25 // (lesson.highest_guess() - lesson.lowest_guess()) for guess in guesses]
    stacked = [near[: at + 1].count(group) for at, group in enumerate(near)]
    reading = f"Guesses run from {guesses[0]} to {guesses[-1]}." if guesses else "No guesses yet."
    layout: Row = {
        "xaxis": {"range": [lesson.lowest_guess() - 2, lesson.highest_guess() + 2]},
        "yaxis": {"range": [0, max([4, *stacked]) + 1], **_whole(max([0, *stacked]))},
    }
    if revealed:
        exact = lesson.per * lesson.exact(0)
        reading += f" The exact answer is {decimal(exact)}."
        layout["shapes"] = [level("x", float(exact), f"exact: {decimal(exact)}")]
    marker = {"color": GREY, "size": 12}
    dots = line(0, "Pupils", guesses, stacked) | {"mode": "markers", "marker": marker}
    return ChartSpec(lesson.guess, reading, "Guess", "Pupils", [dots], layout)


@chart
def class_results(pool: Pool) -> ChartSpec:
    """The spread of pupils' own totals for each plan."""
    lesson, counts = pool.lesson, [Counter(pool.totals(plan)) for plan in PLANS]
    seen = [*counts[0], *counts[1]] or [0]
    totals: Sequence[int] = (
        range(min(seen), max(seen) + 1) if lesson.unit else range(lesson.rounds + 1)
    )
    if len(totals) > 200:
        totals = sorted(set(seen))
    data = [bars(p, lesson.plans[p], totals, [counts[p][n] for n in totals]) for p in PLANS]
    reading = (
        f"For {pool.misled()} of {counted(len(pool.results), 'pupil')}, their own results favoured "
        "a plan that is no better."
    )
    highest = max([0, *counts[0].values(), *counts[1].values()])
    layout = {"xaxis": _whole(len(totals) // 2), "yaxis": _whole(highest)}
    x = f"{lesson.outcome}, from {lesson.rounds} tries"
    return ChartSpec("Everyone's own results", reading, x, "Pupils", data, layout, height=300)


@chart
def pooled_estimate(pool: Pool) -> ChartSpec:
    """Each plan's estimate as one pupil after another is added, against its exact value."""
    lesson, pupils = pool.lesson, range(1, len(pool.results) + 1)
    lines = []
    for plan in PLANS:
        totals = zip(pupils, accumulate(pool.totals(plan)), strict=True)
        lines.append(
            line(plan, lesson.plans[plan], pupils, [t / n / lesson.rounds for n, t in totals])
        )
    for plan in PLANS:
        exact = [float(lesson.exact(plan))] * len(pupils)
        dotted = {"color": COLOURS[plan], "dash": "dot", "width": 1.5}
        name = f"{lesson.plans[plan]}: exact"
        lines.append(line(plan, name, pupils, exact) | {"mode": "lines", "line": dotted})
    axis = {"rangemode": "tozero"} if lesson.unit else {"rangemode": "tozero", "tickformat": ".0%"}
    y = (
        f"{lesson.unit[:1].upper()}{lesson.unit[1:]} a {lesson.round_name}"
        if lesson.unit
        else "Success rate"
    )
    reading = f"Together the class played each plan {pool.rounds} times. Dotted lines are exact."
    layout = {"xaxis": _whole(len(pupils)), "yaxis": axis}
    return ChartSpec("Pooled together", reading, "Pupils counted", y, lines, layout, height=300)

"""The blocks of a report: findings first, then charts."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from tabletop.playtest.report.findings import Finding, Report
from tabletop.support.charts import ChartSpec
from tabletop.support.words import counted

from ..kit import blocks as b
from ..kit.frames import Action, Block
from .charts import card_table, unit

Tools = list[tuple[str, str, Callable[[Finding], object]]]  # a name, a label and what it does

BADGES = {"problem": "Problem", "note": "Worth a look", "fine": "Fine"}
CARD_KEY = (
    "Lift is how much better the first side to use a card, or to draw it into its hand, does than "
    "that seat usually does. Worth is what that side loses when the game is rerun with another "
    "card or move in its place. Both are in {unit}, with 95% intervals corrected for the number "
    "of cards. A card that befalls everyone is judged by the first seat."
)


def card_key(report: Report) -> str:
    return CARD_KEY.format(unit=unit(report)[1])


def badge(finding: Finding) -> str:
    return "Borderline" if finding.more_games else BADGES[finding.level]


def tally(report: Report) -> str:
    problems, notes = (
        sum(one.level == level for one in report.findings) for level in ("problem", "note")
    )
    found = f"{counted(problems or 'No', 'problem')} found"
    if report.cancelled and not problems:
        found = "Stopped before every check was made"
    elif report.cancelled:
        found = f"{found} before it was stopped"
    joined = "with" if report.cancelled and not problems else "and"
    return f"{found}, {joined} {counted(notes, 'thing')} worth a look." if notes else f"{found}."


def finding_list(
    report: Report,
    tools: Callable[[Finding], Tools] = lambda _: [],
    advice: Callable[[Finding], str] = lambda _: "",
) -> Block:
    rows = [
        {
            "level": one.level,
            "badge": badge(one),
            "headline": one.headline,
            "detail": one.detail + one.doubt,
            "bots": one.bots,
            "advice": advice(one),
            "buttons": [
                {"label": label, "action": Action(f"{name} {at}", partial(run, one))}
                for name, label, run in tools(one)
            ],
        }
        for at, one in enumerate(report.findings)
    ]
    return b.custom(Path(__file__).with_name("findings.js"), findings=rows)


def card_list(report: Report) -> Block:
    table = b.custom(Path(__file__).with_name("cards.js"), rows=card_table(report))
    return b.stack(b.heading("The cards"), b.text(card_key(report), "quiet"), table, boxed=True)


def chart_grid(charts: Sequence[ChartSpec]) -> Block:
    boxes = [b.stack(b.chart(drawn), boxed=True) for drawn in charts]
    return b.custom(Path(__file__).with_name("grid.js"), items=boxes)

"""A report as one HTML file that needs no server and no network."""

import os
from base64 import b64encode
from pathlib import Path

from tabletop.engine.pieces import Row
from tabletop.playtest.report.findings import Finding, Report
from tabletop.playtest.report.people import people_table
from tabletop.support.files import write_atomically
from tabletop.support.markup import render

from ..findings import view
from ..findings.charts import card_table, charts_of
from ..kit.offline import offline_page
from ..table.headline import outcome

HERE = Path(__file__).parent
STYLES = [
    HERE.parent / name for name in ("kit/page.css", "findings/findings.css", "lab/report.css")
]
LONGEST_LOG = 1500  # lines


def _game(finding: Finding) -> Row:
    match = finding.replay()
    ending, lines = outcome(match), [entry["text"] for entry in match.log(None)]
    if not lines:  # a game that keeps no log
        lines = [f"{match.state.name(seat)}: {move}" for seat, move in match.past_moves()]
    return {
        "name": f"{match.game.name}-{match.seed}.json",
        "bots": ", ".join(one.name for one in finding.example.bots) or "none, as people played",
        "result": f"{ending['title']}. {ending['text']}",
        "log": lines[:LONGEST_LOG],
        "more": max(0, len(lines) - LONGEST_LOG),
        "save": b64encode(match.dumps().encode()).decode(),
    }


def report_html(report: Report) -> str:
    games: dict[tuple[object, ...], Row] = {}
    findings = []
    for finding in report.findings:
        key = finding.example.seed, finding.real, *[one.name for one in finding.example.bots]
        games[key] = games.get(key) or _game(finding)
        findings.append((finding, games[key]))
    title = f"{report.game.heading()}: a playtest report"
    body = render(
        HERE / "report.html.j2",
        report=report,
        title=title,
        tally=view.tally(report),
        badge=view.badge,
        findings=findings,
        cards=card_table(report) if "cards" in report.tables else [],
        people=people_table(report.tables.get("people", [])),
        card_key=view.card_key(report),
    )
    return offline_page(title, body, STYLES, [view.chart_grid(charts_of(report))])


def save_report(report: Report, path: str | os.PathLike[str]) -> None:
    """Write a report, with its charts and its games to replay, as one offline page."""
    write_atomically(path, report_html(report).encode(errors="replace"))

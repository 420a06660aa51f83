"""`tabletop report`."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from ...support.files import check_writable
from .common import Commands, add_run, chosen_bots, chosen_game, print_json
from .resuming import add_resume, resumable


def register(commands: Commands) -> None:
    parser = commands.add_parser("report", help="playtest a game, and say what is wrong with it")
    add_run(parser, games=None)
    parser.add_argument("--out", metavar="FILE.html", help="write the report, with its charts")
    parser.add_argument(
        "--thorough", action="store_true", help="recheck the cards with search; ten times as slow"
    )
    parser.add_argument("--saves", metavar="FOLDER", help="people's games, or a ZIP file of them")
    parser.add_argument(
        "--remedies", action="store_true", help="then find a change for each strong or weak card"
    )
    add_resume(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from shutil import get_terminal_size
    from textwrap import fill

    from ...playtest.experiments.remedies import MENDABLE, Remedy, remedy
    from ...playtest.report.findings import Report
    from ...playtest.report.reporting import report

    game = chosen_game(args)
    if args.out is not None:
        check_writable(args.out)
    bots = chosen_bots(args, game)

    def play(journal: Path | None) -> Report:
        run = game, bots, args.n, args.seed, args.jobs
        more = {"thorough": args.thorough, "scheduler": args.scheduler, "saves": args.saves}
        return report(*run, progress=True, resume=journal, **more)

    def remedies(found: Report) -> Iterator[Remedy]:
        more = {"seed": found.seed, "jobs": args.jobs, "scheduler": args.scheduler}
        for finding in found.findings:
            if args.remedies and finding.kind in MENDABLE and not found.cancelled:
                yield (offered := remedy(found, finding, progress=True, **more))
                if offered.cancelled:
                    return

    def say(text: str) -> None:
        width = min(100, get_terminal_size().columns) if sys.stdout.isatty() else sys.maxsize
        for line in text.splitlines():
            print(fill(line, width, subsequent_indent="    "), flush=True)

    def deliver(found: Report, _failed: bool) -> None:
        if args.out is not None:
            from widgets.lab import save_report

            save_report(found, args.out)
            print(f"Wrote {args.out}.", file=sys.stderr)
        if args.json:
            asked = {"remedies": [one.json() for one in remedies(found)]} if args.remedies else {}
            print_json(found.json() | asked)
        else:
            say(repr(found))
            for offered in remedies(found):
                say(f"\n{offered.text}")

    return resumable(args, game, ["report", args.thorough], play, deliver)

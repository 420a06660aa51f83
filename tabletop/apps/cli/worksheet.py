"""`tabletop worksheet`."""

import argparse
import sys
from pathlib import Path

from ...lessons import examples, load_lesson, names
from ...lessons.files import lesson_in
from ...support.files import write_atomically
from .common import Commands


def register(commands: Commands) -> None:
    parser = commands.add_parser("worksheet", help="write a lesson's worksheet, key or guide")
    parser.add_argument(
        "lesson", metavar="LESSON", help=f"your own FILE, or {', '.join(names() + examples())}"
    )
    parser.add_argument("--out", metavar="FILE.html", help="named after the lesson by default")
    parser.add_argument("--seed", metavar="S", help="changes the numbers; 1 by default")
    kinds = parser.add_mutually_exclusive_group()
    for kind, about in (("key", "the answer key"), ("guide", "the teacher's one-page guide")):
        kinds.add_argument(f"--{kind}", dest="kind", action="store_const", const=kind, help=about)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    own = Path(args.lesson).suffix.lower() in (".py", ".json")
    written = lesson_in(args.lesson) if own else args.lesson
    lesson, kind = load_lesson(written, args.seed), args.kind or "worksheet"

    from widgets.lessons.printing import file_name, printout

    out = args.out or file_name(lesson, kind)
    write_atomically(out, printout(lesson, kind).encode())
    print(f"Wrote the {kind} to {out}. Open it in a browser to print it.", file=sys.stderr)

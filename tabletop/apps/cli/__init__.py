"""The `tabletop` command. Each module here with a `register` function adds its own commands."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules

from ...support.errors import TabletopError, explain, own_frame
from .console import notes_shown, outlasting_pipes, survive_any_encoding

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    survive_any_encoding()
    parser = argparse.ArgumentParser(
        prog="tabletop", description="Play, study and playtest tabletop games."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for found in iter_modules(__path__):
        if register := getattr(import_module(f"{__name__}.{found.name}"), "register", None):
            register(commands)
    args = parser.parse_args(argv)
    with outlasting_pipes(), notes_shown():
        return _run(args)


def _run(args: argparse.Namespace) -> int:
    try:
        return int(args.run(args) or 0)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if not isinstance(error, TabletopError) and not own_frame(error, libraries=False):
            raise  # our own fault, and not one in a designer's file
        print(f"tabletop: {explain(error)}", file=sys.stderr)
        return 2

"""The `tabletop` command. Each module here with a `register` function adds its own commands."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules

from ...engine.errors import TabletopError
from .console import notes_shown, survive_any_encoding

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
    try:
        with notes_shown():
            return int(args.run(args) or 0)
    except TabletopError as error:
        print(f"tabletop: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as under `| head`; Python would complain again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0

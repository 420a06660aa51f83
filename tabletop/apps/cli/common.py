"""Arguments and output that several commands share."""

import argparse
import json
from typing import Any, TypeAlias

from ...engine.errors import TabletopError, quote
from ...engine.game import Game
from ...engine.pieces import Rows
from ...games import load, names

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_game(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=", ".join(names()))
    parser.add_argument("--players", metavar="N", help="2 by default")
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="an option, or a sheet's file; may be repeated",
    )
    parser.add_argument("--json", action="store_true", help="print JSON and nothing else")


def add_run(parser: argparse.ArgumentParser, games: int | None) -> None:
    add_game(parser)
    parser.add_argument("--cards", metavar="FILE", help="your own card sheet")
    parser.add_argument("-n", type=int, default=games, help="the number of games")
    parser.add_argument(
        "--bots",
        type=lambda text: text.split(","),
        metavar="A,B",
        help="one for each side; all greedy by default",
    )
    parser.add_argument("--seed", type=int, metavar="S", help="makes the run repeatable")
    parser.add_argument("--jobs", type=int, metavar="J", help="processes; all cores by default")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")


def chosen_game(args: argparse.Namespace) -> Game:
    settings: dict[str, Any] = {"players": args.players}
    for setting in args.set:
        key, equals, value = setting.partition("=")
        if not equals:
            raise TabletopError(f"--set takes KEY=VALUE, not {quote(setting)}.")
        settings[key.strip()] = value
    if args.cards is not None:
        settings["cards"] = args.cards
    return load(args.game, **settings)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def print_table(rows: Rows) -> None:
    if rows:
        lines = [list(rows[0])] + [[" ".join(str(v).split()) for v in r.values()] for r in rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        for line in lines:
            print("  ".join(map(str.ljust, line, widths)).rstrip())

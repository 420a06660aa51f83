"""Arguments and output that several commands share."""

import argparse
import json
import sys
from functools import cache
from typing import Any, TypeAlias

from ...bots import NAMES, BotLike, kept
from ...bots.own import own_bot, own_bots
from ...engine.game import Game
from ...engine.pieces import Rows
from ...games import find, load, names
from ...own_games import LISTS, game_in, is_file
from ...support.errors import TabletopError, quote, suggest
from ...support.processes import usable_cores
from ...support.work import finish

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_game(parser: argparse.ArgumentParser, or_sheet: bool = False) -> None:
    games = f"{', '.join(names())}, or your own FILE.xlsx, FILE.py or FILE.py:Class"
    name = "GAME" + "_OR_SHEET" * or_sheet
    parser.add_argument("game", metavar=name, help=games + ", or any card list" * or_sheet)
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
        help="one for each side: random, greedy, search, trained, or a function in the game's file",
    )
    parser.add_argument("--seed", type=int, metavar="S", help="makes the run repeatable")
    parser.add_argument("--jobs", type=int, metavar="J", help="processes; all cores by default")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")


def chosen_class(args: argparse.Namespace) -> type[Game]:
    """A file is run only once for a command."""
    if "game_class" not in args:
        own = is_file(args.game) or args.game.lower().endswith(LISTS)
        args.game_class = game_in(args.game) if own else find(args.game)
    kind: type[Game] = args.game_class
    return kind


def chosen_game(args: argparse.Namespace) -> Game:
    settings: dict[str, Any] = {"players": args.players}
    for setting in args.set:
        key, equals, value = setting.partition("=")
        if not equals:
            raise TabletopError(f"--set takes KEY=VALUE, not {quote(setting)}.")
        settings[key.strip()] = value
    if args.cards is not None:
        settings["cards"] = args.cards
    return load(chosen_class(args), **settings)


def chosen_bots(args: argparse.Namespace, game: Game) -> list[BotLike] | None:
    """The game's own functions come first, and then the bots that every game has."""

    @cache
    def chosen(text: str) -> BotLike:
        name = text.partition(":")[0]
        if function := own_bot(game, text):
            return function
        if text == "trained":
            from ...bots.learning.training import player_for

            if not kept.player(game, 1.0):
                print("Training a player, which takes a minute or two.", file=sys.stderr)
            # One seed, so that a stopped run can go on.
            return finish(player_for(game, 0, 1.0, usable_cores()))
        if name not in (*NAMES, "perfect"):
            nearest = suggest(name, [*own_bots(game), *NAMES, "trained"])
            raise TabletopError(f"There is no bot called {quote(text)}. {nearest}")
        return text

    return None if args.bots is None else [chosen(text.strip()) for text in args.bots]


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def print_table(rows: Rows) -> None:
    if rows:
        lines = [list(rows[0])] + [[" ".join(str(v).split()) for v in r.values()] for r in rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        for line in lines:
            print("  ".join(map(str.ljust, line, widths)).rstrip())

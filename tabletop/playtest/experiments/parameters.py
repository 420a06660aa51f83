"""Names the things that a sweep or a tuner can turn: an option, or a number in a sheet."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...bots import BotLike
from ...bots.base import FunctionBot
from ...bots.own import Function, named, numbers_of, own_bots, with_numbers
from ...engine.game import Game
from ...support.errors import TabletopError, quote, suggest, whole_number

NUMBER = re.compile(r"(?<![\w.])[+\-−–]?\d+(?!\w)")


class Parameter(NamedTuple):
    value: Any
    sheet: str = ""  # none for an option
    row: int = 0
    column: str = ""
    nth: int = -1  # which number in the cell's text, if the cell is not one itself


def parameters(game: Game) -> dict[str, Parameter]:
    """`players`, each option, and `ROW.COLUMN` for each number in a sheet.

    The numbers in a card's effect are `CARD.effect`, `CARD.effect2` and so on. A row outside the
    sheet `cards` has its sheet in front: `board.FL.votes`.
    """
    found = {
        key: Parameter(value) for key, value in {"players": game.players, **game.options}.items()
    }
    for sheet, rows in game.sheets.items():
        for at, row in enumerate(rows):
            name = f"{sheet}." * (sheet != "cards") + str(next(iter(row.values())))
            for column, cell in list(row.items())[1:]:
                if isinstance(cell, int):
                    found[f"{name}.{column}"] = Parameter(cell, sheet, at, column)
                elif column in getattr(game.SHEETS[sheet], "effects", ()):
                    for nth, text in enumerate(NUMBER.findall(cell)):
                        number = int(re.sub("[−–]", "-", text))
                        key = f"{name}.{column}{nth + 1 if nth else ''}"
                        found[key] = Parameter(number, sheet, at, column, nth)
    return found


def bot_parameters(game: Game, bots: Sequence[BotLike] = ()) -> dict[str, Function]:
    """`BOT.NUMBER`, with its function, for each number of these bots and the game's own."""
    found: dict[str, Function] = {}
    for one in [*bots, *own_bots(game).values()]:
        found = _own_numbers(one) | found
    return found


def with_bot_turned(
    game: Game, bots: Sequence[BotLike] | None, knob: str, value: Any
) -> list[BotLike]:
    """The line-up with that number set in its first such bot, or else with that bot first."""
    line = list(bots or ["greedy"] * len(game.sides))
    function, (name, _, key) = bot_parameters(game, line)[knob], knob.rpartition(".")
    at = next((at for at, one in enumerate(line) if knob in _own_numbers(one)), 0)
    line[at] = named(with_numbers(function, {key: value}), f"{name} as {key} varies")
    return line


def _own_numbers(bot: BotLike) -> dict[str, Function]:
    function = bot.function if isinstance(bot, FunctionBot) else bot
    name = getattr(function, "__name__", "").partition(":")[0]
    return {f"{name}.{key}": function for key in numbers_of(function)} if callable(function) else {}


def in_words(game: Game, name: str, parameter: Parameter) -> str:
    """What a designer would call it, such as `Longo: cost`."""
    if not parameter.sheet and "." in name:
        return "The bot {}: {}".format(*name.split("."))
    if not parameter.sheet:
        labels = {key.casefold(): option.label for key, option in game.OPTIONS.items()}
        return labels.get(name.strip().casefold(), "Players")
    row = game.sheets[parameter.sheet][parameter.row]
    thing = str(row.get("name") or next(iter(row.values())))
    thing += f" ({parameter.sheet})" * (parameter.sheet != "cards")
    if parameter.nth >= 0:
        text = row[parameter.column]
        number = list(NUMBER.finditer(text))[parameter.nth]
        phrase = text.split(";")[text.count(";", 0, number.start())].strip()
        return f"{thing}: the {number[0]} in “{phrase}”"
    column = "copies" if parameter.column == "count" else parameter.column.replace("_", " ")
    return f"{thing}: {column}"


def find_parameter(known: Mapping[str, Parameter], name: object) -> Parameter:
    for key, knob in known.items():
        if key.casefold() == str(name).strip().casefold():
            return knob
    raise TabletopError(
        f"There is no option or number called {quote(name)}. {suggest(name, known)}"
    )


def turned(game: Game, values: Mapping[str, Any]) -> Game:
    """The game with some knobs set."""
    known = parameters(game)
    changes: dict[str, Any] = {}
    for name, value in values.items():
        knob = find_parameter(known, name)
        if not knob.sheet:
            changes[next(key for key in known if known[key] is knob)] = value
            continue
        rows = changes.setdefault(knob.sheet, [dict(row) for row in game.sheets[knob.sheet]])
        row, number = rows[knob.row], whole_number(name, value, -(10**9), 10**9)
        if knob.nth < 0:
            row[knob.column] = number
        else:
            text = row[knob.column]
            old = list(NUMBER.finditer(text))[knob.nth]
            new = str(number) if old[0][0].isdigit() else f"{number:+}"
            row[knob.column] = text[: old.start()] + new + text[old.end() :]
    return game.variant(**changes)


def cards_of(game: Game, names: Mapping[str, Any] | list[str]) -> list[str]:
    """The cards that some knobs belong to."""
    known = parameters(game)
    found = [find_parameter(known, name) for name in names]
    card_sheets = {key for key, sheet in game.SHEETS.items() if getattr(sheet, "kinds", None)}
    cards = [knob for knob in found if knob.sheet in card_sheets]
    return list(dict.fromkeys(game.sheets[knob.sheet][knob.row]["name"] for knob in cards))

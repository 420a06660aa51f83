"""A school's theme holds: once it is chosen or linked, no game comes to the table in another."""

from tabletop.engine.game import Game

LASTING = "chocolate"  # as in kit/theme.js


def lasting_theme(game: Game, asked: str | None = None) -> str:
    """The theme that is asked for, or else the game's, if it holds and the game has it."""
    option = game.OPTIONS.get("theme")
    theme = game.options.get("theme") if asked is None else asked.strip().lower()
    return LASTING if option and theme == LASTING and LASTING in option.choices else ""


def themed(game: Game, theme: str) -> Game:
    if lasting_theme(game, theme) and not lasting_theme(game):
        return game.variant(theme=theme)
    return game

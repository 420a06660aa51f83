"""A set-up in a page's address, such as `?seed=7&players=4&events=3&seats=person,easy`."""

from collections.abc import Sequence

from tabletop.bots import BotLike
from tabletop.engine.chance import check_seed
from tabletop.engine.game import Game
from tabletop.sessions.seats import GUEST, LEVELS, PERSON, fill_seats
from tabletop.support.errors import TabletopError, quote, suggest

from .setup import checked
from .themes import LASTING

# Jupyter's own, and what chat apps and classroom tools add to links.
NOT_OURS = ("token", "template", "join", "utm_", "fbclid", "gclid", "authuser", "hl", "_")
ROOM_KEYS = {"room", "pair"}  # each takes a code, and then no setting counts
PAGE_THEMES = ("light", "dark", "JupyterLab Light", "JupyterLab Dark")


def read_address(
    query: dict[str, str], game: Game, seats: Sequence[BotLike]
) -> tuple[Game, list[BotLike], int | None] | None:
    """The game, seats and seed that an address asks for, or None if it asks for nothing."""
    known = ["seed", "players", "seats", *game.OPTIONS]  # never a sheet: that would name a file
    asked = {
        key: value
        for key, value in query.items()
        if (key in known or not key.startswith(NOT_OURS))
        and not (key == "theme" and value in PAGE_THEMES)
        and not (key == "theme" and value == LASTING and key not in known)  # a school's link
    }
    if not asked:
        return None
    for key in asked:
        if key not in known:
            raise TabletopError(f"There is no setting {quote(key)}. {suggest(key, known)}")
    seed = check_seed(asked.pop("seed")) if "seed" in asked else None
    if "seats" in asked:
        seats = asked.pop("seats").split(",")
        for who in seats:
            if who not in (PERSON, GUEST, *LEVELS):
                nearest = suggest(who, (PERSON, GUEST, *LEVELS))
                raise TabletopError(f"A seat cannot be {quote(who)}. {nearest}")
        if GUEST in seats and len(seats) > game.players:  # nobody is left without a seat
            asked.setdefault("players", str(len(seats)))
    game = game.variant(**checked(game, asked), rules_version=None)
    return game, fill_seats(seats, game.players), seed

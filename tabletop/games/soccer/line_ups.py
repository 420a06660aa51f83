"""A match between two chosen teams, for a notebook that asks about one position."""

from collections.abc import Sequence

from ...engine.game import Game
from ...engine.match import Match, replay
from ...support.errors import TabletopError


def _team(game: Game, names: Sequence[str]) -> list[str]:
    """Keeper first: paired with a field player, a keeper could leave the drafter no choice."""
    keepers = [name for name in names if game.card(name)["kind"] == "keeper"]
    if len(keepers) != 1:
        raise TabletopError("Each team needs exactly one keeper.")
    return keepers + [name for name in names if name not in keepers]


def kick_off(game: Game, blues: Sequence[str], reds: Sequence[str], seed: object) -> Match:
    """The draft is really played, with its pairs arranged, so the match saves like any other."""
    first, second = _team(game, blues), _team(game, reds)
    if len(first) != len(second) or len(set(first + second)) != 2 * len(first):
        raise TabletopError("The teams need the same number of players, and none twice.")
    cards = [{**game.card(name), "count": 1} for name in first + second]
    record = game.variant(cards=cards, field_players=len(first) - 1).start(seed).record()
    pairs: list[list[str]] = [[first[at], second[at]] for at in range(len(first))]
    pairs.append([])
    record["setup"] = pairs[0]
    record["moves"] = [[f"take:{pairs[at][at % 2]}", pairs[at + 1]] for at in range(len(first))]
    return replay(type(game), record)

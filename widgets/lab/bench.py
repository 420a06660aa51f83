"""What the lab's panels share: the version being tested, its baseline, and the bots."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tabletop.engine.chance import check_seed
from tabletop.engine.game import Game
from tabletop.playtest.experiments.comparison import changed_cards

from ..kit import blocks as b
from ..kit.page import Block
from .background import Background

MOST_NAMED = 4
BOTS = (
    "Greedy takes the move that looks best by the game's rules of thumb, like a sensible newcomer. "
    "A greedy bot with a style leans on that one strategy. Random picks any legal move. Search "
    "imagines 32 ways that the game may go before each move: it plays better, and is far slower. "
    "The bots take turns in the seats. A seed makes a run repeat exactly."
)


class Bench:
    def __init__(self, game: Game, seed: int | None = None) -> None:
        self.game = self.baseline = game
        self.background = Background()
        self.seed = "" if seed is None else str(seed)
        self.bots = {"first": "greedy", "rest": "greedy"}

    def start(
        self,
        label: str,
        experiment: Callable[..., Any],
        then: Callable[[Any], object],
        so_far: Callable[[Any], object] | None = None,
        **more: Any,
    ) -> None:
        if set(self.bots.values()) != {"greedy"}:  # else the default, which suits any number
            more["bots"] = [self.bots["first"]] + [self.bots["rest"]] * (len(self.game.sides) - 1)
        seed = check_seed(self.seed) if self.seed.strip() else None
        more.setdefault("game", self.game.variant())  # a copy, as a table may be playing this one
        self.background.start(label, partial(experiment, seed=seed, **more), then, so_far)

    def button(self, label: str, run: Callable[[], object]) -> Block:
        return b.button(label, run, primary=True, disabled=self.background.busy)

    def settings(self) -> list[Block | None]:
        kinds = {
            "greedy": "Greedy: sensible and quick",
            **{f"greedy:{style}": f"Greedy, in the {style} style" for style in self.game.styles},
            "random": "Random: any legal move",
            "search:32": "Search: thinks ahead, slowly",
        }
        several = len(self.game.sides) > 1
        return [
            b.choice("Bot", self.bots, "first", kinds),
            b.choice("Against", self.bots, "rest", kinds) if several else None,
            b.entry("Seed", self, "seed", "any"),
            b.fold("Who are the bots?", b.text(BOTS)),
        ]


def changes(before: Game, after: Game) -> str:
    """How two versions differ, in a few words. Empty if they do not."""
    old, new = before.settings(), after.settings()
    found = [f"{key} {new[key]}" for key in ("players", *after.options) if old[key] != new[key]]
    cards = changed_cards(before, after)
    found += cards[:MOST_NAMED] + [f"{len(cards) - MOST_NAMED} more cards"] * (
        len(cards) > MOST_NAMED
    )
    for key, sheet in after.SHEETS.items():
        holds_cards = bool(getattr(sheet, "kinds", ()))
        if old[key] != new[key] and not (cards and holds_cards):
            found.append(f"the {key} sheet")
    return ", ".join(found)

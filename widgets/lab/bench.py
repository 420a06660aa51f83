"""What the lab's panels share: the version being tested, its baseline, and the bots."""

from collections.abc import Callable
from threading import Event
from typing import Any

from tabletop.bots import BotLike
from tabletop.bots.base import Bot
from tabletop.bots.own import own_bots
from tabletop.engine.chance import check_seed
from tabletop.engine.game import Game
from tabletop.playtest.experiments.comparison import changed_cards
from tabletop.playtest.report.players import EFFORT
from tabletop.support.errors import TabletopError
from tabletop.support.processes import usable_cores
from tabletop.support.web_workers import give_way
from tabletop.support.work import finish

from ..kit import blocks as b
from ..kit.frames import Block
from .background import Background

MOST_NAMED = 4
TRAINED, OWN = "trained", "own "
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
        self.player: Bot | None = None  # trained, by the last report or when first asked for
        self.own = own_bots(game)

    def take_player(self, player: Bot | None) -> None:
        """The other experiments go on with the player that a report has trained."""
        if player and set(self.bots.values()) <= {"greedy", TRAINED}:
            self.player, self.bots = player, dict.fromkeys(self.bots, TRAINED)

    def _bot(self, name: str, cancel: Event) -> BotLike:
        if name != TRAINED:
            return self.own[name.removeprefix(OWN)] if name.startswith(OWN) else name
        return self.trained(cancel)

    def trained(self, cancel: Event) -> Bot:
        if self.player is None:
            from tabletop.bots.learning.training import player_for

            def stop_if_asked(_: float) -> None:
                give_way()
                if cancel.is_set():
                    raise TabletopError("Stopped while a player was being trained.")

            training = player_for(self.game.variant(), 0, EFFORT, usable_cores())
            self.player = finish(training, stop_if_asked)
        return self.player

    def start(
        self,
        label: str,
        experiment: Callable[..., Any],
        then: Callable[[Any], object],
        so_far: Callable[[Any], object] | None = None,
        retrains: bool = False,
        **more: Any,
    ) -> None:
        names = [self.bots["first"]] + [self.bots["rest"]] * (len(self.game.sides) - 1)
        seed = check_seed(self.seed) if self.seed.strip() else None
        more.setdefault("game", self.game.variant())  # a copy, as a table may be playing this one

        def run(**watching: Any) -> Any:
            # Or else the default, which suits any number of players.
            if set(names) != {"greedy"} and not (retrains and set(names) == {TRAINED}):
                more["bots"] = [self._bot(name, watching["cancel"]) for name in names]
            return experiment(seed=seed, **more, **watching)

        self.background.start(label, run, then, so_far)

    def button(self, label: str, run: Callable[[], object]) -> Block:
        return b.button(label, run, primary=True, disabled=self.background.busy)

    def settings(self) -> list[Block | None]:
        kinds = {
            "greedy": "Greedy: sensible and quick",
            **{f"greedy:{style}": f"Greedy, in the {style} style" for style in self.game.styles},
            "random": "Random: any legal move",
            "search:32": "Search: thinks ahead, slowly",
            **{OWN + name: f"Your own: {name}" for name in self.own},
        }
        if not self.game.writes_rate:
            kinds["greedy"] = "Greedy: a report trains a better one"
            kinds[TRAINED] = "Trained: has learnt by playing itself"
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

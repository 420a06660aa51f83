"""The playtest lab: from a designer's sheet to findings, and on to a fix."""

from functools import partial
from pathlib import Path
from typing import Any

from tabletop.cards.decks.deck import deck
from tabletop.cards.reading.cells import MAX_BYTES
from tabletop.cards.reading.files import ACCEPT, Upload
from tabletop.engine.errors import TabletopError, quote, suggest
from tabletop.engine.game import Game
from tabletop.engine.match import Match
from tabletop.engine.saves import unseal
from tabletop.games import find, load, loads, names, recognise
from tabletop.playtest.report.findings import Report

from ..kit import blocks as b
from ..kit.page import Action, Blocks, Page, Panel
from ..kit.traits import held
from ..sheets.deck import DeckPanel
from .bench import Bench, changes
from .editing import EditPanel
from .experiments import ComparePanel, SweepPanel, TunePanel
from .long_run import LongRunPanel
from .playing import Playing
from .reporting import ReportPanel

REPORT, EDIT, COMPARE, PLAY, DECK = "Report", "Edit", "Compare", "Play", "Draw odds"


class Workspace:
    """One game's work. It is kept while another game is open."""

    def __init__(self, game: Game, lab: "Lab") -> None:
        self.bench = bench = Bench(game)
        self.edit = EditPanel(bench)
        self.report = ReportPanel(bench, lab._play_on, compare_with=lab._compare_with)
        self.compare = ComparePanel(bench)
        self.playing = Playing(bench)
        self.panels: dict[str, Panel] = {
            REPORT: self.report,
            EDIT: self.edit,
            COMPARE: self.compare,
            "Sweep": SweepPanel(bench),
            "Tune": TunePanel(bench, self.edit.adopt),
            PLAY: self.playing,
            "Many games": LongRunPanel(bench),
        }


class Lab(Page):
    """The lab, open on a game: a name, a loaded game, or the class of your own."""

    game: Game = held(Game, "The version being tested now, with its edits.", settable=True)
    report: Report | None = held(Report, "That game's last report.", optional=True)
    tab: str = held(str, "The open tab, by its label.", settable=True)

    def __init__(self, game: str | Game | type[Game] = "frontrunner") -> None:
        first = load(game)
        self._spaces = {first.name: Workspace(first, self)}
        super().__init__()
        self.keep_as = "tabletop:lab"
        self._titles = {name: find(name).title for name in names()}
        self._titles[first.name] = first.heading()
        self._own = first
        self._name, self._tab, self._said = first.name, REPORT, ""
        self._offer: str | None = None  # edits that the browser kept
        self._kept: tuple[Game | None, str | None] = (None, None)
        self._deck = DeckPanel()
        self._deck_of: Game | None = None  # the game whose cards it shows, if not a dropped list
        self.draw()

    def holds(self) -> dict[str, Any]:
        return {"game": self._game, "report": self._space.report.report, "tab": self._tab}

    def take(self, name: str, value: Any) -> None:
        if name == "game":
            self._adopt(value)
        elif value in (tabs := [*self._space.panels, DECK]):
            self._show(value)
        else:
            raise TabletopError(f"The lab has no tab {quote(value)}. {suggest(value, tabs)}")

    @property
    def _game(self) -> Game:
        return self._space.bench.game

    @property
    def _space(self) -> Workspace:
        return self._spaces[self._name]

    def arrive(self, query: dict[str, str], kept: str | None) -> None:
        self._offer = kept or None
        if "game" in query:
            self._open(query["game"])
        if "players" in query:
            self._set_players(query["players"])

    def keep(self) -> str | None:
        """An edited game, as the save of a match that has not begun."""
        game, original = self._game, self._space.edit.editor.original
        if self._kept[0] is not game:
            edited = (game.options, game.sheets) != (original.options, original.sheets)
            self._kept = game, game.start(0).dumps() if edited else None
        return self._kept[1]

    def _restore(self) -> None:
        save, self._offer = (self._offer or "").encode(), None
        own = unseal(save)["game"] == self._own.name
        self._adopt(loads(save, self._own if own else None).game.variant(rules_version=None))

    def _adopt(self, game: Game) -> None:
        if game.name not in self._titles:
            self._titles[game.name], self._spaces[game.name] = game.heading(), Workspace(game, self)
        self._open(game.name)
        self._set_players(game.players)
        self._space.edit.adopt(game)

    def _compare_with(self, baseline: Game) -> None:
        self._space.bench.baseline, self._tab = baseline, COMPARE
        self._space.compare.run()

    def _open(self, name: str) -> None:
        if name not in self._spaces:
            self._spaces[name] = Workspace(load(name), self)
        if name != self._name:
            self._space.bench.background.stop()  # its finished games will be there on return
        self._name, self._said = name, ""
        self._show(self._tab)

    def _set_players(self, players: object) -> None:
        bench = self._space.bench
        baseline = bench.baseline.variant(players=players)
        self._space.edit.change(players=players)
        bench.baseline = baseline

    def _show(self, tab: object) -> None:
        self._tab = str(tab) if tab == DECK or tab in self._space.panels else REPORT
        has_cards = bool(self._game.sheets.get("cards"))
        if tab == DECK and not self._deck.upload and has_cards and self._deck_of is not self._game:
            self._deck, self._deck_of = DeckPanel(deck(self._game)), self._game

    def _drop(self, upload: Upload) -> None:
        found = recognise(upload, also=self._game) or recognise(upload, also=self._own)
        if found is None:
            self._deck.load(upload)
            self._tab = DECK
            self._said = f"{upload.name} is no sheet of a game here, so it is open as a card list."
            return
        name, sheet = found
        self._open(name)
        space = self._space
        space.edit.editor.load(upload, sheet)
        self._said = f"{upload.name} is now the {sheet} sheet of {self._titles[name]}."
        self._said = " ".join([self._said, *space.edit.editor.notes()])
        self._tab = REPORT if space.edit.editor.sound else EDIT
        if space.edit.editor.sound:
            space.bench.background.drop()
            space.report.replay = None
            space.report.run()

    def _play_on(self, match: Match) -> None:
        self._space.playing.sit(match)
        self._tab = PLAY

    def _panel(self) -> Blocks:
        space = self._space
        if self._tab == DECK:
            return self._deck.blocks()
        if self._tab != EDIT and not space.edit.editor.sound:
            return [
                b.text("A sheet has problems, so there is no game to test yet.", "bad"),
                b.button("Mend the sheet", partial(self._show, EDIT), primary=True),
            ]
        return space.panels[self._tab].blocks()

    def blocks(self) -> Blocks:
        game, bench = self._game, self._space.bench
        picked = {"game": self._name, "players": game.players}
        edits = changes(bench.baseline, game)
        said = " ".join(filter(None, [self._said, edits and f"Changed: {edits}."]))
        return [
            b.custom(
                Path(__file__).with_name("lab.js"),
                game=[
                    b.choice(
                        "Game",
                        picked,
                        "game",
                        self._titles,
                        lambda: self._open(str(picked["game"])),
                    ),
                    b.choice(
                        "Players",
                        picked,
                        "players",
                        game.player_counts,
                        lambda: self._set_players(picked["players"]),
                    ),
                ],
                drop=b.upload("Choose a sheet", self._drop, ACCEPT, MAX_BYTES),
                said=said,
                restore=b.button("Restore your last edits", self._restore) if self._offer else None,
                tabs=[*self._space.panels, DECK],
                tab=self._tab,
                show=Action("lab tab", self._show),
                progress=bench.background.block(),
                panel=self._panel(),
            )
        ]

    def close(self) -> None:
        for space in getattr(self, "_spaces", {}).values():
            space.bench.background.drop()
        super().close()

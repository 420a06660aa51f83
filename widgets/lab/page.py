"""The playtest lab: from a designer's sheet to findings, and on to a fix."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from tabletop.cards.decks.deck import deck
from tabletop.cards.reading.cells import MAX_BYTES
from tabletop.cards.reading.files import ACCEPT, Upload
from tabletop.engine.game import Game
from tabletop.engine.match import Match
from tabletop.engine.saves import unseal
from tabletop.games import find, known, load, loads, recognise
from tabletop.playtest.experiments.comparison import changed_cards
from tabletop.playtest.report.findings import FINE, Finding, Report
from tabletop.playtest.report.real_games import looks_like_saves, read_saves
from tabletop.playtest.simulation.journal import fingerprint
from tabletop.support.errors import TabletopError, quote, suggest

from ..kit import blocks as b
from ..kit.frames import Action, Blocks, Panel
from ..kit.records import Record, Records, new_name
from ..kit.traits import held
from ..kit.visited import VisitedPage
from ..sheets.deck import DeckPanel
from .bench import Bench, changes
from .editing import EditPanel
from .experiments import ComparePanel, SweepPanel, TunePanel
from .long_run import LongRunPanel
from .playing import Playing
from .printing import PrintPanel
from .reporting import ReportPanel
from .versions import VersionsPanel, as_text

REPORT, EDIT, COMPARE, PLAY, DECK = "Report", "Edit", "Compare", "Play", "Draw odds"
MAX_SAVES = 10_000_000  # bytes in one drop


def _game_of(upload: Upload) -> str:
    try:
        return str(unseal(upload.data)["game"])
    except TabletopError:
        return ""


class Workspace:
    """One game's work. It is kept while another game is open."""

    def __init__(self, game: Game, lab: "Lab") -> None:
        self.bench = bench = Bench(game)
        self.edit = EditPanel(bench, self.ask)
        self.lab, self.origin = lab, fingerprint(game)
        self.report = ReportPanel(bench, lab._play_on, mending=self)
        self.kept: tuple[Game, str | None] = (game, None)
        self.compare = ComparePanel(bench)
        self.playing = Playing(bench)
        self.panels: dict[str, Panel] = {
            REPORT: self.report,
            EDIT: self.edit,
            COMPARE: self.compare,
            "Versions": VersionsPanel(bench, lab._shelf, lab._read, lab._adopt, lab._compare_with),
            "Sweep": SweepPanel(bench),
            "Tune": TunePanel(bench, self.edit.adopt),
            PLAY: self.playing,
            "Many games": LongRunPanel(bench),
            "Print": PrintPanel(bench, lambda: lab._deck.deck if lab._deck.upload else None),
        }

    def edits(self) -> str | None:
        """The game as text, if it has been edited."""
        game, original = self.bench.game, self.edit.editor.original
        if self.kept[0] is not game:
            edited = (game.options, game.sheets) != (original.options, original.sheets)
            self.kept = game, as_text(game) if edited else None
        return self.kept[1]

    def edit_card(self, found: Report, finding: Finding) -> None:
        self.edit.find(finding.subject)
        self.edit.mending, self.lab._tab = (found, finding), EDIT

    def ask(self, found: Report, finding: Finding | None = None) -> None:
        """Without a finding, it is about the card being edited, a changed one, or the worst."""
        game, mending = self.bench.game, self.edit.mending
        if not changes(found.game, game):
            raise TabletopError("Nothing has changed since the report. Edit a card or an option.")
        changed, editing = changed_cards(found.game, game), mending and mending[1]
        faults = [one for one in found.findings if one.level != FINE and not one.real]
        faults.sort(key=lambda one: (one.subject not in changed, one is not editing))
        if finding := finding or next(iter(faults), None):
            self.compare.ask(found, finding)
            self.bench.baseline, self.lab._tab = found.game, COMPARE
        else:
            self.lab._compare_with(found.game)


class Lab(VisitedPage):
    """The lab, open on a game: a name, a loaded game, or the class of your own."""

    game: Game = held(Game, "The version being tested now, with its edits.", settable=True)
    report: Report | None = held(Report, "That game's last report.", optional=True)
    tab: str = held(str, "The open tab, by its label.", settable=True)

    def __init__(self, game: str | Game | type[Game] = "frontrunner") -> None:
        first = load(game)
        self._shelf = Records("tabletop:lab:versions", earlier="tabletop:lab")
        self._spaces = {first.name: Workspace(first, self)}
        super().__init__()
        self.records = self._shelf
        self._titles: dict[str, str] = {}
        for name in known():
            with suppress(TabletopError):  # an installed game that is broken
                self._titles[name] = find(name).title or name
        self._titles[first.name] = first.heading()
        self._own = first
        self._name, self._tab, self._said = first.name, REPORT, ""
        self._offer: str | None = None  # edits that the browser kept
        self._drafted: set[str] = set()  # the records of this tab's unnamed edits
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

    def arrive(self, query: dict[str, str]) -> None:
        self._shelf.migrate(self._keep_earlier)
        unnamed = (one.text for one in self._shelf.all() if not one.about.get("title"))
        self._offer = next(unnamed, None)
        if "game" in query:
            self._open(query["game"])
        if "players" in query:
            self._set_players(query["players"])
        self._shelf.open = self._shelf.open or new_name()
        for record in reversed(self._shelf.all()):
            name = str(record.about.get("game"))
            if record.name == f"{self._shelf.open}:{name}" and name in self._titles:
                self._go_on(record, name)

    def _keep_earlier(self, text: str) -> None:
        """The last edits, which earlier releases kept apart from the versions."""
        if text not in [one.text for one in self._shelf.all()]:
            about = {"game": unseal(text)["game"], "changes": "as you last left it"}
            self._shelf.put(new_name(), text, about)

    def _go_on(self, record: Record, name: str) -> None:
        """After a reload, unless a notebook's cell now opens the lab on another version."""
        original = self._own if name == self._own.name else load(name)
        if record.about.get("of") == fingerprint(original):
            self._adopt(self._read(record.text))
            if self._space.compare.restore(record.about.get("answer")):
                self._tab = COMPARE
            self._shelf.read(record.name)
            self._drafted.add(record.name)
            self._offer = None
        else:
            self._shelf.open = new_name()  # those edits stay, as another version

    def store(self) -> None:
        for name, space in self._spaces.items():
            record, text = f"{self._shelf.open}:{name}", space.edits()
            if text is not None:
                original = space.edit.editor.original
                about = {"game": name, "of": space.origin, "answer": space.compare.keep()}
                self._shelf.put(
                    record, text, about | {"changes": changes(original, space.bench.game)}
                )
                self._drafted.add(record)
            elif record in self._drafted:
                self._drafted.remove(record)
                self._shelf.delete(record)

    def clash(self, mine: Record) -> None:
        """A copy of this tab has written there, so `store` now puts these edits elsewhere."""
        self._shelf.open = new_name()

    def _read(self, text: str) -> Game:
        save = text.encode()
        own = unseal(save)["game"] == self._own.name
        return loads(save, self._own if own else None).game.variant(rules_version=None)

    def _restore(self) -> None:
        save, self._offer = self._offer or "", None
        self._adopt(self._read(save))

    def _adopt(self, game: Game) -> None:
        if game.name not in self._titles:
            self._titles[game.name], self._spaces[game.name] = game.heading(), Workspace(game, self)
        self._open(game.name)
        self._set_players(game.players)
        self._space.edit.adopt(game)

    def _compare_with(self, baseline: Game) -> None:
        self._space.bench.baseline, self._tab = baseline, COMPARE
        self._space.compare.answered_for = None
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
        if tab == REPORT:
            self._space.edit.mending = None
        has_cards = bool(self._game.sheets.get("cards"))
        if tab == DECK and not self._deck.upload and has_cards and self._deck_of is not self._game:
            self._deck, self._deck_of = DeckPanel(deck(self._game)), self._game

    def _drop_saves(self, names: list[str], *files: bytes) -> None:
        """They are added to those already there, and the report is run again."""
        uploads = [Upload(str(name), data) for name, data in zip(names, files, strict=True)]
        named = {name for one in uploads if (name := _game_of(one)) in self._titles}
        if named and self._name not in named:
            self._open(min(named))
        panel = self._space.report
        saves = list(dict.fromkeys([*panel.saves, *uploads]))
        real = read_saves(self._game, saves)
        self._said = f"Real games to set beside the bots': {len(real.games)}."
        if not real.games:
            self._said = " ".join(["No save can be counted.", *real.notes[:10]])
            return
        panel.saves, panel.replay, self._tab = saves, None, REPORT
        self._space.bench.background.drop()
        panel.run()

    def _drop(self, upload: Upload) -> None:
        if looks_like_saves(upload):
            self._drop_saves([upload.name], upload.data)
            return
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
                saves={"action": Action("saves", self._drop_saves), "limit": MAX_SAVES},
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

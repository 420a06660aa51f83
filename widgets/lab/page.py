"""The playtest lab: from a designer's sheet to findings, and on to a fix."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from tabletop.cards.decks.deck import deck
from tabletop.cards.faces import look_in
from tabletop.cards.pictures import is_picture_name
from tabletop.cards.reading.cells import MAX_BYTES
from tabletop.cards.reading.files import ACCEPT, Upload, read_tabs
from tabletop.engine.game import Game
from tabletop.engine.match import Match
from tabletop.engine.saves import unseal
from tabletop.families import FAMILIES, family, workbook
from tabletop.games import find, known, load, loads, recognise
from tabletop.playtest.report.findings import Report
from tabletop.playtest.report.real_games import looks_like_saves, read_saves
from tabletop.playtest.simulation.journal import fingerprint
from tabletop.support.errors import TabletopError, quote, suggest

from ..kit import blocks as b
from ..kit.frames import Action, Block, Blocks, Download, Panel
from ..kit.records import Record, Records, new_name
from ..kit.traits import held
from ..kit.visited import VisitedPage
from ..sheets.deck import DeckPanel
from ..sheets.memory import Memory
from ..sheets.reading import question
from .artwork import Artwork
from .bench import changes
from .keeping import Version, read_version
from .looking import MAX_DROP, LookPanel
from .outcomes import KEPT
from .printing import PrintPanel
from .workbooks import Workbooks
from .workspace import COMPARE, EDIT, PLAY, REPORT, Workspace

DECK, LOOK, PRINT = "Draw odds", "Look", "Print"
UNREADY = (
    "Check which of your columns is which, and mend what is not understood. A card that is marked "
    "as not modelled still prints, but is left out of every game."
)
Answers = list[tuple[str, Callable[[], object]]]


def _game_of(upload: Upload) -> str:
    try:
        return str(unseal(upload.data)["game"])
    except TabletopError:
        return ""


class Lab(VisitedPage):
    """The lab, open on a game: a name, a loaded game, or the class of your own."""

    game: Game = held(Game, "The version being tested now, with its edits.", settable=True)
    report: Report | None = held(Report, "That game's last report.", optional=True)
    tab: str = held(str, "The open tab, by its label.", settable=True)

    def __init__(self, game: str | Game | type[Game] = "frontrunner") -> None:
        self._own = first = load(game)
        self._shelf = Records("tabletop:lab:versions", earlier="tabletop:lab")
        self._memory = Memory(self._shelf)
        self._workbooks = Workbooks(self._memory)
        self._spaces = {first.name: self._workspace(first)}
        self._deck = DeckPanel(memory=self._memory)
        self._artwork = Artwork(lambda: self._space, lambda: self._deck, self._memory)
        self._print = PrintPanel(self._artwork)
        self._shared: dict[str, Panel] = {LOOK: LookPanel(self._artwork), PRINT: self._print}
        super().__init__()
        self.records = self._shelf
        self._titles: dict[str, str] = {}
        for name in known():
            with suppress(TabletopError):  # an installed game that is broken
                self._titles[name] = find(name).title or name
        self._titles[first.name] = first.heading()
        self._name, self._tab, self._said = first.name, REPORT, ""
        self._offer: str | None = None  # edits that the browser kept
        self._drafted: set[str] = set()  # the records of this tab's unnamed edits
        self._deck_of: Game | None = None  # the game whose cards it shows, if not a dropped list
        self._questions: list[tuple[str, Answers]] = []  # about dropped files
        self.draw()

    def holds(self) -> dict[str, Any]:
        return {"game": self._game, "report": self._space.report.report, "tab": self._tab}

    def take(self, name: str, value: Any) -> None:
        if name == "game":
            self._enter(value)
            self._space.set_players(value.players)
            self._space.edit.adopt(value)
        elif value in self._tabs:
            self._show(value)
        else:
            raise TabletopError(f"The lab has no tab {quote(value)}. {suggest(value, self._tabs)}")

    @property
    def _game(self) -> Game:
        return self._space.bench.game

    @property
    def _space(self) -> Workspace:
        return self._spaces[self._name]

    @property
    def _tabs(self) -> list[str]:
        return [*self._space.panels, *self._shared, DECK]

    def _workspace(self, game: Game) -> Workspace:
        space = Workspace(game, self._memory, self._read, self._show)
        if game is not self._own and (state := self._workbooks.state(game.name)):
            space.dropped, space.edit.editor.asks_columns = True, state == "unready"
        return space

    def _original(self, name: str) -> Game:
        if name in self._spaces:
            return self._spaces[name].original
        return self._workbooks.game(name) or load(name)

    # Keeping.

    def arrive(self, query: dict[str, str]) -> None:
        self._shelf.migrate(self._keep_earlier)
        self._titles = self._workbooks.titles() | self._titles
        unnamed = (one for one in self._shelf.all() if not one.about.get("title"))
        self._offer = next((one.text for one in unnamed if one.about.get("changes")), None)
        if "game" in query:
            self._open(query["game"])
        if "players" in query:
            self._space.set_players(query["players"])
        self._shelf.open = self._shelf.open or new_name()
        for record in reversed(self._shelf.all()):
            name = str(record.about.get("game"))
            if record.name == f"{self._shelf.open}:{name}" and name in self._titles:
                self._go_on(record, name)
        self._artwork.recall()
        self._said = self._deck.recall() or self._said

    def _keep_earlier(self, text: str) -> None:
        """The last edits, which earlier releases kept apart from the versions."""
        if text not in [one.text for one in self._shelf.all()]:
            about = {"game": unseal(text)["game"], "changes": "as you last left it"}
            self._shelf.put(new_name(), text, about)

    def _go_on(self, record: Record, name: str) -> None:
        """After a reload, unless a notebook's cell now opens the lab on another version."""
        if record.about.get("of") != fingerprint(self._original(name)):
            self._shelf.open = new_name()  # those edits stay, as another version
            return
        try:
            version = self._read(record.text)
        except TabletopError:
            self._shelf.open = new_name()  # so that nothing is written over it
            raise
        self._open(name)
        self._space.open(version, resuming=True)
        if self._space.compare.restore(record.about.get("answer")):
            self._tab = COMPARE
        if not self._space.edit.editor.sound:
            self._tab = EDIT
        self._shelf.read(record.name)
        self._drafted.add(record.name)
        self._offer = None

    def store(self) -> None:
        for name, space in self._spaces.items():
            record, text = f"{self._shelf.open}:{name}", space.edits()
            space.file_report()
            if text is not None:
                about = {"game": name, "of": space.origin, "answer": space.compare.keep()}
                self._shelf.put(record, text, about | {"changes": space.versions.changes()})
                self._drafted.add(record)
            elif record in self._drafted:
                self._drafted.remove(record)
                self._shelf.delete(record)

    def clash(self, mine: Record) -> None:
        """A copy of this tab has written there, so `store` now puts these edits elsewhere."""
        if mine.name.startswith(f"{self._shelf.open}:"):
            self._shelf.open = new_name()

    def _read(self, text: str) -> Version:
        def match_in(save: str) -> Match:
            name = unseal(save.encode())["game"]
            return loads(save.encode(), self._original(name) if name in self._titles else None)

        return read_version(text, match_in)

    def _restore(self) -> None:
        text, self._offer = self._offer or "", None
        version = self._read(text)
        self._enter(version.game)
        self._space.versions.open(version)
        if not self._space.edit.editor.sound:
            self._tab = EDIT

    # Moving about.

    def _enter(self, game: Game) -> None:
        if game.name not in self._titles:
            self._titles[game.name], self._spaces[game.name] = game.heading(), self._workspace(game)
        self._open(game.name)

    def _open(self, name: str) -> None:
        if name not in self._spaces:
            self._spaces[name] = self._workspace(self._original(name))
        if name != self._name:
            self._space.bench.background.stop()  # its finished games will be there on return
        self._name, self._said, self._artwork.of_list = name, "", False
        self._show(self._tab)

    def _show(self, tab: object) -> None:
        self._tab = str(tab) if tab in self._tabs else REPORT
        if tab == REPORT:
            self._space.edit.mending = None
        has_cards = bool(self._game.sheets.get("cards"))
        if (
            tab == DECK
            and not self._deck.upload
            and has_cards
            and (self._deck_of is not self._game or not self._deck.deck)
        ):
            self._deck.show(deck(self._game))
            self._deck_of = self._game

    # Dropped files.

    def _drop_several(self, names: list[str], *files: bytes) -> None:
        uploads = [Upload(str(name), data) for name, data in zip(names, files, strict=True)]
        pictures = [one for one in uploads if is_picture_name(one.name)]
        saves = [one for one in uploads if looks_like_saves(one)]
        self._questions, said = [], []
        sheets: dict[tuple[str, str] | None, list[Upload]] = {}  # by what each would replace
        looks = []
        for upload in (one for one in uploads if one not in pictures and one not in saves):
            try:
                if len(read_tabs(upload)[1]) == 1 and look_in(upload):
                    looks.append(upload)
                elif workbook.is_game(upload):
                    self._use_workbook(upload)
                    said.append(self._said)
                else:
                    sheets.setdefault(self._recognise(upload), []).append(upload)
            except TabletopError as error:
                if len(uploads) == 1:
                    raise
                said.append(str(error))
        for first, *rivals in sheets.values():
            if rivals:
                answers: Answers = [(x.name, partial(self._drop, x)) for x in (first, *rivals)]
                self._questions.append(("One of these sheets can be open. Which?", answers))
            else:
                self._drop_sheet(first)
                said.append(self._said)
        for look in looks:
            self._artwork.set_face(look_in(look))
            self._tab = LOOK
            said.append(f"{look.name} is now the cards' look.")
        if pictures:
            said.append(self._artwork.add(pictures))
            self._tab = self._tab if sheets else LOOK
        if saves:
            self._drop_saves(saves)
            said.append(self._said)
        self._said = " ".join(filter(None, said))

    def _drop(self, upload: Upload) -> None:
        waiting = self._questions
        self._drop_several([upload.name], upload.data)
        self._questions += [x for x in waiting if upload.name not in x[0]]

    def _recognise(self, upload: Upload, surely: bool = False) -> tuple[str, str] | None:
        found = recognise(upload, self._game, surely)
        return found or recognise(upload, self._own, surely)

    def _drop_sheet(self, upload: Upload) -> None:
        self._said = ""
        if found := self._recognise(upload, surely=True):
            self._use_sheet(upload, *found)
        elif found := self._recognise(upload):
            title, sheet = self._titles[found[0]], found[1]
            words = f"{upload.name} is shaped like the {sheet} sheet of {title}, with other names."
            answers: Answers = [
                ("A list of my own", partial(self._use_list, upload)),
                (f"A sheet for {title}", partial(self._use_sheet, upload, *found)),
            ]
            self._questions.append((f"{words} Which is it?", answers))
        else:
            self._use_list(upload)

    def _use_list(self, upload: Upload) -> None:
        if self._space.edit.editor.asks_columns:
            self._open(self._own.name)
        self._deck.load(upload)
        self._tab, self._artwork.of_list = DECK, True
        self._said = f"{upload.name} is no sheet of a game here, so it is open as a card list."
        if face := look_in(upload):
            self._memory.put(f"look list/{upload.name}", face.rows())
        answers: Answers = [(f"A {one}", partial(self._make_game, upload, one)) for one in FAMILIES]
        self._questions.append(("To playtest it too: which kind of game is it most like?", answers))

    def _use_workbook(self, upload: Upload) -> None:
        """One that is here already is a new version of its game, to compare with the last."""
        new = workbook.game_from(upload, own_cards=False)()
        old = self._original(new.name) if new.name in self._titles else None
        same = old and (old.family, old.player_counts) == (new.family, new.player_counts)
        if same and self._workbooks.state(new.name) != "unready":
            self._open(new.name)
            self._space.edit.change(**new.options)
            self._use_sheet(upload, new.name, "cards")
            return
        try:
            self._add_game(upload, ready=True)
        except TabletopError:
            self._add_game(upload, ready=False)
            self._space.edit.editor.load(upload)

    def _make_game(self, upload: Upload, kind: str) -> None:
        title = Path(upload.name).stem
        title = f"My {title}" if title.lower() in known() else title
        data = workbook.written(family(kind)(), title, face=look_in(upload))
        self._add_game(Upload(f"{title}.xlsx", data), ready=False)
        self._deck.close_list()  # so that Draw odds follows the game's edits
        self._space.edit.editor.load(upload)

    def _add_game(self, upload: Upload, ready: bool) -> None:
        name = workbook.game_from(upload, own_cards=False).name
        if name in (*known(), self._own.name):
            raise TabletopError(f"Another game here is called {name}. Rename {upload.name}.")
        game = self._workbooks.add(upload, ready)
        self._space.bench.background.drop()
        if name in self._spaces and not self._spaces[name].edit.editor.asks_columns:
            self._spaces[name].versions.set_aside()
        self._titles[name], self._spaces[name] = game.heading(), self._workspace(game)
        self._open(name)
        self._tab = REPORT if ready else EDIT
        if ready:
            self._said = " ".join(self._space.edit.editor.notes())
            self._space.report.run_unasked()

    def _as_workbook(self) -> Download:
        space, editor = self._space, self._space.edit.editor
        cards = editor.drafts.get("cards") or editor.first("cards")
        data = workbook.written(self._game, self._game.heading(), cards, space.face)
        return Download(f"{self._name}.xlsx", data)

    def _remove_game(self) -> None:
        def remove() -> None:
            self._open(self._own.name)
            self._workbooks.forget(name)
            del self._titles[name], self._spaces[name]
            for record in self._shelf.all():
                if record.about.get("game") == name or record.name.startswith(f"{KEPT}{name}/"):
                    self._shelf.delete(record.name)

        name = self._name
        words = f"Remove {self._titles[name]} from this lab, with its edits and versions?"
        self._questions = [(words, [("Remove it", remove)])]

    def _use_sheet(self, upload: Upload, name: str, sheet: str) -> None:
        self._open(name)
        space, editor = self._space, self._space.edit.editor
        editor.load(upload, sheet)
        space.face = look_in(upload) or space.face
        if not editor.reader.asking:
            said = f"{upload.name} is now the {sheet} sheet of {self._titles[name]}."
            self._said = " ".join(dict.fromkeys([said, editor.reading(), *editor.notes()]))
        ready = editor.sound and not editor.reader.asking and not editor.asks_columns
        self._tab = REPORT if ready else EDIT
        if ready:
            space.bench.background.drop()
            space.report.replay = None
            space.report.run_unasked()

    def _add_saves(self, names: list[str], *files: bytes) -> None:
        self._drop_saves([Upload(str(name), data) for name, data in zip(names, files, strict=True)])

    def _drop_saves(self, uploads: list[Upload]) -> None:
        """They are added to those already there, and the report is run again."""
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

    # Drawing.

    def _question(self) -> Block | None:
        if not self._questions:
            return None

        def answer(run: Callable[[], object]) -> None:
            self._questions.pop(0)
            run()

        words, answers = self._questions[0]
        buttons = [(label, partial(answer, run)) for label, run in answers]
        return question(words, buttons, partial(self._questions.pop, 0))

    def _panel(self) -> Blocks:
        space = self._space
        if self._tab == DECK:
            return self._deck.blocks()
        editor = space.edit.editor
        tools = [
            b.button("Download the workbook", self._as_workbook),
            b.button("Remove this game", self._remove_game) if space.dropped else None,
        ]
        if editor.asks_columns:
            start = b.button(
                "Start playtesting",
                lambda: self._add_game(Upload(*self._as_workbook()), ready=True),
                primary=True,
                disabled=not (editor.sound and editor.drafts),
            )
            return [b.text(UNREADY, "note"), b.row(start, *tools), *space.edit.blocks()]
        if self._tab == EDIT and self._game.family:
            return [*space.edit.blocks(), b.row(*tools)]
        free = self._tab in (EDIT, "Versions") or (
            self._tab in self._shared and self._artwork.listed
        )
        if not free and not space.edit.editor.sound:
            return [
                b.text("A sheet has problems, so there is no game to test yet.", "bad"),
                b.button("Mend the sheet", partial(self._show, EDIT), primary=True),
            ]
        return (space.panels | self._shared)[self._tab].blocks()

    def blocks(self) -> Blocks:
        game, bench = self._game, self._space.bench
        picked = {"game": self._name, "players": game.players}
        unready = self._space.edit.editor.asks_columns
        edits = "" if unready else changes(bench.baseline, game)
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
                        lambda: self._space.set_players(picked["players"]),
                    ),
                ],
                drop=b.upload("Choose a sheet", self._drop, ACCEPT, MAX_BYTES),
                several={"action": Action("several", self._drop_several), "limit": MAX_DROP},
                saves={"action": Action("saves", self._add_saves), "limit": MAX_DROP},
                said=said,
                question=self._question(),
                restore=b.button("Restore your last edits", self._restore) if self._offer else None,
                tabs=[EDIT] if unready else self._tabs,
                tab=EDIT if unready else self._tab,
                show=Action("lab tab", self._show),
                progress=bench.background.block(),
                faces=self._artwork.table_faces() if self._tab == PLAY else None,
                panel=self._panel(),
            )
        ]

    def close(self) -> None:
        for space in getattr(self, "_spaces", {}).values():
            space.bench.background.drop()
        if hasattr(self, "_print"):
            self._print.background.drop()
        super().close()

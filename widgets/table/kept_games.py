"""A person's games of one kind, with a record for each."""

from hashlib import sha256

from tabletop.engine.pieces import Row
from tabletop.sessions.seats import GUEST, PERSON, seat_names
from tabletop.sessions.session import Session
from tabletop.support.errors import TabletopError

from ..kit.records import Record, Records, new_name
from . import storage
from .board import board_for
from .headline import ending
from .names import Names

IN_PLAY, FINISHED, DEALT = "in play", "finished", "dealt"  # a dealt game is one that nobody began
MAX_DEALT = 5  # every visit deals one. No other game is ever dropped


def summary(session: Session, begun: bool) -> Row:
    match = session.match
    names = match.view(None)["names"]
    seats = [who if who in (PERSON, GUEST) else f"{who} bot" for who in seat_names(session.seats)]
    scores = ", ".join(f"{names[seat]} {match.scores[seat]}" for seat, *_ in match.game.rivals)
    stage, title = (IN_PLAY, f"Turn {match.state.turns + 1}") if begun else (DEALT, "Not begun")
    if session.over:
        stage, title = FINISHED, ending(session)["title"]
    title += ", finished by a bot" * bool(session.stand_in_from)
    text = f"{scores}. Seats: {', '.join(seats)}. Seed {match.seed}."
    named = Names.at(session, board_for(match.game))
    return {"stage": stage, "title": named(title), "text": named(text)}


class KeptGames:
    def __init__(self, records: Records) -> None:
        self.records = records
        self._packed: tuple[object, str, Row] = (None, "", {})
        self._stood_in = False
        self._before_the_bot = ""

    def begin(self, session: Session, name: str = "") -> None:
        """From now on, store this session: in that record, or else in a new one."""
        self.records.open, self._before_the_bot = name, ""
        self._stood_in = bool(session.stand_in_from)
        self._packed = (None, "", {})

    def store(self, session: Session, begun: bool, form: Row | None) -> None:
        records, stood_in = self.records, bool(session.stand_in_from)
        if stood_in != self._stood_in:  # a bot's ending is kept beside the game that it ended
            self._stood_in = stood_in
            records.open, self._before_the_bot = self._before_the_bot, records.open * stood_in
        if self._packed[0] != (key := (session.revision, begun)):
            self._packed = key, storage.pack(session), summary(session, begun)
        _, text, about = self._packed
        records.open = records.open or new_name()
        records.put(records.open, text, about | {"form": form})
        self._prune()

    def add(self, name: str, session: Session) -> None:
        """Keep a game that was played elsewhere, unless it is kept already."""
        if not self.records.read(name):
            self.records.put(name, storage.pack(session), summary(session, True))

    def _prune(self) -> None:
        for old in self.at(DEALT)[MAX_DEALT:]:
            if old.name != self.records.open:
                self.records.delete(old.name)

    def at(self, stage: str) -> list[Record]:
        return [record for record in self.records.all() if record.about.get("stage") == stage]

    def last(self) -> Record | None:
        """The latest game in play that is not the one on the table."""
        return next((one for one in self.at(IN_PLAY) if one.name != self.records.open), None)

    def read(self, name: str) -> Record:
        if record := self.records.read(name):
            return record
        raise TabletopError("That game is no longer kept: another tab has deleted it.")

    def adopt(self, kept: str) -> None:
        """Give a record to the one game that the first release kept."""
        name = sha256(kept.encode()).hexdigest()[:12]
        if not self.records.read(name):
            about = {"stage": IN_PLAY, "title": "An earlier game", "text": ""}
            self.records.put(name, kept, about)

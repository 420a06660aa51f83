"""Reads people's saves for a report. Whatever cannot be counted is named, with the reason."""

import io
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...cards.reading.files import Upload
from ...engine import saves
from ...engine.game import Game
from ...engine.match import Match
from ...games import match_in
from ...support.errors import TabletopError, explain, whole_number
from ...support.files import read_file
from ...support.words import counted, listed

MOST_SAVES = 2000
MOST_BYTES = 200_000_000  # in all, once unpacked
BOTS = ("easy", "medium", "hard", "perfect", "random", "greedy", "search")

Source = str | os.PathLike[str] | Upload
Saves = Source | Iterable[Source]  # saves, folders of them, and ZIP files of them


class RealGame(NamedTuple):
    name: str
    match: Match
    people: tuple[int, ...]  # the seats
    stood_in: frozenset[int] = frozenset()  # the steps at which a bot or the clock moved for one


class RealGames(NamedTuple):
    games: list[RealGame]
    notes: list[str]


def looks_like_saves(upload: Upload) -> bool:
    """Even a damaged one, and never a card list."""
    if upload.name.lower().endswith(".zip"):
        return True
    start = upload.data[:4000]
    return all(key in start for key in (b'"format"', b'"game"', b'"rules_version"'))


def _files(sources: Saves) -> Iterator[tuple[str, Path | bytes]]:
    for source in [sources] if isinstance(sources, str | os.PathLike | Upload) else sources:
        if isinstance(source, Upload):
            yield source.name, source.data
        elif (path := Path(source)).is_dir():
            for file in sorted(path.rglob("*")):
                name = file.relative_to(path)
                if file.is_file() and not any(part.startswith(".") for part in name.parts):
                    yield name.as_posix(), file
        elif path.is_file():
            yield path.name, path
        else:
            raise TabletopError(f"There is no folder or file of saves called {path}.")


def _unpacked(name: str, source: Path | bytes) -> Iterator[tuple[str, bytes | TabletopError]]:
    try:
        if not name.lower().endswith(".zip"):
            yield name, source if isinstance(source, bytes) else read_file(source, saves.MAX_BYTES)
            return
        with zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source) as packed:
            for entry in packed.infolist():
                if not entry.is_dir() and not Path(entry.filename).name.startswith("."):
                    with packed.open(entry) as file:
                        yield f"{name}/{entry.filename}", file.read(saves.MAX_BYTES + 1)
    except TabletopError as error:
        yield name, error
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError):
        yield name, TabletopError("It is not a ZIP file that can be read to its end.")


def read_saves(game: Game, sources: Saves) -> RealGames:
    found, seen, size = RealGames([], []), dict[str, str](), 0
    unseated: list[str] = []
    everything = (one for file in _files(sources) for one in _unpacked(*file))
    for count, (name, data) in enumerate(everything, 1):
        size += len(data) if isinstance(data, bytes) else 0
        if count > MOST_SAVES or size > MOST_BYTES:
            raise TabletopError(
                f"A report takes {MOST_SAVES:,} saves, of {MOST_BYTES:,} bytes in all."
            )
        try:
            if isinstance(data, TabletopError):
                raise data
            save = saves.unseal(data)
            real = _counted(game, name, save)
            same = saves.checksum(real.match.record())
            if same in seen:
                raise TabletopError(f"It is the same game as {seen[same]}.")
        except Exception as error:  # a designer's rules may have changed since it was played
            why = str(error) if isinstance(error, TabletopError) else explain(error)
            found.notes.append(f"Left out {name}: {why}")
        else:
            seen[same] = name
            found.games.append(real)
            unseated += [name] * ("seats" not in save)
    if not found.games and not found.notes:
        raise TabletopError("There are no saves there.")
    if unseated:
        found.notes.append(f"Every seat is taken to be a person's in {_some(unseated)}.")
    if helped := [one.name for one in found.games if one.stood_in]:
        found.notes.append(
            f"A bot or the clock made some of a person's moves in {_some(helped)}. Those moves, "
            "and who won, are not counted as people's."
        )
    if other := [one.name for one in found.games if one.match.game.settings() != game.settings()]:
        found.notes.append(
            f"Other options, cards or rules than the bots' were used in {_some(other)}, which may "
            "be why people differ."
        )
    return found


def _some(names: list[str]) -> str:
    return listed(names[:5] + [counted(len(names) - 5, "other save")] * (len(names) > 5))


def _counted(game: Game, name: str, save: dict[str, object]) -> RealGame:
    match = match_in(save, game)
    players = match.game.players
    seats = save.get("seats", ["person"] * players)
    if not isinstance(seats, list) or len(seats) != players:
        raise TabletopError("This save is damaged: its seats do not fit its players.")
    people = tuple(at for at, who in enumerate(seats) if str(who).partition(":")[0] not in BOTS)
    if players != game.players:
        raise TabletopError(f"It has {counted(players, 'player')}, and this report {game.players}.")
    if not match.over or match.unfinished:
        raise TabletopError("It was not played to the end.")
    if save.get("stand_in_from"):
        raise TabletopError("A bot finished it.")
    if not people:
        raise TabletopError("Only bots played it.")
    steps = save.get("stood_in", [])
    if not isinstance(steps, list):
        raise TabletopError("This save is damaged: stood_in is not a list.")
    stood_in = frozenset(whole_number("stood_in", step, 1, match.moves_made) for step in steps)
    return RealGame(name, match, people, stood_in)

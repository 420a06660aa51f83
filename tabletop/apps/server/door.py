"""A classroom's two codes. They are kept in its folder, so that a restart locks nobody out."""

import hmac
import json
import secrets
import time
from collections import defaultdict, deque
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ...hosting.codes import new_code, plain
from ...hosting.database import Database
from ...hosting.visitor import PUPIL, TEACHER
from ...support.errors import TabletopError
from ...support.files import write_atomically

LENGTHS = {PUPIL: 6, TEACHER: 10}
MAX_WRONG = 20  # codes from one address in a minute
FORMAT = 1
FIRST_COOKIE = "tabletop-visitor"  # which earlier releases' pupils still have
SIGNED_OUT = [["CREATE TABLE signed_out (visitor TEXT PRIMARY KEY)"]]


class TooManyTriesError(TabletopError):
    pass


class Pass(NamedTuple):
    """What a right code gives."""

    role: str
    page: str = ""  # where it leads
    claim: Callable[[str], object] | None = None  # is told the name of the visitor who gave it


class Door:
    """`issuers` know further codes. Each returns a `Pass` or None, or raises to say why not."""

    def __init__(self, folder: Path, fresh: bool = False, school: bool = True) -> None:
        self.folder = folder
        self.school = school  # or else it is for friends, and the teacher's code is the host's
        self.issuers: list[Callable[[str], Pass | None]] = []
        self.departures = Database(folder / "visitors.sqlite", SIGNED_OUT)
        path = folder / "codes.json"
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if fresh or not path.exists():
                write_atomically(path, json.dumps(_new_codes()).encode())
                path.chmod(0o600)
            kept = json.loads(path.read_bytes())
            if kept["format"] > FORMAT:
                raise TabletopError(f"{path} is from a newer release. Upgrade, or use --new-codes.")
            self.codes = {role: plain(kept[role]) for role in (TEACHER, PUPIL)}
            self.secret = bytes.fromhex(kept["secret"])  # signs the visitors' cookies
            if not all(self.codes.values()) or len({*self.codes.values()}) < 2 or not self.secret:
                raise ValueError
        except OSError as error:
            raise TabletopError(f"Cannot use the folder {folder}: {error.strerror}.") from None
        except (ValueError, KeyError, TypeError):
            raise TabletopError(f"{path} is damaged. Make it again with --new-codes.") from None
        self._wrong: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=MAX_WRONG))

    @property
    def cookie(self) -> str:
        """Its name. Cookies ignore ports, so each data folder's server needs its own."""
        return f"{FIRST_COOKIE}-{hmac.digest(self.secret, b'cookie', 'sha256').hex()[:8]}"

    def pass_for(self, typed: str, address: str) -> Pass | None:
        wrong, typed = self._wrong[address], plain(typed)
        if len(wrong) == MAX_WRONG and time.monotonic() - wrong[0] < 60:
            raise TooManyTriesError("Too many wrong codes. Wait a minute, and try again.")
        for role, code in self.codes.items():
            if hmac.compare_digest(typed.encode(), code.encode()):
                return Pass(role)
        for issuer in self.issuers:
            if found := issuer(typed):
                return found
        wrong.append(time.monotonic())
        return None

    def sign_out(self, visitor: str) -> None:
        """Even a copy of their cookie is no use afterwards."""
        self.departures.write("INSERT OR IGNORE INTO signed_out VALUES (?)", visitor)

    def has_signed_out(self, visitor: str) -> bool:
        return bool(self.departures.read("SELECT 1 FROM signed_out WHERE visitor = ?", visitor))


def _new_codes() -> dict[str, object]:
    codes = {role: new_code(length) for role, length in LENGTHS.items()}
    return {"format": FORMAT, **codes, "secret": secrets.token_hex(32)}

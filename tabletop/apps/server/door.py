"""A classroom's two codes. They are kept in its folder, so that a restart locks nobody out."""

import hmac
import json
import secrets
import time
from collections import defaultdict, deque
from pathlib import Path

from ...engine.errors import TabletopError
from ...engine.files import write_atomically

PUPIL, TEACHER = "pupil", "teacher"
LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is easily taken for another
LENGTHS = {PUPIL: 6, TEACHER: 10}
MAX_WRONG = 20  # codes from one address in a minute
FORMAT = 1


class TooManyTriesError(TabletopError):
    pass


class Door:
    def __init__(self, folder: Path, fresh: bool = False) -> None:
        path = folder / "codes.json"
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if fresh or not path.exists():
                write_atomically(path, json.dumps(_new_codes()).encode())
                path.chmod(0o600)
            kept = json.loads(path.read_bytes())
            if kept["format"] > FORMAT:
                raise TabletopError(f"{path} is from a newer release. Upgrade, or use --new-codes.")
            self.codes = {role: _plain(kept[role]) for role in (TEACHER, PUPIL)}
            self.secret = bytes.fromhex(kept["secret"])  # signs the visitors' cookies
            if not all(self.codes.values()) or len({*self.codes.values()}) < 2 or not self.secret:
                raise ValueError
        except OSError as error:
            raise TabletopError(f"Cannot use the folder {folder}: {error.strerror}.") from None
        except (ValueError, KeyError, TypeError):
            raise TabletopError(f"{path} is damaged. Make it again with --new-codes.") from None
        self._wrong: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=MAX_WRONG))

    def role(self, typed: str, address: str) -> str | None:
        """Whose code this is. Case, spaces and hyphens do not matter."""
        wrong = self._wrong[address]
        if len(wrong) == MAX_WRONG and time.monotonic() - wrong[0] < 60:
            raise TooManyTriesError("Too many wrong codes. Wait a minute, and try again.")
        for role, code in self.codes.items():
            if hmac.compare_digest(_plain(typed).encode(), code.encode()):
                return role
        wrong.append(time.monotonic())
        return None


def _plain(code: str) -> str:
    return "".join(filter(str.isalnum, code.upper() if isinstance(code, str) else ""))


def _new_codes() -> dict[str, object]:
    codes = {
        role: "".join(secrets.choice(LETTERS) for _ in range(n)) for role, n in LENGTHS.items()
    }
    return {"format": FORMAT, **codes, "secret": secrets.token_hex(32)}

"""Small things that a page remembers by name, such as how a file was read."""

import json
import zlib
from base64 import b64decode, b64encode
from typing import Any

from tabletop.support.errors import TabletopError

from ..kit.records import Records

MOST_UNPACKED = 100_000_000  # bytes


def packed(value: object) -> str:
    """A browser has only about 5 MB for all of a site, and sheets pack to a sixth."""
    return b64encode(zlib.compress(json.dumps(value).encode())).decode()


def unpacked(text: str) -> Any:
    try:
        return json.loads(zlib.decompressobj().decompress(b64decode(text), MOST_UNPACKED))
    except (ValueError, zlib.error):
        raise TabletopError("What was kept is damaged, and cannot be opened.") from None


class Memory:
    """Every tab shares these, and the last to write one has it."""

    def __init__(self, records: Records | None = None) -> None:
        self.records = records or Records("")

    def get(self, name: str) -> Any:
        record = self.records.read(name)
        return record and unpacked(record.text)

    def put(self, name: str, value: object) -> None:
        self.records.read(name)
        self.records.put(name, packed(value))

    def names(self, prefix: str) -> list[str]:
        return [one.name for one in self.records.all() if one.name.startswith(prefix)]

"""The only files that the server gives out, listed when it starts."""

import gzip
import mimetypes
from collections.abc import Iterable, Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path

from tornado import web

TYPES = {".js": "text/javascript", ".css": "text/css"}  # Windows' registry can have these wrong
SUFFIXES = {*TYPES, ".png", ".svg", ".woff", ".woff2", ".ttf", ".eot", ".ico"}


def listing(folders: Mapping[str, Iterable[str | Path]]) -> dict[str, Path]:
    """Files by address, from folders by the start of their address. The first folder wins."""
    files: dict[str, Path] = {}
    for start, roots in folders.items():
        for root in map(Path, roots):
            for path in root.rglob("*"):
                if path.suffix in SUFFIXES and path.is_file():
                    files.setdefault(f"{start}/{path.relative_to(root).as_posix()}", path)
    return files


@cache
def _read(path: Path) -> tuple[bytes, bytes, str]:
    """Compressed once for everybody, because thirty pupils share one wireless network."""
    data = path.read_bytes()
    return data, gzip.compress(data, 5), f'W/"{sha256(data).hexdigest()[:20]}"'


class AssetHandler(web.RequestHandler):
    def initialize(self, files: dict[str, Path]) -> None:
        self.files = files

    def get(self, address: str) -> None:
        if address not in self.files:
            raise web.HTTPError(404)
        path = self.files[address]
        data, packed, tag = _read(path)
        kind = TYPES.get(path.suffix) or mimetypes.guess_type(path)[0]
        self.set_header("Content-Type", kind or "application/octet-stream")
        self.set_header("Cache-Control", "no-cache")
        self.set_header("Vary", "Accept-Encoding")
        self.set_header("Etag", tag)
        if self.check_etag_header():
            self.set_status(304)
        elif "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(packed)
        else:
            self.write(data)

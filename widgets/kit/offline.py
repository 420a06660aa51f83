"""Blocks as one HTML file that needs no server and no network."""

import gzip
import json
from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tabletop.engine.pieces import Row
from tabletop.support.markup import render

from . import scripts
from .frames import Blocks, Frame
from .page import HERE


class _Packer:
    """Lists each distinct list and dict once, as most of a board is the same from move to move.

    A packed container is `[number]`, its place in `parts`. offline.js undoes this.
    """

    def __init__(self) -> None:
        self.parts: dict[str, int] = {}

    def pack(self, value: Any) -> Any:
        if isinstance(value, dict):
            return self._part({key: self.pack(item) for key, item in value.items()})
        if isinstance(value, list):
            return self._part([self.pack(item) for item in value])
        return value

    def _part(self, container: object) -> list[int]:
        return [self.parts.setdefault(json.dumps(container), len(self.parts))]


def offline_page(
    title: str, body: str, styles: Sequence[Path], blocks: Blocks, frames: Sequence[Row] = ()
) -> str:
    """`body` is HTML, with an element `#drawn` for the blocks.

    The action `go` lays one of the frames over the first block.
    """
    packer = _Packer()
    drawn = Frame({"blocks": blocks, "frames": frames}, scripts.bundle(HERE / "page.js"))
    payload = {
        "content": packer.pack(json.loads(drawn.json)),
        "parts": list(packer.parts),
        "modules": list(drawn.modules),
        "loader": (HERE / "loader.js").read_text(encoding="utf-8"),
    }
    # Base64 holds no markup, so whatever a card is called, it cannot end its element.
    packed = b64encode(gzip.compress(json.dumps(payload).encode(), 6, mtime=0)).decode()
    return render(
        HERE / "offline.html.j2",
        title=title,
        style="\n".join(path.read_text(encoding="utf-8") for path in styles),
        body=body,
        packed=packed,
        plotly=b64encode(scripts.plotly_js()).decode(),
        script=(HERE / "offline.js").read_text(encoding="utf-8"),
    )

"""The pictures that a face names. They come from the sheet's own folder or from uploads."""

import io
import re
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from ..support.errors import TabletopError, quote
from ..support.files import read_file

MAX_PICTURE = 10_000_000  # bytes
MAX_PIXELS = 25_000_000
MAX_PICTURES = 300_000_000  # bytes in one HTML file, once they are shrunk
SMALL = 60_000  # bytes, up to which a picture is not worth packing again
ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
FORMS = {
    "png": rb"\x89PNG",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8",
    "webp": rb"RIFF....WEBP",
    "svg+xml": rb"(\xef\xbb\xbf)?\s*(?=<).*<svg\b",
}


class Picture(NamedTuple):
    form: str
    data: bytes

    def uri(self) -> str:
        return f"data:image/{self.form};base64,{b64encode(self.data).decode()}"


class Pictures(NamedTuple):
    folder: Path | None = None
    uploads: Mapping[str, Picture] = {}  # by `upload_name`

    def find(self, name: str, pixels: int) -> Picture:
        if re.match(r"[A-Za-z][\w+.-]+:", name):
            raise TabletopError("is a link, and no picture is ever fetched")
        if upload_name(name) in self.uploads:
            return shrunk(self.uploads[upload_name(name)], pixels)
        return shrunk(picture(read_file(self.path(name), MAX_PICTURE)), pixels)

    def path(self, name: str) -> Path:
        if self.folder is None:
            raise TabletopError("has not been added")
        try:
            path = (self.folder / name.replace("\\", "/")).resolve()
            if not path.is_relative_to(self.folder.resolve()):
                raise TabletopError("is outside the sheet's folder")
            if not path.is_file():
                raise TabletopError("is not in the sheet's folder")
        except (OSError, RuntimeError):  # a name that is too long, or a loop of links
            raise TabletopError("is not the name of a file") from None
        return path

    def gather(
        self,
        names: Iterable[str],
        pixels: int,
        most: int = MAX_PICTURES,
        each: Callable[..., Iterable[Picture | str]] = map,
    ) -> tuple[dict[str, Picture], list[str]]:
        """Those that can be used, and notes on the rest. `each` may be a pool's `map`."""

        def attempt(name: str) -> Picture | str:
            try:
                return self.find(name, pixels)
            except TabletopError as error:
                return str(error)

        found: dict[str, Picture] = {}
        faults: dict[str, list[str]] = {}
        wanted, size = list(dict.fromkeys(names)), 0
        for name, got in zip(wanted, each(attempt, wanted), strict=True):
            if isinstance(got, str):
                faults.setdefault(got, []).append(quote(name))
                continue
            found[name], size = got, size + len(got.data)
            if size > most:
                raise TabletopError(f"The pictures come to over {most // 10**6:,} MB.")
        notes = []
        for why, (first, *rest) in faults.items():
            more = f" So too: {', '.join(rest[:10])}{', …' if rest[10:] else '.'}" if rest else ""
            notes.append(f"The picture {first} {why}.{more}")
        return found, notes


def is_picture_name(name: str) -> bool:
    return name.lower().endswith(ENDINGS)


def upload_name(name: str) -> str:
    """A browser does not tell a file's folder."""
    return re.split(r"[/\\]", name)[-1].casefold()


def picture(data: bytes) -> Picture:
    if len(data) > MAX_PICTURE:
        raise TabletopError(f"is over {MAX_PICTURE // 10**6} MB")
    for form, start in FORMS.items():
        if re.match(start, data[:4000], re.DOTALL):
            return Picture(form, data)
    raise TabletopError("is not a PNG, JPEG, GIF, WebP or SVG file")


def shrunk(given: Picture, pixels: int) -> Picture:
    """Near the size that it is shown at. A browser's Python has no Pillow, and leaves it."""
    if given.form == "svg+xml" or not find_spec("PIL"):
        return given
    from PIL import Image, ImageOps

    try:
        opened = Image.open(io.BytesIO(given.data), formats=[given.form.upper()])
        if opened.width * opened.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        light = len(given.data) < (pixels**2 / 4 if given.form == "jpeg" else SMALL)
        if light and max(opened.size) <= 1.5 * pixels:
            return given
        if max(opened.size) > 1.5 * pixels:
            opened.thumbnail((pixels, pixels), reducing_gap=1)
        image, out = ImageOps.exif_transpose(opened), io.BytesIO()
        alpha = image.convert("RGBA").getchannel("A") if image.has_transparency_data else None
        if alpha and alpha.getextrema() != (255, 255):
            image.save(out, "PNG")
            return Picture("png", out.getvalue())
        image.convert("RGB").save(out, "JPEG", quality=90)
    except Image.DecompressionBombError:
        raise TabletopError(f"has over {MAX_PIXELS // 10**6} million pixels") from None
    except (OSError, ValueError, SyntaxError):
        raise TabletopError("is damaged") from None
    return Picture("jpeg", out.getvalue())

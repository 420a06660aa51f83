"""Still pictures of widgets, drawn by their own scripts in Chromium with the network off."""

import gzip
import io
import os
import shutil
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from widgets.kit import scripts
from widgets.kit.page import HERE as KIT

from .running import Still

HERE = Path(__file__).parent
CHART, BOARD = (780, 1.5), (1000, 1.0)  # a picture's width, and its pixels for each one of those
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chromium-headless-shell")
COLOURS = 96  # a palette makes a picture a third of the size


def _small(png: bytes) -> str:
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    file = io.BytesIO()
    few = picture.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, 2, dither=Image.Dither.NONE)
    few.save(file, "PNG", optimize=True)
    return b64encode(file.getvalue()).decode()


@contextmanager
def camera() -> Iterator[Callable[[Still], tuple[str, int]]]:
    """Gives a function from a still to its PNG in Base64, with the width to show it at."""
    names = (os.environ.get("CHROMIUM", ""), *BROWSERS)
    found = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-lcd-text", "--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=found, args=flags)
        pages = {}
        for width, scale in (CHART, BOARD):
            pages[width] = page = browser.new_page(
                viewport={"width": width, "height": 1600},
                device_scale_factor=scale,
                reduced_motion="reduce",
                offline=True,
            )
            page.set_default_timeout(120_000)
            page.add_style_tag(path=HERE / "still.css")
            page.add_script_tag(path=HERE / "still.js")
        pages[CHART[0]].add_script_tag(content=gzip.decompress(scripts.plotly_js()).decode())
        loader = (KIT / "loader.js").read_text(encoding="utf-8")

        def photograph(still: Still) -> tuple[str, int]:
            width = (BOARD if still["wide"] else CHART)[0]
            page = pages[width]
            page.evaluate("(it) => drawStill(it)", still | {"loader": loader})
            return _small(page.locator("main").screenshot()), width

        yield photograph
        browser.close()

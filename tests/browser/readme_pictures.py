"""Takes the README's pictures of a notebook and of the charts, from the saved outputs."""

import io
from base64 import b64decode

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import harness
from tools.refresh.running import ROOT, read

CHARTS = {  # how each one's text begins, and the share of its height to keep
    "race-for-the-title": ("The league race. In", 1),
    "clutch": ("HP and R. Of", 1),
    "soccer": ("Chances and results", 1),
    "beer-race": ("On the map. The quickest", 0.62),
}
WIDTH, HEIGHT = 780, 560


def charts():
    sheet = Image.new("RGB", (2 * WIDTH, 2 * HEIGHT), "white")
    for at, (name, (words, share)) in enumerate(CHARTS.items()):
        saved = [
            one.get("data", {}) for cell in read(name).cells for one in cell.get("outputs", [])
        ]
        data = next(one for one in saved if one.get("text/plain", "").startswith(words))
        picture = Image.open(io.BytesIO(b64decode(data["image/png"]))).convert("RGB")
        picture = picture.crop((0, 0, picture.width, round(share * picture.height)))
        picture.thumbnail((WIDTH, HEIGHT), Image.Resampling.LANCZOS)
        sheet.paste(picture, (WIDTH * (at % 2), HEIGHT * (at // 2)))
    sheet.quantize(256, dither=Image.Dither.NONE).save(ROOT / "docs/charts.png", optimize=True)


def notebook():
    with sync_playwright() as playwright, harness.jupyterlab() as lab:
        page = harness.Visit(harness.launch(playwright), width=1000, height=1180).page
        (lab.folder / "frontrunner-whole.ipynb").replace(lab.folder / "frontrunner.ipynb")
        page.goto(f"{lab.url}/doc/tree/frontrunner.ipynb?token={harness.TOKEN}")
        heading = page.get_by_role("heading", name="Which state decides the election?")
        page.wait_for_selector(".jp-OutputArea img")
        page.locator(".jp-SideBar.jp-mod-left .lm-mod-current").evaluate_all(
            "tabs => tabs.forEach(tab => tab.dataset.open = 1)"
        )
        if page.locator("[data-open]").count():
            page.click("[data-open]")
        while not heading.count():
            page.evaluate("document.querySelector('.jp-WindowedPanel-outer').scrollBy(0, 500)")
            page.wait_for_timeout(300)
        for _ in range(3):  # cells above it change height as they are drawn
            heading.evaluate("heading => heading.scrollIntoView()")
            page.wait_for_timeout(1000)
        above_notices = {"x": 0, "y": 0, "width": 1000, "height": 1050}
        page.screenshot(path=ROOT / "docs/notebook.png", clip=above_notices)


if __name__ == "__main__":
    charts()
    notebook()

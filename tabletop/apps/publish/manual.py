"""The manual, as pages of the static site."""

import re
import shutil
from html import unescape
from pathlib import Path

from ...support import resources
from ...support.markup import markdown, render
from .shared import LOOK, TEMPLATES, shared_text

FOLDER = "manual"
HEADING = re.compile(r"<h([1-3])>(.*?)</h\1>")
OWN_LINK = re.compile(r'href="(?!https?:)([^"#]*)')


def _plain(html: str) -> str:
    return unescape(re.sub(r"<[^>]+>", "", html))


def _with_anchor(heading: re.Match[str]) -> str:
    """Named as GitHub names it, so that one link works in both places."""
    anchor = re.sub(r"[^\w -]", "", _plain(heading[2]).lower()).replace(" ", "-")
    return f'<h{heading[1]} id="{anchor}">{heading[2]}</h{heading[1]}>'


def _page_of(path: str) -> str:
    """The site has the notebooks at its top, and the changelog among the manual's pages."""
    path = path.replace("../notebooks/", "../").replace("../CHANGELOG", "CHANGELOG")
    path = path.removeprefix("docs/")  # as the changelog links to them
    return re.sub(r"\.(md|ipynb)$", ".html", path.replace("README.md", "index.md"))


def write_manual(site: Path) -> None:
    docs = resources.folder("docs")
    look = {"style": shared_text(f"{LOOK}/page.css"), "theme": shared_text(f"{LOOK}/theme.js")}
    files = resources.files(docs) | {"CHANGELOG.md": docs.parent / "CHANGELOG.md"}
    for name, path in files.items():
        out = site / FOLDER / _page_of(name)
        out.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix != ".md":
            shutil.copyfile(path, out)
            continue
        source = path.read_text(encoding="utf-8")
        body = HEADING.sub(_with_anchor, markdown(source))
        body = OWN_LINK.sub(lambda link: f'href="{_page_of(link[1])}', body)
        title, up = source.split("\n", 1)[0].lstrip("# "), "../" * name.count("/")
        page = render(TEMPLATES / "manual.html.j2", title=title, body=body, up=up, **look)
        out.write_text(page, encoding="utf-8")

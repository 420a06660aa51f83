"""Every notebook's links: as Markdown for a README, and as a page of QR codes to print."""

from typing import NamedTuple

import segno

from ...support.markup import render
from .notebooks import notebooks
from .repository import BADGE, Repository
from .shared import TEMPLATES


class Links(NamedTuple):
    notebook: str
    title: str
    voila: str
    lab: str
    site: str | None  # None without a static site, or for a notebook that it cannot run


def all_links(repository: Repository, site: str | None = None) -> list[Links]:
    return [
        Links(
            notebook.path,
            notebook.title,
            repository.voila(notebook.path),
            repository.lab(notebook.path),
            site + notebook.page if site and notebook.runs_in_browser else None,
        )
        for notebook in notebooks()
    ]


def own_links(
    repository: Repository, site: str | None, title: str, on_site: str, notebook: str
) -> Links:
    """For one's own game or lesson, whose notebook is at that path in the repository."""
    page = site and site + on_site.replace(".ipynb", ".html")
    voila, lab = repository.voila(notebook, ""), repository.lab(notebook, "")
    return Links(notebook, title, voila, lab, page)


def as_text(links: list[Links]) -> str:
    lines = []
    for one in links:
        lines += [one.title, f"  Voila       {one.voila}", f"  JupyterLab  {one.lab}"]
        if one.site:
            lines.append(f"  Site        {one.site}")
    return "\n".join(lines)


def as_badges(links: list[Links]) -> str:
    lines = ["| notebook | Voila dashboard | JupyterLab |", "| --- | --- | --- |"]
    for one in links:
        title = one.title.translate({ord(mark): f"\\{mark}" for mark in "\\|[]<"})
        cells = [
            f"[{title}]({one.site})" if one.site else title,
            f"[![Open {title} in Voila]({BADGE})]({one.voila})",
            f"[![Open {title} in JupyterLab]({BADGE})]({one.lab})",
        ]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def _qr_code(address: str) -> str:
    code = segno.make_qr(address, error="m")
    return str(code.svg_data_uri(border=4, light="#fff", omitsize=True))


def as_qr_page(links: list[Links], repository: Repository) -> str:
    return render(
        TEMPLATES / "qr-codes.html.j2", links=links, repository=repository, qr_code=_qr_code
    )

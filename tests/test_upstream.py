"""Other people's private names. Each has a fallback, and these fail when it comes into use."""

import gzip
import re
from pathlib import Path

import anywidget
import plotly
from nbconvert.exporters import templateexporter

from tabletop.support import processes
from widgets.kit import scripts


def test_loky_still_lists_its_pending_work(monkeypatch):
    pool = processes.Pool(1)
    future = pool.submit(list, range(3))
    assert [item.future for item in getattr(pool.executor, processes.PENDING).values()] == [future]
    assert future.result() == [0, 1, 2]
    monkeypatch.setattr(processes, "PENDING", "renamed")
    pool.close()


def test_plotly_still_keeps_its_script_where_we_look(monkeypatch):
    script = (Path(plotly.__file__).parents[1] / scripts.PLOTLY_JS).read_bytes()
    monkeypatch.setattr(scripts, "PLOTLY_JS", "moved.js")
    assert gzip.decompress(scripts._from_plotly()).split() == script.split()


def test_anywidget_still_gives_a_widget_the_two_seconds_that_we_lengthen():
    sources = (Path(anywidget.__file__).parent / "labextension").rglob("*.js")
    limits = {n for s in sources for n in re.findall(r"AbortSignal\.timeout\((\w+)", s.read_text())}
    assert 2000 in map(float, limits)


def test_nbconvert_still_makes_its_templates_with_its_list_of_extensions(monkeypatch):
    extensions = [*templateexporter.JINJA_EXTENSIONS, "jinja2.ext.debug"]
    monkeypatch.setattr(templateexporter, "JINJA_EXTENSIONS", extensions)
    assert "jinja2.ext.DebugExtension" in templateexporter.TemplateExporter().environment.extensions

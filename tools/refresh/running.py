"""Runs a notebook, and gives it back as it should be saved, but for the pictures."""

import json
import re
from ast import literal_eval
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from nbclient import NotebookClient

from . import prose

ROOT = Path(__file__).parents[2]
NOTEBOOKS = ROOT / "notebooks"
WIDGET = "application/vnd.jupyter.widget-view+json"
# What a long run prints as it goes, which depends on the machine's speed.
PROGRESS = re.compile(r"\r[^\r\n]*\] *|\r *")
PRELUDE = f"import sys; sys.path.append({str(ROOT)!r}); import tools.refresh.kernel as _refresh"

Notebook = Any
Still = dict[str, Any]


class StaleError(Exception):
    """The notebook no longer runs cleanly."""


class Fresh(NamedTuple):
    notebook: Notebook
    stills: list[tuple[dict[str, Any], Still]]  # each output that needs a picture, and of what
    false_claims: list[str]


def read(name: str) -> Notebook:
    return nbformat.read(NOTEBOOKS / f"{name}.ipynb", 4)  # type: ignore[no-untyped-call]


def saved_names() -> list[str]:
    names = sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb"))
    return [name for name in names if read(name).metadata.get("saved_outputs")]


def _ask(client: Any, expression: str, first: str = "") -> Any:
    """The value, in the kernel, of an expression that gives JSON."""
    sent = client.kc.execute(first, silent=True, user_expressions={"it": expression})
    reply = client.wait_for_reply(sent)["content"]
    answer = reply["user_expressions"]["it"] if reply["status"] == "ok" else reply
    if answer["status"] != "ok":
        raise StaleError(f"{answer['ename']}: {answer['evalue']}")
    return json.loads(literal_eval(answer["data"]["text/plain"]))


def _saved_outputs(client: Any, cell: Any, stills: list[tuple[Any, Still]]) -> list[Any]:
    kept: list[Any] = []
    for output in cell.outputs:
        if output.output_type == "error":
            raise StaleError(f"{output.ename}: {output.evalue}, in\n{cell.source}")
        if output.output_type == "stream":
            output.text = PROGRESS.sub("", output.text)
        if output.get("name") == "stderr":
            if output.text.strip():
                raise StaleError(f"It warns: {output.text}")
            continue
        if output.get("text") == "" or "unsaved" in cell.metadata.get("tags", ()):
            continue
        if widget := output.get("data", {}).get(WIDGET):
            still = _ask(client, f"_refresh.still({widget['model_id']!r})")
            output.data = {"text/plain": still["text"]}
            output.metadata = {"digest": still["digest"]}
            if still["charts"]:
                output.metadata["charts"] = still["charts"]
            stills.append((output, still))
            kept.append(output)
        elif output.output_type == "stream" and kept and kept[-1].output_type == "stream":
            kept[-1].text += output.text  # where a stream is cut depends on the machine's speed
        else:
            if "text/html" in output.get("data", {}):
                output.data = {"text/html": output.data["text/html"]}
            kept.append(output)
    return kept


def run(saved: Notebook, folder: str | Path) -> Fresh:
    notebook = deepcopy(saved)
    settings: dict[str, Any] = {
        "store_widget_state": False,
        "record_timing": False,
        "allow_errors": True,
    }
    client = NotebookClient(notebook, timeout=600, **settings)
    stills: list[tuple[Any, Still]] = []
    texts = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    with client.setup_kernel(cwd=str(folder)):
        _ask(client, "'null'", PRELUDE)
        for at, cell in enumerate(notebook.cells):
            if cell.cell_type == "code":
                client.execute_cell(cell, at)
                cell.outputs = _saved_outputs(client, cell, stills)
        fields = [field for cell in texts for field in prose.fields(cell.source)]
        claims = [claim for cell in texts for claim in prose.claims(cell.source)]
        numbers = _ask(client, f"_refresh.numbers({fields!r}, globals())")
        false_claims = _ask(client, f"_refresh.false_claims({claims!r}, globals())")
    for cell in texts:
        cell.source = prose.filled_in(cell.source, numbers)
    notebook.metadata = saved.metadata
    return Fresh(notebook, stills, false_claims)


def _substance(cell: Any) -> str:
    """What a cell says. A picture is known by its digest, as its pixels differ between machines."""
    said = [cell.source]
    for output in cell.get("outputs", ()):
        data = {kind: one for kind, one in output.get("data", {}).items() if kind != "image/png"}
        digest = output.get("metadata", {}).get("digest", "")
        said += [output.get("text", ""), *[str(data[kind]) for kind in sorted(data)], digest]
    return "\n".join(said)


def differences(saved: Notebook, fresh: Notebook) -> list[tuple[str, str]]:
    """Each cell that is out of date: as it is saved, and as it should be."""
    pairs = zip(map(_substance, saved.cells), map(_substance, fresh.cells), strict=True)
    return [(old, new) for old, new in pairs if old != new]

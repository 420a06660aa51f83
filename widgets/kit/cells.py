"""Running a cell again closes the widgets that it made the last time."""

from typing import Any

_made: dict[str, tuple[str, list[Any]]] = {}  # by cell: its last run, and that run's widgets


def close_last_run(widget: Any) -> None:
    from IPython.core.getipython import get_ipython

    request = getattr(get_ipython(), "parent_header", None) or {}
    if cell := request.get("metadata", {}).get("cellId"):
        run = request["header"]["msg_id"]
        last_run, widgets = _made.get(cell, (run, []))
        if last_run != run:
            while widgets:
                widgets.pop().close()
        _made[cell] = (run, [*widgets, widget])

"""Fills in the templates of the files that pages download."""

from pathlib import Path

from .scripts import ROOT


def render(template: Path, **values: object) -> str:
    """It may name a file beside it, or any by its path in `widgets`."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader([template.parent, ROOT]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(template.name).render(values)

"""Fills in the templates of what is published."""

from pathlib import Path

from ...support import templates


def render(template: str, **values: object) -> str:
    return templates.render(Path(__file__).with_name("templates") / template, **values)

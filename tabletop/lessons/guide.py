"""A lesson's one-page guide, read from the `guide.toml` in its folder."""

import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from .lesson import Lesson

HERE = Path(__file__).parent


class Stage(NamedTuple):
    name: str
    minutes: int
    advice: str


class Guide(NamedTuple):
    ages: str
    mathematics: str
    mistake: str
    before: str  # what pupils should know already
    aims: list[str]
    stages: list[Stage]  # the core, and then the extension
    prompts: list[str]
    note: str
    standards: dict[str, str]  # by code, in our own words


def guide_to(lesson: Lesson) -> Guide:
    guide = _read(HERE / "library" / lesson.name.replace("-", "_") / "guide.toml")
    known = _read(HERE / "standards.toml")
    guide["stages"] = [Stage(*stage) for stage in guide["stages"]]
    guide["standards"] = {code: known[code] for code in guide["standards"]}
    return Guide(**guide)


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))

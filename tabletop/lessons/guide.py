"""A lesson's one-page guide, from a dict or a TOML file. Every part may be left out."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ..support.errors import TabletopError, quote, suggest
from .lesson import STEPS
from .variant import Variant

HERE = Path(__file__).parent
USUAL = (
    (2, "Read the scene aloud. Everyone commits alone."),
    (2, "Ask who did best and worst with each plan."),
    (2, "Show the predictions, ask for reasons, and then reveal."),
    (2, "Run 1, then 100, then 10,000 trials."),
    (5, "Watch the tallies for the commonest mistake."),
    (2, "Have two replies read out."),
    (5, "For those who finish."),
)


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


def guide_to(lesson: Variant) -> Guide:
    given = lesson.written.guide
    guide = dict(given) if isinstance(given, Mapping) else _read(Path(given))
    for part in guide.keys() - Guide._fields:
        raise TabletopError(f"A guide has no part {quote(part)}. {suggest(part, Guide._fields)}")
    known = _read(HERE / "standards.toml")
    stages = {step: Stage(step, *usual) for step, usual in zip(STEPS, USUAL, strict=True)}
    stages |= {stage[0]: Stage(*stage) for stage in guide.get("stages", ())}
    guide["stages"] = [stages[step] for step in lesson.steps]
    guide["standards"] = {code: known.get(code, "") for code in guide.get("standards", ())}
    for part in ("aims", "prompts"):
        lines = guide.get(part, [])
        guide[part] = [lines] if isinstance(lines, str) else lines
    return Guide._make(guide.get(part, "") for part in Guide._fields)


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))

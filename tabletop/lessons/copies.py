"""A lesson as data, which a teacher edits on a page. It never holds or names code to run.

It may be a copy of another lesson, its `base`, whose scene and unchanged questions it still uses.
Every field is kept as it was typed, so one may be unfinished: `lesson_from` says what it lacks.
"""

import json
import secrets
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ..engine.pieces import Row
from ..support.errors import TabletopError, quote, whole_number
from .answers import sides
from .apparatus import KINDS, MEASURES, TESTS, Apparatus
from .lesson import GO_FURTHER, PLAY, POOL, STEPS, WORK_IT_OUT, Lesson
from .numbers import is_drawn
from .problems import CHOICE, NUMBER, TEXT, Problem
from .questions import Question, Written
from .variant import Variant

Finder = Callable[[str], Lesson]

KIND, FORMAT = "tabletop lesson", 1
MAX_BYTES = 200_000
MAX_QUESTIONS = 100
COPIED, EXPERIMENT = "copied", "experiment"
WORDS = ("story", "rules", "ask", "guess", "claim", "explanation")

# Each is both the blank of a part and its shape. A tuple is the values that a field may have.
THING: Row = {"kind": tuple(KINDS), "count": "2", "sides": "6", "items": "", "put_back": False}
EVENT: Row = {"measure": tuple(MEASURES), "of": "", "test": tuple(TESTS), "value": ""}
BUILT: Row = {"things": [THING], "event": EVENT, "has_given": False, "given": EVENT}
MISTAKE: Row = {"value": "", "name": "", "feedback": ""}
QUESTION: Row = {
    **dict.fromkeys(("key", "text", "answer", "choices", "unit", "hint", "working"), ""),
    "kind": (EXPERIMENT, NUMBER, CHOICE, TEXT, COPIED),
    "further": False,
    "mistakes": [MISTAKE],
    "experiment": BUILT,
}
PLAN: Row = {"name": "", "experiment": BUILT}
LESSON: Row = {
    **dict.fromkeys(("id", "title", "base", "unit", *WORDS), ""),
    "scene": "1",  # the seed of the base's scene
    "numbers": [{"name": "", "value": ""}],
    "steps": [STEPS],
    "plans": [PLAN],
    "fewer_is_better": False,
    "questions": [QUESTION],
}


def shaped(found: Any, shape: Any) -> Any:
    """`found` with all that it leaves out filled in. None gives a blank."""
    if isinstance(shape, tuple):
        fits, blank = found in shape, shape[0]
    else:
        fits, blank = type(found) is type(shape), shape
    if found is not None and not fits:
        raise TabletopError(f"This lesson is damaged: it has {quote(found)} where it should not.")
    if isinstance(shape, dict):
        return {key: shaped((found or {}).get(key), one) for key, one in shape.items()}
    if isinstance(shape, list):
        return [shaped(one, shape[0]) for one in found or ()]
    return blank if found is None else found


def _trimmed(found: Any, shape: Any) -> Any:
    """Without what `shaped` would fill in, so that a link is short."""
    if isinstance(shape, dict):
        kept = [key for key, one in shape.items() if found[key] != shaped(None, one)]
        return {key: _trimmed(found[key], shape[key]) for key in kept}
    return [_trimmed(one, shape[0]) for one in found] if isinstance(shape, list) else found


def dumps(data: Row, indent: int | None = None) -> str:
    return json.dumps({"kind": KIND, "format": FORMAT} | _trimmed(data, LESSON), indent=indent)


def loads(text: str | bytes) -> Row:
    if len(text) > MAX_BYTES:
        raise TabletopError(f"A lesson may have {MAX_BYTES:,} bytes at most.")
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict) or found.get("kind") != KIND:
        raise TabletopError("That is not a lesson from the teacher's page, or it was cut short.")
    if found.get("format") != FORMAT:
        raise TabletopError("That lesson is from a newer release. Upgrade to open it.")
    data: Row = shaped(found, LESSON)
    if len(data["questions"]) > MAX_QUESTIONS:
        raise TabletopError(f"A lesson on the page has at most {MAX_QUESTIONS} questions.")
    keys = set()
    for at, question in enumerate(data["questions"]):  # a file written by hand may have none
        if not question["key"] or question["key"] in keys:
            question["key"] = f"question {at + 1}"
        keys.add(question["key"])
    return data | {"id": data["id"] or f"{zlib.crc32(data['title'].encode(errors='replace')):08x}"}


def packed(data: Row) -> str:
    """For a link."""
    return urlsafe_b64encode(zlib.compress(dumps(data).encode(), 9)).decode().rstrip("=")


def unpacked(link: str) -> Row:
    try:
        return loads(zlib.decompressobj().decompress(urlsafe_b64decode(f"{link}=="), MAX_BYTES + 1))
    except (ValueError, zlib.error):
        raise TabletopError("This link has been cut short or changed. Ask for it again.") from None


def new_key() -> str:
    return secrets.token_hex(4)


def blank() -> Row:
    data: Row = shaped({"id": new_key(), "title": "My lesson", "steps": list(STEPS)}, LESSON)
    return data


def copy_of(variant: Variant) -> Row:
    written = variant.written
    title = f"{written.title} (my copy)"
    if written.data is not None:
        return loads(dumps(dict(written.data))) | {"id": new_key(), "title": title}
    questions = [
        {"kind": COPIED, "key": key, "further": bool(further)}
        for further, keyed in enumerate(written.keyed())
        for key in keyed
    ]
    # A step that has nothing in it yet is on, so that it shows once it has.
    steps = [*written.steps, *[step for step in STEPS if step not in written.possible_steps()]]
    about = {"base": written.name, "scene": str(variant.scene_seed), "questions": questions}
    data: Row = shaped(blank() | about | {"title": title, "steps": steps}, LESSON)
    return data


def opened_up(problem: Problem) -> Row:
    """A copied question as one of the teacher's own, with the numbers that it now has."""
    mistakes = [
        {"value": str(slip.value), "name": slip.name, "feedback": slip.feedback}
        for slip in problem.slips
    ]
    about = {"kind": problem.kind, "key": problem.key, "text": problem.text, "unit": problem.unit}
    about |= {"answer": str(problem.answer or ("0" if problem.kind == NUMBER else ""))}
    about |= {"choices": "\n".join(problem.choices), "hint": problem.hint}
    found: Row = shaped(about | {"working": problem.method(), "mistakes": mistakes}, QUESTION)
    return found


def lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _number(what: str, typed: str) -> Fraction:
    try:
        readings = sides(typed)[0]
    except TabletopError as error:
        raise TabletopError(f"{what}: {error}") from None
    if "," in typed and not typed.strip().startswith("0") and len({r.value for r in readings}) > 1:
        raise TabletopError(f"{what}: {quote(typed)} could be two numbers. Write it with no comma.")
    return readings[0].value


def _apparatus(built: Row) -> Apparatus:
    return Apparatus(built | {"given": built["given"] if built["has_given"] else None})


def question_from(data: Row) -> Question:
    kind, about = data["kind"], {field: data[field].strip() for field in ("hint", "working", "key")}
    if not (text := data["text"].strip()):
        raise TabletopError("It has no words yet.")
    if kind == TEXT:
        return Question(text, **about)
    typed = [one for one in data["mistakes"] if any(map(str.strip, one.values()))]
    choices, mistakes = lines_of(data["choices"]), dict[str, Any]()
    for one in typed:
        value, name = one["value"].strip(), one["name"].strip()
        wrong = value if kind == CHOICE else _number("A wrong answer", value)
        name = name if name and name not in mistakes else f"{name or 'answered'} {value}"
        if kind != CHOICE or value in choices:
            mistakes[name] = (wrong, one["feedback"].strip())
    if kind == CHOICE:
        if len(choices) < 2 or data["answer"] not in choices:
            raise TabletopError("Give two or more choices, one a line, and pick the right one.")
        return Question(text, choices=choices, answer=data["answer"], mistakes=mistakes, **about)
    about["unit"] = data["unit"].strip()
    if kind == NUMBER:
        answer = _number("The answer", data["answer"])
        return Question(text, answer=answer, mistakes=mistakes, **about)
    built = _apparatus(data["experiment"])
    answer, typed_values = built.answer(), [value for value, _ in mistakes.values()]
    usual = {value: name for name, value in reversed(built.mistakes().items())}
    mistakes |= {
        name: value for value, name in reversed(usual.items()) if value not in typed_values
    }
    return Question(text, built.trial, answer=answer, mistakes=mistakes, **about)


def _questions(data: Row, base: Lesson | None, further: bool) -> list[Written]:
    core, extension = replace(base, steps=()).keyed() if base else ({}, {})
    found: list[Written] = []
    ordered = sorted(data["questions"], key=lambda one: one["further"])
    for number, one in enumerate(ordered, 1):
        if one["further"] != further:
            continue
        try:
            if one["kind"] != COPIED:
                found.append(question_from(one))
            elif written := (core | extension).get(one["key"]):
                found.append(written)
            else:
                raise TabletopError("The lesson that it was copied from no longer has it.")
        except TabletopError as error:
            raise TabletopError(f"Question {number}: {error}") from None
    return found


def _plans(data: Row) -> Row:
    if not data["plans"]:
        return {}
    names = [plan["name"].strip() for plan in data["plans"]]
    if len({*names} - {""}) != 2 or len(names) != 2:
        raise TabletopError("Give the two plans different names.")
    plans, formulas, kinds = {}, {}, set()
    for name, plan in zip(names, data["plans"], strict=True):
        try:
            built = _apparatus(plan["experiment"])
            plans[name], formulas[name] = built.trial, built.answer()
        except TabletopError as error:
            raise TabletopError(f"The plan {quote(name)}: {error}") from None
        kinds.add(built.is_chance)
    if len(kinds) > 1:
        raise TabletopError("The plans must both be about a chance, or both about an average.")
    about = {"unit": data["unit"].strip(), "fewer_is_better": data["fewer_is_better"]}
    return {"plans": plans, "formulas": formulas, **about}


def choosable(base: Lesson) -> dict[str, list[Any]]:
    """The scene's numbers that a copy may choose, each with the values that its author allows."""
    sources = {} if callable(base.numbers) else base.numbers
    return {name: list(source[:200]) for name, source in sources.items() if is_drawn(source)}


def lesson_from(data: Row, find: Finder) -> Lesson:
    base = find(data["base"]) if data["base"] else None
    fields: Row = {field: data[field].strip() for field in WORDS if data[field].strip()}
    if "rules" in fields:
        fields["rules"] = lines_of(fields["rules"])
    for field in fields.keys() & {"story", "explanation"}:
        fields[field] = lines_of(fields[field])
    fields |= {"title": data["title"].strip() or "My lesson", "name": f"copy-{data['id']}"}
    fields |= {"questions": _questions(data, base, False), "further": _questions(data, base, True)}
    fields |= {"data": loads(dumps(data)), "number": -1, "steps": ()}
    if base:
        typed = {one["name"]: one["value"] for one in data["numbers"]}
        fields["fixed"] = {
            name: value
            for name, values in choosable(base).items()
            for value in values
            if typed.get(name) == str(value)
        }
        fields["scene_seed"] = whole_number("The scene", data["scene"], -(2**63) + 1, 2**63 - 1)
        lesson = replace(base, **fields, **({} if base.plans else _plans(data)))
    else:
        lesson = Lesson(**fields, **_plans(data))
    steps = [step for step in data["steps"] if step in lesson.possible_steps()]
    if POOL in steps and PLAY not in steps:
        steps.remove(POOL)
    if not steps:
        raise TabletopError(f"No step has anything in it. Turn on {WORK_IT_OUT} or {GO_FURTHER}.")
    return replace(lesson, steps=steps)

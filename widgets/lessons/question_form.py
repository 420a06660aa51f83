"""The form for one of a teacher's own questions, and its answer as it is worked out."""

from functools import partial

from tabletop.engine.pieces import Row
from tabletop.lessons.copies import EXPERIMENT, MISTAKE, lines_of, shaped
from tabletop.lessons.problems import CHOICE, NUMBER, TEXT, Problem

from ..kit import blocks as b
from ..kit.frames import Block, Blocks
from .builder import builder, field
from .parts import terms

KINDS = {EXPERIMENT: "An experiment", NUMBER: "A number", CHOICE: "A choice", TEXT: "Free text"}


def _choice(label: str, owner: Row, name: str, question: Row) -> Block:
    options = {"": "Pick one"} | {line: line for line in lines_of(question["choices"])}
    return b.choice(label, owner, name, options)


def _mistake(question: Row, at: int, key: str) -> Block:
    mistake, key = question["mistakes"][at], f"{key} mistake {at}"
    return b.row(
        _choice("A wrong choice", mistake, "value", question)
        if question["kind"] == CHOICE
        else field("A wrong answer", mistake, "value", key),
        field("What they did", mistake, "name", key, "added the chances"),
        field("What to tell them", mistake, "feedback", key, lines=2),
        b.button("Drop it", partial(question["mistakes"].pop, at), of=key),
    )


def question_form(question: Row, key: str, found: Blocks) -> Blocks:
    """`found` is the answer as it stands, or the fault, to show under what decides it."""
    kind, mistakes = question["kind"], question["mistakes"]
    words = field("The question", question, "text", key, lines=2)
    if kind == TEXT:
        model = field("A model answer, shown afterwards", question, "working", key, lines=2)
        return [words, model, *found]
    unit = field("Unit, if it has one", question, "unit", key)
    answer: Blocks = [b.row(field("The answer", question, "answer", key, "5/12"), unit)]
    if kind == CHOICE:
        choices = field("The choices, one a line", question, "choices", key, lines=4)
        answer = [choices, b.row(_choice("The right one", question, "answer", question))]
    elif kind == EXPERIMENT:
        answer = builder(question["experiment"], key)
    return [
        words,
        *answer,
        b.stack(*found),  # one block, so that the fields below keep their places
        *[_mistake(question, at, key) for at in range(len(mistakes))],
        b.button("Add a typical wrong answer", lambda: mistakes.append(shaped(None, MISTAKE))),
        field("A hint, for any other wrong answer", question, "hint", key),
        field("A worked solution", question, "working", key, lines=2),
        b.row(unit) if kind == EXPERIMENT else None,
    ]


def worked_out(problem: Problem) -> Blocks:
    if problem.kind == TEXT:
        return []
    wrong = {str(slip.value): slip.name for slip in problem.slips}
    return [
        b.text(f"The answer: {problem.solution()}. {problem.method()}", "good"),
        terms(wrong) if wrong and problem.kind != CHOICE else None,
        *[b.text(f"Left out, as {why}.", "bad") for why in problem.left_out],
    ]

"""A teacher's lesson with no code, and a teacher who knows who is who."""

import json
from fractions import Fraction
from itertools import permutations, product
from math import prod

import pytest

from tabletop import TabletopError
from tabletop.lessons import copies, examples, find, load_lesson, names
from tabletop.lessons.apparatus import MEASURES, Apparatus, read_items
from tests.lessons.test_lesson_pages import TABS, do, opened, parts, words
from tests.lessons.test_live_class import news, school  # noqa: F401
from tests.lessons.test_whose_work import exported
from widgets.lessons import LessonPage, TeacherPage

# ruff: noqa: F811

BY_HAND = {
    "total": sum,
    "count": lambda got: got.count(2),
    "highest": max,
    "lowest": min,
    "difference": lambda got: max(got) - min(got),
    "product": prod,
    "different": lambda got: len(set(got)),
    "first": lambda got: got[0],
    "last": lambda got: got[-1],
}


def built(things, event, given=None):
    data = copies.shaped({"things": things, "event": event, "given": given}, copies.BUILT)
    return Apparatus(data | {"given": given and data["given"]})


@pytest.mark.parametrize("measure", MEASURES)
def test_a_built_experiment_agrees_with_listing_every_outcome(measure):
    things = [
        {"kind": "bag", "count": "2", "items": "0, 2 x 2, 5"},
        {"kind": "dice", "count": "1", "sides": "4"},
        {"kind": "spinner", "count": "1", "items": "-1, 2, 2"},
    ]
    ways = [
        (*two, *rest)
        for two in permutations([0, 2, 2, 5], 2)
        for rest in product([1, 2, 3, 4], [-1, 2, 2])
    ]
    odd = [way for way in ways if sum(way) % 2]
    event = {"measure": measure, "of": "2", "test": "is at least", "value": "2"}
    mean = built(things, event | {"test": "on average"}).answer()
    assert mean == Fraction(sum(map(BY_HAND[measure], ways)), len(ways))
    given = built(things, event, {"measure": "total", "test": "is odd"})
    assert given.answer() == Fraction(sum(BY_HAND[measure](way) >= 2 for way in odd), len(odd))
    assert given.answer() not in given.mistakes().values()


def test_many_throws_are_counted_and_too_many_are_refused():
    sixes = {"measure": "count", "of": "6", "test": "is at least", "value": "1"}
    assert built([{"count": "24"}], sixes).answer() == 1 - Fraction(5, 6) ** 24
    with pytest.raises(TabletopError, match="too many ways"):
        built([{"count": "23", "sides": "100"}], sixes | {"measure": "different"}).answer()


def test_a_bag_is_read_as_typed_or_the_doubt_is_named():
    for typed in (
        "3 red, 2 blue",
        "3 Red and 2 blue.",
        "red;red;RED\r\n2 x blue,",
        "3×red, 2 blue",
    ):
        assert read_items(typed) == {"red": 3, "blue": 2}
    for typed in ("red 3, blue 2", "1 2 3", ""):
        with pytest.raises(TabletopError, match="3 red, 2 blue"):
            read_items(typed)


def test_a_damaged_file_or_link_is_named_and_its_text_reaches_nothing():
    data = copies.copy_of(load_lesson("soccer"))
    good = json.loads(copies.dumps(data))
    assert (
        copies.loads(json.dumps(good).encode("utf-16"))
        == copies.unpacked(copies.packed(data))
        == data
    )
    changes = [
        {"format": 2},
        {"steps": ["Dance"]},
        {"questions": [7]},
        {"title": 1},
        {"base": "os"},
    ]
    for text in ["", "[]", "x" * 300_000, *[json.dumps(good | change) for change in changes]]:
        with pytest.raises(TabletopError):
            copies.lesson_from(copies.loads(text), find)
    with pytest.raises(TabletopError, match="cut short"):
        copies.unpacked(copies.packed(data)[:-30])
    story = "{game.__class__} {game.name:999999}"
    assert load_lesson(copies.lesson_from(data | {"story": story}, find)).story == [story]


def type_in(page, label, value, nth=0):
    block = [one for one in parts(page, "entry") + parts(page, "choice") if one["label"] == label][
        nth
    ]
    do(page, block["action"], value)


def press(page, label, nth=0):
    do(page, [one for one in parts(page, "button") if one["label"] == label][nth]["action"])


@pytest.mark.slow
@pytest.mark.parametrize("name", names() + examples())
def test_a_copy_starts_as_the_same_lesson(name):
    page = opened(TeacherPage(name, 7))
    before = page.lesson
    do(page, TABS, "Edit")
    press(page, "Copy this lesson")
    press(page, "Edit", 1)
    after = page.lesson
    assert after.title.endswith("(my copy)") and (after.story, after.steps) == (
        before.story,
        before.steps,
    )
    for old, new in zip(before.problems(), after.problems(), strict=True):
        assert (old.text, old.solution(), old.slips) == (new.text, new.solution(), new.slips)


@pytest.mark.slow
def test_a_copy_is_edited_kept_taught_and_linked(school):
    page = school.teacher("?lesson=soccer&seed=7")
    first, second, *_ = [one.text for one in page.lesson.core]
    do(page, TABS, "Edit")
    press(page, "Copy this lesson")
    press(page, "↓ Down")
    press(page, "Drop", 2)
    press(page, "Yes, drop it")
    do(page, "Drop Simulate")
    type_in(page, "Explain: what a friend wrongly says", "<b>Luck</b> evens out.")
    press(page, "A number")
    type_in(page, "The question", "Half of a third?")
    type_in(page, "The answer", "1/6x")
    page = opened(TeacherPage(), after=page)  # a reload, with a slip on the screen
    assert "Not ready yet. Question 4: The answer" in words(page)
    press(page, "Edit", 3)
    type_in(page, "The answer", "1/6")
    press(page, "Add a typical wrong answer")
    type_in(page, "A wrong answer", "5/6")
    type_in(page, "What they did", "added them")
    lesson = page.lesson
    assert [lesson.core[at].text for at in (0, 1, 3)] == [second, first, "Half of a third?"]
    assert "Simulate" not in lesson.steps and "added them" in lesson.core[3].mark("5/6").feedback
    press(page, "Show the scenes that suit this lesson")
    [scenes] = [one for one in parts(page, "choice") if one["label"] == "The scene"]
    type_in(page, "The scene", next(one for one in scenes["options"] if one != scenes["value"]))
    assert page.lesson.story != lesson.story
    press(page, "Preview as a pupil")
    assert parts(page, "guess")
    press(page, "← Back to editing")

    taught, link = page.lesson, copies.packed(page._editor.data)
    do(page, TABS, "Guide and printouts")
    do(page, "Start a class")
    do(page, TABS, "Edit")
    type_in(page, "Title", "Changed since")
    school.be("a")
    for pupil in (LessonPage(), LessonPage("soccer")):
        assert opened(pupil).lesson.title == taught.title and pupil._seat
    school.monkeypatch.delenv("TABLETOP_VISITOR")
    linked = LessonPage()
    linked.act("arrive", "?seed=7", {"fragment": f"#lesson={link}"})
    assert [one.text for one in linked.lesson.problems()] == [one.text for one in taught.problems()]


def test_plans_with_no_code_are_predicted_between():
    page = opened(TeacherPage())
    do(page, TABS, "Edit")
    press(page, "Write a new one")
    press(page, "Add two plans")
    type_in(page, "Value", "12", 1)
    assert page.lesson.steps[:3] == ("Predict", "Play", "Pool")
    assert [page.lesson.exact(plan) for plan in (0, 1)] == [Fraction(1, 6), Fraction(1, 36)]


def test_real_names_stay_on_the_dashboard_and_go_with_the_class(school):
    teacher = school.start()
    pupils = [school.pupil(name, "Work it out") for name in "ab"]
    first, second = (page._seat.pupil for page in pupils)
    do(pupils[0], "check linked", str(teacher.lesson.core[2].slips[0].value))
    do(pupils[0], "I'm stuck")
    news(teacher)
    do(teacher, "names", f"\ufeffName\r\n1. Zoë Quill\r\n\r\n{first.name.upper()}\t=Ada Quill\r\n")
    do(teacher, second.name, "Zoë Quill")
    assert parts(teacher, "roster")[0]["stuck"][0]["name"] == f"Ada Quill ({first.name})"
    assert [(row["Name"], row["Right, of 8"]) for row in exported(teacher)] == [
        ("Ada Quill", "0"),
        ("Zoë Quill", "0"),
    ]

    do(teacher, f"open {first.id}")
    assert "treated the states as independent" in str(parts(teacher, "terms"))
    do(teacher, f"comment {first.id}", "Count the dice.")
    assert "Count the dice." in news(pupils[0]) and "Count the dice." not in news(pupils[1])
    projector = school.teacher(f"?project={school.now.id}")
    for slide in ("Joining", "Results", "Questions", "Explanations"):
        do(projector, "Slides", slide)
        assert not [page for page in (projector, *pupils) if "Quill" in page.frame]
    do(teacher, "Hide real names", True)
    assert "Quill" not in teacher.frame
    school.classes.delete(school.now.id)
    assert not [file for file in school.folder.iterdir() if b"Quill" in file.read_bytes()]


def test_under_a_hold_the_page_says_why_there_is_no_next(school):
    teacher = school.start()
    pupil = school.pupil("a", "Play")
    do(teacher, "Hold the class at", "Play")
    news(pupil)
    [prompt] = parts(pupil, "prompt")
    assert "has not opened Pool yet" in prompt["text"] and not prompt["buttons"]

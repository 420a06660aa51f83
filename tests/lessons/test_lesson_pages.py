"""The pupil's and the teacher's pages, driven as a browser would drive them."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import widgets.lessons
from tabletop import TabletopError
from tabletop.apps.cli import main
from tabletop.classroom.codes import decode
from tabletop.classroom.pooling import Pool
from tabletop.lessons import load_lesson, names
from tabletop.lessons.pictures import Spread
from tests.arriving import opened
from tests.lessons.pupils import rehearsal
from widgets.lessons import LessonPage, TeacherPage
from widgets.lessons.printing import file_name, printout
from widgets.lessons.steps import STEPS

FIXTURES = Path(__file__).parents[1] / "fixtures" / "lessons-v1"
NOTEBOOKS = Path(__file__).parents[2] / "notebooks" / "lessons"
TABS = "Teacher's pages"
BANNED = {
    "beer-race": r"\b(beers?|brew\w*|alcohol\w*|ales?|stouts?|trappists?"
    r"|toast\w*|drunk|drink\w*|pubs?|cheers)\b",
    "frontrunner": r"democrat|republican",
}
every_lesson = pytest.mark.parametrize("name", names())


def do(page, action, *args):
    assert action in page._actions, list(page._actions)
    page.act(action, *args)
    assert not json.loads(page.frame)[0]["error"]


def walk(value):
    yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from walk(item)


def drawn(page):
    return json.loads(page.frame)[1]


def parts(page, name):
    return [
        b
        for b in walk(drawn(page))
        if isinstance(b, dict) and name in (b.get("part"), b.get("type"))
    ]


def words(page):
    return "\n".join(text for text in walk(drawn(page)) if isinstance(text, str))


def committed(name, **more):
    page = opened(LessonPage(name), **more)
    do(page, "choose", 0)
    do(page, "commit", "20")
    return page


def press_on(page, real=None):
    """The prompt's first button, or else a real die."""
    [prompt] = parts(page, "prompt")
    if prompt["roll"]:
        do(page, "roll", real)
    else:
        do(page, prompt["buttons"][0]["action"])


def played(name, **more):
    page = committed(name, **more)
    page._work.play_the_rest()
    page.draw()
    return page


@every_lesson
def test_before_the_prediction_nothing_is_open_and_no_answer_is_sent(name):
    page = opened(LessonPage(name))
    lesson = page.lesson
    assert "core" not in vars(lesson)  # not even worked out yet
    for plan in (0, 1):
        if lesson.exact(plan).denominator > 2:
            assert str(lesson.exact(plan)) not in page.frame
    assert not [s for s in walk(drawn(page)) if isinstance(s, dict) and s.get("odds")]
    page.act("Steps", "Simulate")
    assert "not open yet" in page.error
    page.act("commit", "20")
    assert "Pick one" in page.error
    page.act("choose", 1)
    page.act("commit", "lots")
    assert "whole number from 0 to" in page.error
    do(page, "commit", "20")
    do(page, "Steps", "Predict")
    assert "choose" not in page._actions  # it cannot be changed now


@pytest.mark.parametrize("name", ["soccer", "race-for-the-title"])
def test_the_board_does_not_print_the_odds_that_the_class_is_estimating(name):
    page = committed(name)
    [scene] = [b for b in parts(page, "custom") if "stamp" in b]
    assert len(scene["moves"]) == 2
    assert not re.search(r"\d/\d|\d%|in 36", json.dumps([scene["moves"], scene["notes"]]))


@pytest.mark.slow
@every_lesson
def test_a_whole_lesson_survives_a_reload_after_every_click(name):
    page, seen = committed(name, query="?seed=7"), []

    def reloaded():
        seen.append(words(page))
        again = opened(LessonPage(name), "?seed=7", after=page)
        assert not again.error
        assert json.dumps(again._work.to_json()) == json.dumps(page._work.to_json())
        assert parts(again, "prompt") == parts(page, "prompt")
        assert parts(again, "question") == parts(page, "question")

    do(page, "I have real dice, and will tap in my rolls", True)
    for click in range(12):
        press_on(page, real=[6, 1, None, 3, 5][click % 5])
        reloaded()
    do(page, "I have real dice, and will tap in my rolls", False)
    while parts(page, "prompt"):
        press_on(page)
        seen.append(words(page))
    result = decode(parts(page, "code")[0]["code"])
    totals = [int(plan["total"].split()[-1]) for plan in parts(page, "tally")[0]["plans"]]
    assert result[3:] == (0, 20, *totals)
    assert Pool(load_lesson(name, 7), [page._work.code()]).results == [result]
    for step, questions in (
        ("Work it out", page.lesson.core),
        ("Go further", page.lesson.extension),
    ):
        do(page, "Steps", step)
        for question in questions:
            assert question.working not in words(page)
            do(page, f"check {question.key}", "dunno")
            assert question.working not in words(page)
            do(page, f"check {question.key}", str(question.slips[0].value))
            assert question.slips[0].feedback in words(page)
            assert question.working in words(page)
            do(page, f"draft {question.key}", str(question.answer))
        do(page, "Check all my answers")
        assert "4 of 4 right" in words(page)
        reloaded()
    do(page, "Steps", "Explain")
    page.act("Compare with ours")
    assert page.lesson.explanation()[0] not in words(page)
    do(page, "What would you say to them?", "<b>No.</b>")
    do(page, "Compare with ours")
    assert page.lesson.explanation()[0] in words(page)
    for step in STEPS:
        do(page, "Steps", step)
        reloaded()
    if name in BANNED:
        # The names of a game and of its scripts are sent, but never drawn.
        shown = re.sub(r"(?m)^(beer-race|\S+\.js)$", "", "\n".join(seen))
        assert not re.findall(BANNED[name], shown, re.IGNORECASE)


def test_real_dice_decide_the_round():
    page = committed("race-for-the-title")
    do(page, "I have real dice, and will tap in my rolls", True)
    for dice, told in (((6, 1), "Won: 3."), ((1, 6), "Lost: 0.")):
        press_on(page)
        page.act("roll", 7)
        assert "from 1 to 6" in page.error
        for face, whose in zip(dice, ("your attack", "their defence"), strict=True):
            assert whose in parts(page, "prompt")[0]["text"]
            do(page, "roll", face)
        assert parts(page, "prompt")[0]["text"] == told
        press_on(page)


@pytest.mark.parametrize("seed", range(4))
def test_in_clutch_a_pupil_rolls_only_their_own_damage(seed):
    page = committed("clutch", query=f"?seed={seed}")
    do(page, "I have real dice, and will tap in my rolls", True)
    r = page.lesson.known["r"]
    for dice, told in (
        ([6, r - 6], "Blew up."),
        ([r - 6, 5], "Survived."),
        ([5, r - 6], "Survived."),
    ):
        while parts(page, "prompt")[0]["text"] != told:
            press_on(page, real=dice.pop(0) if parts(page, "prompt")[0]["roll"] else None)
        assert not dice
        press_on(page)


def test_a_seed_never_fixes_the_dice():
    works = [played("race-for-the-title", query="?seed=7")._work for _ in range(6)]
    assert len({work.lesson.numbers for work in works}) == 1
    assert len({tuple(work.played) for work in works}) > 3
    assert len({work.result().identifier for work in works}) > 4


@every_lesson
def test_grids_and_trees_are_checked_and_sliders_change_them(name):
    page = played(name)
    do(page, "Steps", "Work it out")
    for picture in page.lesson.pictures(page.lesson.usual_dials()):
        if not isinstance(picture, Spread):
            kind = type(picture).__name__.lower()
            do(page, f"pick {kind}", picture.parts())
            do(page, f"Check my {kind}")
            assert "too many" in words(page)
            do(page, f"pick {kind}", picture.wanted())
            assert picture.conclusion() not in words(page)
            do(page, f"Check my {kind}")
            assert picture.conclusion() in words(page)
    before, dial = words(page), next(iter(page.lesson.dials.values()))
    do(page, dial.label, dial.low + (dial.start == dial.low))
    assert words(page) != before
    assert "✓" not in words(page) or name == "race-for-the-title"
    do(page, "Back to our scene")
    assert words(page) == before


def test_the_test_slider_keeps_the_sample_that_it_is_testing():
    page = played("frontrunner")
    do(page, "Steps", "Simulate")
    do(page, "1 trial''")
    do(page, "The starter's wins in 100 games", 60)
    assert "After 1 trial the share is" in words(page)
    assert "as lopsided as 60 to 40" in words(page)


def test_work_on_one_seed_outlives_another_seed_and_a_bad_link():
    first = played("soccer", query="?seed=7")
    other = opened(LessonPage("soccer"), "?seed=8", after=first)
    assert other._work.prediction is None
    bad = opened(LessonPage("soccer"), "?seed=seven", after=other)
    assert "seed must be a whole number" in bad.error
    do(bad, "Seed, if your teacher gives you one", " 7 ")
    assert bad._work.code() == first._work.code()
    assert opened(LessonPage("soccer"), "", after=bad).lesson.seed == 7
    do(bad, "Start this lesson again")
    assert bad._work.finished
    do(bad, "Yes, clear it")
    assert bad._work.prediction is None


def test_what_was_kept_in_format_1_still_opens():
    page = opened(LessonPage("frontrunner"), "", (FIXTURES / "pupil.json").read_text())
    assert (page.error, page.lesson.seed) == ("", 7)
    assert page._work.code() == (FIXTURES / "pupil-code.txt").read_text().strip()
    assert parts(page, "question")[0]["value"] == "1/7"
    teacher = opened(TeacherPage(), "", (FIXTURES / "teacher.json").read_text())
    assert "1 pupil counted" in words(teacher)


def test_damaged_storage_gives_a_message_and_a_working_page():
    good = json.loads((FIXTURES / "pupil.json").read_text())
    work = good["work"]["7"]
    damaged = ["{", "[]", "null", json.dumps(good | {"format": 2}), json.dumps(good | {"work": 3})]
    changes = [
        {"played": [[0, 9]]},
        {"played": [[0, 1]] * 7},
        {"round": [["cheat", 0]]},
        {"scene": -1},
    ]
    changes += [{"typed": None}, {"dials": {"wins": 1000}}, {"choice": None}, {"luck": "x"}]
    damaged += [json.dumps(good | {"work": {"7": work | change}}) for change in changes]
    for kept in damaged:
        page = opened(LessonPage("frontrunner"), "", kept)
        assert "this browser kept" in page.error, kept
        do(page, "choose", 0)


def test_the_teacher_sees_predictions_and_only_then_the_answer():
    page = opened(TeacherPage(), "?lesson=clutch&seed=7")
    lesson = page.lesson
    codes = rehearsal(lesson, 12, seed=1)
    stray = rehearsal(load_lesson("soccer"), 1, seed=1)
    do(page, TABS, "Class results")
    do(page, "Rehearse with a simulated class")
    do(
        page,
        "add",
        "\n".join(f"Ada Lovelace: {code}" for code in [*codes, codes[0], *stray, "TT1-OOPS"]),
    )
    assert "12 pupils counted, 3 codes left out" in words(page)
    assert "LOVELACE" not in page.frame.upper()
    exact = f"{float(lesson.exact(0)):.1%}"
    assert len(parts(page, "chart")) == 2
    assert exact not in page.frame
    assert "exact" not in page.frame
    do(page, "Reveal")
    assert exact in words(page)
    assert f"{sum(decode(code).first for code in codes) / 60:.1%}" in words(page)
    again = opened(TeacherPage(), "", after=page)
    assert "12 pupils counted" in words(again)
    assert exact not in again.frame
    again.act("add", "no code here")
    assert "no code in that" in again.error
    do(again, "Lesson", load_lesson("soccer").title)
    assert "0 pupils counted" in words(again)


def test_every_chart_is_a_public_plotly_figure():
    lesson = load_lesson("frontrunner")
    pool, charts = Pool(lesson, rehearsal(lesson, 5, 1)), widgets.lessons
    of_a_class = (
        charts.class_choices,
        charts.class_guesses,
        charts.class_results,
        charts.pooled_estimate,
    )
    figures = [chart(one) for chart in of_a_class for one in (pool, Pool(lesson, []))]
    figures += [charts.exact_spread(lesson.pictures(lesson.usual_dials())[1])]
    figures += [charts.sampled_share("A share", [(1, 1.0), (100, 0.56)])]
    assert all(f.layout.xaxis.title.text and f.layout.yaxis.title.text for f in figures)


@pytest.mark.slow
@pytest.mark.parametrize("name", BANNED)
def test_no_word_of_alcohol_or_of_a_real_party_is_printed_or_projected(name):
    texts = []
    for seed in range(6):
        lesson = load_lesson(name, seed)
        for kind in ("worksheet", "key", "guide"):
            texts += [printout(lesson, kind), file_name(lesson, kind)]
        texts += [question.hint for question in lesson.core + lesson.extension]
    page = opened(TeacherPage(name))
    for action in [
        (TABS, "Answer key"),
        (TABS, "Class results"),
        ("Rehearse with a simulated class",),
        ("Reveal",),
        (TABS, "Guide and printouts"),
    ]:
        do(page, *action)
        texts.append(words(page).replace(f"{name}.ipynb", ""))  # a link's address
    texts.append((NOTEBOOKS / f"{name}.ipynb").read_text())
    assert not re.findall(BANNED[name], "\n".join(texts), re.IGNORECASE)


@pytest.mark.slow
@every_lesson
def test_a_lesson_starts_with_its_own_game_and_nothing_heavy(name):
    program = (
        "import sys; from widgets.lessons import LessonPage; "
        f"LessonPage({name!r}).act('arrive', ''); print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    modules = set(loaded.stdout.split())
    assert not modules & {"pandas", "plotly", "numpy", "scipy", "jinja2", "sqlite3"}
    games = {module.split(".")[2] for module in modules if module.startswith("tabletop.games.")}
    assert games == {name.replace("-", "_")}


@every_lesson
def test_the_worksheet_and_its_key_are_the_page_s_own_questions(name, tmp_path):
    from html import unescape

    def written(*options):
        assert main(["worksheet", name, "--out", str(tmp_path / "out.html"), *options]) == 0
        return unescape((tmp_path / "out.html").read_text(encoding="utf-8"))

    sheet, key, lesson = (
        written("--seed", "7"),
        written("--seed", "7", "--key"),
        load_lesson(name, 7),
    )
    for question in lesson.core + lesson.extension:
        assert question.text in sheet
        assert question.working not in sheet
        assert f"{question.solution()}.</b> {question.working}" in key
    assert 'class="counts"' not in sheet
    assert 'class="counts"' in key
    assert sheet != written()
    assert "To discuss" in written("--guide")
    assert not re.search(r"https?:|<script", sheet + key)
    download = TeacherPage(name, 7)._actions["⇩ Worksheet"]()
    assert unescape(download.data.decode()) == sheet


def test_bad_worksheet_requests_are_explained(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for command, cause in (
        (["socer"], "Did you mean 'soccer'"),
        (["soccer", "--seed", "x"], "seed must be a whole number"),
        (["soccer", "--out", "nowhere/sheet.html"], "Cannot write"),
    ):
        assert main(["worksheet", *command]) == 2
        assert cause in capsys.readouterr().err
    assert main(["worksheet", "clutch", "--key"]) == 0
    assert [path.name for path in tmp_path.iterdir()] == ["clutch-key-1.html"]
    with pytest.raises(TabletopError, match="no lesson"):
        LessonPage("../soccer")

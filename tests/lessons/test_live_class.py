"""A live class, with each page in this process. `news` stands for a kernel's loop."""

import csv
import io
import json
import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from tabletop import TabletopError
from tabletop.classroom.classes import Attempt, Classes
from tabletop.classroom.keeping import ClassKeeper
from tabletop.classroom.progress import Progress
from tabletop.classroom.simulated import Rehearsal
from tabletop.hosting import visitor
from tabletop.hosting.visitor import PUPIL, TEACHER, Visitor
from tabletop.lessons import load_lesson, marks, names
from tabletop.lessons.lesson import STEPS
from tests.lessons.test_lesson_pages import FIXTURES, TABS, do, opened, parts, played, words
from widgets import StartPage
from widgets.lessons import LessonPage, TeacherPage

REPLY = "What would you say to them?"


class School:
    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch = folder, monkeypatch
        self.classes = Classes(folder / "results.sqlite")

    def be(self, name, role=PUPIL):
        who = Visitor(name, role, str(self.folder), "http://192.0.2.7:8866")
        self.monkeypatch.setenv(visitor.VARIABLE, who.environment()[visitor.VARIABLE])

    def teacher(self, query="?lesson=frontrunner&seed=7"):
        self.be("teacher", TEACHER)
        return opened(TeacherPage(), query)

    def start(self, lesson="frontrunner"):
        page = self.teacher(f"?lesson={lesson}&seed=7")
        do(page, "Start a class")
        self.now = self.classes.all()[0]
        return page

    def pupil(self, name, step=None, kept=None):
        self.be(name)
        page = opened(LessonPage(self.now.lesson), f"?join={self.now.code}", kept)
        if step:
            do(page, "choose", 0)
            do(page, "commit", "20")
            page._work.play_the_rest()
            page.draw()
            do(page, "Steps", step)
        return page


@pytest.fixture
def school(tmp_path, monkeypatch):
    return School(tmp_path, monkeypatch)


def news(*pages):
    for page in pages:
        page._watch.check()
    return words(pages[-1])


def break_writes(database):
    database.read("PRAGMA query_only = ON")


@pytest.mark.parametrize("name", names())
def test_every_typical_mistake_has_a_name_and_its_own_bit(name):
    for seed in (1, 7, 42):
        lesson = load_lesson(name, seed)
        assert len(lesson.core + lesson.extension) == marks.QUESTIONS
        for question in lesson.core + lesson.extension:
            bits = [marks.after(0, question, str(slip.value)) for slip in question.slips]
            named = [marks.mistakes_in(question, one)[0] for one in bits]
            assert named == marks.mistakes_in(question, marks.STATES - 1)[:-1]
            assert len(set(named)) == len(question.slips)


def test_the_dashboard_tallies_each_pupil_once_and_names_who_is_stuck(school, monkeypatch):
    teacher = school.start()
    question = teacher.lesson.core[2]
    pupils = [school.pupil(name, "Work it out") for name in "abc"]
    idle, slip = school.pupil("d"), str(question.slips[0].value)
    tries = ([question.answer], [slip, slip, "dunno", question.answer], [slip, "0.001", "0.002"])
    for pupil, typed in zip(pupils, tries, strict=True):
        for text in typed:
            do(pupil, "check linked", str(text))
    assert "4 pupils joined" in news(teacher)
    [tally] = parts(teacher, "tallies")[0]["tallies"]
    assert [tally[key] for key in ("number", "tried", "right", "first_time")] == [3, 3, 2, 1]
    assert tally["mistakes"] == [["treated the states as independent", 2], [marks.UNNAMED, 1]]

    def stuck():
        teacher.draw()
        return [one["why"] for one in parts(teacher, "roster")[0]["stuck"]]

    assert [len(step["pupils"]) for step in parts(teacher, "roster")[0]["steps"]][:5] == [
        1,
        0,
        0,
        0,
        3,
    ]
    assert stuck() == ["3 wrong tries at question 3"]
    do(idle, "I'm stuck")
    assert stuck()[1] == "asked for help"
    do(teacher, parts(teacher, "roster")[0]["stuck"][1]["helped"])
    assert "I'm stuck" in news(idle)
    later = time.time() + 200
    monkeypatch.setattr(time, "time", lambda: later)
    assert stuck().count("nothing new for 3 minutes") == 3

    do(pupils[0], "Start this lesson again")
    do(pupils[0], "Yes, clear it")
    school.pupil("a", "Pool")
    assert "Results: 3 pupils counted" in news(teacher)


def test_holding_pausing_and_releasing(school):
    teacher = school.start()
    ahead, behind = school.pupil("a", "Explain"), school.pupil("b")
    typing = parts(ahead, "entry")[0]["typing"]
    do(teacher, "Hold the class at", "Predict")
    news(ahead, behind)
    do(behind, "choose", 1)
    do(behind, "commit", "5")
    for page in (ahead, behind):
        page.act("Steps", "Play")
        assert (page.step, "not open" in page.error) == ("Predict", True)
        assert "keeping the class at Predict" in words(page)
    do(teacher, "Pause every screen")
    assert "Paused" in news(behind, ahead)
    assert "Steps" not in ahead._actions
    do(ahead, typing, "was on its way")
    do(teacher, "Release")
    news(ahead, behind)
    assert (ahead.step, behind.step) == ("Explain", "Play")
    assert parts(ahead, "entry")[0]["value"] == "was on its way"


@pytest.mark.parametrize("name", names())
def test_no_exact_answer_is_sent_before_reveal_and_no_solution_while_they_are_shut(school, name):
    teacher = school.start(name)
    do(teacher, "Worked solutions open after one try", False)
    pupil, lesson = school.pupil("a", "Simulate"), teacher.lesson
    do(pupil, "100 trials")
    exact = {one.exact for one in lesson.experiments(lesson.usual_dials()) if one.exact}
    secrets = [json.dumps(str(value)) for value in exact if value.denominator > 1]
    secrets += ["Exactly", lesson.verdict(0), '"part": "tree"', '"part": "grid"', "The answer is"]

    def everything():
        frames = []
        for step in STEPS[2:]:
            do(pupil, "Steps", step)
            frames.append(pupil.frame)
        return "".join(frames)

    hidden = everything()
    assert not [secret for secret in secrets if secret in hidden]
    do(teacher, "Reveal")
    news(pupil)
    assert "Exactly" in everything() and lesson.verdict(0) in everything()
    do(pupil, "Steps", "Work it out")
    do(pupil, f"check {lesson.core[0].key}", "0.00001")
    assert lesson.core[0].working not in words(pupil) and "Show me" not in words(pupil)
    do(teacher, "Worked solutions open after one try", True)
    assert lesson.core[0].working in news(pupil)


def test_a_private_reply_is_never_sent_and_a_projected_one_has_no_name(school):
    kept = json.loads((FIXTURES / "pupil.json").read_text())
    kept["work"]["7"]["words"] = "my secret"
    school.be("a")
    before = opened(LessonPage("frontrunner"), "?seed=7", json.dumps(kept))
    assert before._work.words == "my secret"
    teacher = school.start()
    assert "You are " in news(before)  # the class takes over a page that was already open
    pupil = school.pupil("a", "Explain", json.dumps(kept))
    assert "Your teacher can read this" in words(pupil)
    do(pupil, REPLY, "One die")
    news(teacher)
    [reply] = parts(teacher, "replies")[0]["replies"]
    do(pupil, REPLY, "Something rude")
    do(teacher, reply["project"], reply["words"])
    projector = school.teacher(f"?project={school.now.id}")
    assert parts(projector, "quotes")[0]["quotes"] == ["One die"]
    for slide in ("Joining", "Results", "Questions", "Explanations"):
        do(projector, "Slides", slide)
        for private in (reply["name"], pupil._seat.pupil.code, "rude"):
            assert private not in projector.frame
    assert not [file for file in school.folder.iterdir() if b"my secret" in file.read_bytes()]


def test_a_stale_tab_adds_to_the_work_and_never_replaces_it(school):
    school.start()
    stale, fresh = school.pupil("a"), school.pupil("a", "Work it out")
    do(fresh, "draft linked", "1/9")
    do(stale, "choose", 2)
    assert (stale._work.code(), stale.step) == (fresh._work.code(), "Work it out")
    do(fresh, "draft votes", "12")
    do(stale, "draft separate", "1/4")
    news(fresh)
    assert fresh._work.typed == {"linked": "1/9", "votes": "12", "separate": "1/4"}
    pupil = fresh._seat.pupil.id
    old = school.classes.latest(pupil)
    stale_write = Attempt(old.number, old.revision - 1, {})
    assert not school.classes.save(pupil, stale_write, Progress.of(fresh._work))
    assert school.classes.latest(pupil) == old


def test_when_the_store_fails_the_pupil_gets_a_code_and_the_work_follows_later(school):
    teacher = school.start()
    pupil = school.pupil("a")
    break_writes(pupil._classes.file)
    do(pupil, "choose", 0)
    do(pupil, "commit", "20")
    pupil._work.play_the_rest()
    pupil.draw()
    do(pupil, "Steps", "Pool")
    assert "cannot keep your work" in words(pupil) and "readonly" not in pupil.frame
    do(teacher, "add", parts(pupil, "code")[0]["code"])
    assert "Results: 1 pupil counted" in words(teacher)
    pupil._classes.file.close()
    assert "with your teacher" in news(pupil)
    assert "Results: 1 pupil counted" in news(teacher)
    assert school.classes.standings(school.now.id)[0].progress.code


def test_the_csv_keeps_text_as_text(school):
    teacher = school.start()
    pupil = school.pupil("a", "Work it out")
    school.pupil("b")
    do(pupil, "check linked", "5/12")
    do(pupil, "Steps", "Explain")
    do(pupil, REPLY, '=HYPERLINK("x"), Łódź\nsecond line')
    file = teacher._actions["⇩ Answers as CSV"]()
    first, second = csv.DictReader(io.StringIO(file.data.decode("utf-8-sig")))
    assert first["Explanation"] == '\'=HYPERLINK("x"), Łódź\nsecond line'
    assert (first["Q3 answer"], first["Q3 right"], first["Guess"]) == ("'5/12", "no", "20")
    assert re.fullmatch(r"[A-Z]\w+ [A-Z]\w+", second["Pupil"]) and second["Step"] == "Predict"


def test_a_class_is_ended_reopened_and_deleted(school):
    teacher = school.start()
    pupil = school.pupil("a", "Explain")
    do(pupil, REPLY, "my own words")
    do(teacher, "End the class")
    assert "has ended" in news(pupil) and "my own words" not in pupil.frame
    do(teacher, "← All classes")
    do(teacher, f"Reopen {school.now.id}")
    assert "my own words" in news(pupil)
    do(teacher, "← All classes")
    do(teacher, f"Delete {school.now.id}")
    do(teacher, f"Yes, delete it {school.now.id}")
    assert "no longer in this class" in news(pupil)
    assert not [file for file in school.folder.iterdir() if b"my own words" in file.read_bytes()]


def test_a_simulated_class_obeys_the_teacher_and_reaches_the_end(school):
    lesson, classes = load_lesson("soccer", 7), school.classes
    now = classes.start("soccer", 7, rehearsal=True)
    rehearsal = Rehearsal(classes, lesson, now.id)
    rehearsal.advance(now._replace(paused=True), 30)
    assert not any(one.progress.prediction for one in classes.standings(now.id))
    for _ in range(10):
        rehearsal.advance(now._replace(hold="Pool"), 30)
    assert not any(one.progress.marks for one in classes.standings(now.id))
    for _ in range(30):
        rehearsal.advance(now, 30)
    assert sum(bool(one.progress.words) for one in classes.standings(now.id)) > 20
    assert not classes.running()


def test_a_pupil_cannot_make_the_teachers_page_or_fill_the_server(school, monkeypatch):
    school.start()
    pupil = school.pupil("a")
    with pytest.raises(TabletopError, match="teacher's code"):
        TeacherPage()
    keeper = ClassKeeper(pupil.lesson, school.classes, pupil._seat.pupil.id)
    with pytest.raises(TabletopError, match="keeps 50 attempts"):
        for _ in range(60):
            keeper.sync()
            keeper.again()
    assert school.classes.file.read("SELECT count(*) FROM attempts") == [(50,)]
    monkeypatch.setattr("tabletop.classroom.classes.MAX_PUPILS", 1)
    assert "class is full" in school.pupil("b").error


def test_in_a_self_paced_class_nothing_waits_for_the_teacher_who_still_sees_all(school):
    teacher = school.teacher("?lesson=soccer&seed=7")
    do(teacher, "Start a self-paced class")
    school.now = school.classes.all()[0]
    school.classes.file.write("UPDATE classes SET steered = 0")  # as on the next day
    pupil = school.pupil("a", "Simulate")
    assert str(pupil.lesson.exact(0)) not in pupil.frame
    do(pupil, "100 trials")
    pupil.act("tick")
    assert f"Exactly {pupil.lesson.exact(0)}" in words(pupil)
    do(pupil, "Steps", "Work it out")
    assert parts(pupil, "question") and "eveal" not in words(pupil)
    school.be("b")
    assert opened(LessonPage("soccer"), "?seed=7")._seat  # by a link that has no class code
    school.classes.file.write("UPDATE attempts SET saved = 0")
    school.be("teacher", TEACHER)
    assert "1 pupil counted" in news(teacher) and parts(teacher, "roster")[0]["stuck"] == []


def test_with_no_class_a_pupil_on_a_classroom_server_has_a_code_to_hand_in(school):
    school.be("pupil")
    pupil = played("soccer")
    do(pupil, "Steps", "Pool")
    assert parts(pupil, "code")[0]["code"] == pupil._work.code()


def test_a_pupils_start_page_has_no_beer_whatever_its_address(school):
    school.be("pupil")
    assert "Chocolate Race" in words(StartPage()) and "Beers" not in words(StartPage())


def test_the_pupils_link_is_one_that_they_can_open(monkeypatch):
    monkeypatch.setenv("JUPYTERHUB_USER", "someone")
    assert parts(TeacherPage(), "pupilLink")[0]["private"]
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://mybinder.org/")
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/o/r/HEAD")
    assert parts(TeacherPage(), "pupilLink")[0]["shared"] == (
        "https://mybinder.org/v2/gh/o/r/HEAD?urlpath="
        "voila%2Frender%2Fnotebooks%2Flessons%2Fsoccer.ipynb%3Fseed%3DSEED"
    )


@pytest.mark.parametrize("version", [1, 2])
def test_stored_results_and_classes_open_in_each_format(school, version):
    script = Path(FIXTURES.parent, f"classroom-v{version}", "results.sql").read_text()
    with closing(sqlite3.connect(school.folder / "results.sqlite")) as database:
        database.executescript(script)
        code = (FIXTURES / "pupil-code.txt").read_text().strip()
        with database:
            insert = "INSERT INTO results (lesson, identifier, code) VALUES ('frontrunner', '1', ?)"
            database.execute(insert, [code])
    teacher = school.teacher()
    do(teacher, TABS, "Live class")
    [sent] = [one for one in school.classes.all() if one.self_paced and one.lesson == "frontrunner"]
    assert (sent.seed, sent.ended) == (7 if version == 2 else 1, True)
    do(teacher, f"View {sent.id}")
    assert "1 pupil counted" in words(teacher)
    if version == 2:
        [school.now] = [one for one in school.classes.all() if not one.self_paced]
        pupil = school.pupil("a")
        assert (pupil.step, pupil._work.words) == ("Explain", "One die")
        assert pupil._work.full_code() == (FIXTURES.parent / "classroom-v2/code.txt").read_text()
    school.start()
    assert len(school.classes.all()) == 3

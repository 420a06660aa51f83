"""In a class, no pupil's work is lost, changed, or shown to the next pupil."""

import csv
import io
import sqlite3
from contextlib import closing

from tabletop.apps.server.classroom import class_pass
from tabletop.classroom.classes import Classes
from tabletop.classroom.pooling import Pool
from tabletop.classroom.work import MAX_WORDS
from tabletop.lessons import marks
from tests.lessons.test_lesson_pages import FIXTURES, TABS, do, opened, parts, played, words
from tests.lessons.test_live_class import REPLY, news, school  # noqa: F401
from widgets.lessons import LessonPage

# ruff: noqa: F811


def exported(teacher):
    teacher.draw()
    file = teacher._actions["⇩ Answers as CSV"]()
    return list(csv.DictReader(io.StringIO(file.data.decode("utf-8-sig"))))


def test_going_back_to_the_last_class_on_a_shared_phone_shows_nobodys_work(school):
    school.start()
    earlier, first = school.now, school.pupil("phone", "Explain")
    do(first, REPLY, "my own words")
    own = first._seat.pupil
    school.start("soccer")
    school.pupil("phone")
    school.now = earlier
    back = school.pupil("phone")
    for frame in (news(first), back.frame):
        assert not [one for one in (own.name, own.code, "my own words") if one in frame]
    assert len(school.classes.standings(earlier.id)) == 1
    class_pass(school.classes, own.code).claim("phone")
    assert "my own words" in news(back)


def test_the_same_code_on_a_used_phone_asks_who_is_there(school):
    school.start()
    first = school.pupil("phone", "Explain")
    do(first, REPLY, "my own words")
    own = first._seat.pupil
    for answer, same in ((f"Yes, I am {own.name}", True), ("No, I am someone else", False)):
        class_pass(school.classes, school.now.code).claim("phone")
        page = school.pupil("phone")
        assert own.code not in page.frame and "my own words" not in news(first) + page.frame
        do(page, answer)
        assert ("my own words" in page.frame) == ("my own words" in news(first)) == same
    assert [one.progress.words for one in school.classes.standings(school.now.id)] == [
        "my own words",
        "",
    ]


def test_a_pupil_stays_in_an_open_class_whatever_the_link_or_the_hour(school):
    school.start()
    own = school.pupil("a", "Pool")._seat.pupil
    school.be("stranger")
    assert opened(LessonPage("frontrunner"), "?seed=2").seed == 7
    school.classes.file.write("UPDATE classes SET steered = 0")
    school.be("a")
    for query in ("", "?seed=2"):
        page = opened(LessonPage("frontrunner"), query)
        assert (page._seat.pupil, page.step, page._setting.revealed) == (own, "Pool", False)


def test_starting_again_keeps_the_first_prediction_and_every_mistake(school):
    teacher = school.start()
    pupil, question = school.pupil("a", "Work it out"), teacher.lesson.core[2]
    do(pupil, "check linked", str(question.slips[0].value))
    do(teacher, "Reveal")
    do(pupil, "Start this lesson again")
    do(pupil, "Yes, clear it")
    do(pupil, "choose", 1)
    do(pupil, "commit", "30")
    pupil._work.play_the_rest()
    pupil.draw()
    do(pupil, "Steps", "Work it out")
    do(pupil, "check linked", str(question.answer))
    do(pupil, "check linked", "dunno")
    [row] = exported(teacher)
    assert (row["Prediction"], row["Guess"], row["Attempts"]) == ("The bus tour", "20", "2")
    assert (row["Q3 answer"], row["Q3 right"]) == (f"'{question.answer}", "yes")
    assert row["Q3 mistakes"] == "treated the states as independent"
    assert "(attempt 2)" in news(teacher) and teacher._view().pool.results[0].guess == 20
    do(teacher, TABS, "Class results")
    assert "1 pupil counted" in words(teacher) and "0 pupils" not in words(teacher)


def test_a_quoted_older_code_rolls_nothing_back():
    page = played("soccer")
    work, codes = page._work, [page._work.code()]
    for question in page.lesson.core[:2]:
        for typed in (question.slips[0].value, question.answer):
            work.check(question, str(typed))
            codes.append(work.full_code())
    for log in ([*codes, *codes[:-1]], codes[::-1]):
        [bits] = Pool(page.lesson, log).marks.values()
        assert bits[:2] == [marks.RIGHT | marks.FIRST_SLIP] * 2
    page._keeper.again()
    page._work.choice, page._work.guess = 1, "9"
    page._work.commit()
    page._work.play_the_rest()
    assert Pool(page.lesson, [codes[0], page._work.code(), codes[0]]).results[0].guess == 9


def test_a_pupil_who_is_drawn_into_a_class_is_told_and_gets_their_work_back(school):
    school.be("a")
    alone = played("frontrunner")
    shelf = alone.records
    teacher = school.start()
    assert "What you did before is kept" in news(alone)
    do(teacher, "End the class")
    school.be("a")
    alone.records = shelf
    assert opened(LessonPage("frontrunner"), after=alone)._work.finished


def test_a_long_explanation_keeps_all_that_fits_and_says_so(school):
    school.start()
    pupil = school.pupil("a", "Explain")
    do(pupil, REPLY, "x" * 3000)
    pupil.act(REPLY, "y" * (MAX_WORDS + 1))
    assert "kept only those" in pupil.error
    assert school.classes.standings(school.now.id)[0].progress.words == "y" * MAX_WORDS


def test_a_removed_pupil_stays_out_until_they_are_given_the_code(school):
    school.start()
    pupil = school.pupil("a", "Explain")
    do(pupil, REPLY, "my own words")
    school.classes.remove(pupil._seat.pupil.id)
    for page in (pupil, school.pupil("a")):
        assert "no longer in this class" in news(page)
    assert not school.classes.standings(school.now.id)
    assert not [file for file in school.folder.iterdir() if b"my own words" in file.read_bytes()]
    class_pass(school.classes, school.now.code).claim("a")
    assert parts(school.pupil("a"), "guess")


def test_results_that_were_cleared_leave_the_file(tmp_path):
    with closing(sqlite3.connect(tmp_path / "results.sqlite")) as database, database:
        database.executescript((FIXTURES.parent / "classroom-v2/results.sql").read_text())
        columns = "lesson, identifier, code, cleared"
        database.execute(f"INSERT INTO results ({columns}) VALUES ('soccer', '9', 'TT1-GONE', 1)")
    classes = Classes(tmp_path / "results.sqlite")
    classes.file.check()
    assert not [file for file in tmp_path.iterdir() if b"TT1-GONE" in file.read_bytes()]

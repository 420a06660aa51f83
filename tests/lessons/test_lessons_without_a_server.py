"""Work and codes that only a browser keeps, with two tabs on one storage."""

import json
import random

import pytest

from tabletop.classroom.codes import DIGITS, SIZES, Result, decode, encode, find_codes, marks_in
from tabletop.classroom.pooling import Pool
from tabletop.lessons import load_lesson, marks
from tests.lessons.pupils import rehearsal
from tests.lessons.test_lesson_pages import TABS, do, opened, parts, played, words
from widgets.lessons import LessonPage, TeacherPage


class Tab:
    """Stands for records.js, in a tab that hears nothing until it has written."""

    def __init__(self, storage, page, query=""):
        self.storage, self.page = storage, page
        self.act("arrive", query, all=list(storage.values()))

    def act(self, action, *args, **report):
        self.page.act(action, *args, report={"writer": self.page.records._writer, **report})
        assert not self.page.error
        orders = json.loads(self.page.frame)[0]["records"]
        refused = []
        for write in orders["writes"]:
            there = self.storage.get(write["name"], {}).get("revision")
            if there and there != write["base"] and not there.startswith(orders["writer"]):
                refused.append(write["name"])
            elif write["text"] is None:
                del self.storage[write["name"]]
            else:
                self.storage[write["name"]] = write
        if done := [write["revision"] for write in orders["writes"]]:
            self.act("report", done=done, refused=refused, all=list(self.storage.values()))

    def play(self):
        self.act("choose", 0)
        self.act("commit", "20")
        self.page._work.play_the_rest()
        self.act("report")


def test_a_tap_in_a_stale_tab_wipes_nothing():
    storage = {}
    first, stale = (Tab(storage, LessonPage("soccer")) for _ in range(2))
    first.play()
    first.act("Steps", "Explain")
    first.act("What would you say to them?", "Count the cells")
    stale.act("choose", 2)
    for tab in (stale, Tab(storage, LessonPage("soccer"))):
        work = tab.page._work
        assert (work.code(), work.words) == (first.page._work.code(), "Count the cells")


def test_work_left_on_a_shared_device_is_not_shown_until_its_owner_says_so():
    storage = {}
    Tab(storage, LessonPage("soccer")).play()
    storage["1 1"]["at"] -= 3600
    owner, other = (Tab(storage, LessonPage("soccer")) for _ in range(2))
    assert "Was it you?" in words(other.page) and not parts(other.page, "step")
    owner.act("Yes, carry on")
    other.act("No, start my own")
    assert owner.page._work.finished and not other.page._work.prediction
    assert set(storage) == {"1 1", "1 2"}


def test_a_second_teachers_tab_wipes_no_codes():
    storage, codes = {}, rehearsal(load_lesson("soccer"), 5, 1)
    first, second = (Tab(storage, TeacherPage("soccer")) for _ in range(2))
    for tab, some in ((first, codes[:3]), (second, codes[3:])):
        tab.act(TABS, "Class results")
        tab.act("add", " ".join(some))
    third = Tab(storage, TeacherPage("soccer"))
    third.act(TABS, "Class results")
    assert "5 pupils counted" in words(third.page)


def test_a_longer_code_gives_the_teacher_the_tallies():
    pupil = played("frontrunner")
    short, question = pupil._work.code(), pupil.lesson.core[2]
    do(pupil, "Steps", "Work it out")
    for answer in (question.slips[0].value, question.answer):
        do(pupil, "check linked", str(answer))
    long = parts(pupil, "code")[0]["code"]
    teacher = opened(TeacherPage("frontrunner"))
    do(teacher, TABS, "Class results")
    do(teacher, "add", f"Ada: {short}\nAda: {long.lower()} thanks")
    assert "1 pupil counted\n" in words(teacher)
    [tally] = parts(teacher, "tallies")[0]["tallies"]
    assert (tally["right"], tally["mistakes"]) == (1, [["treated the states as independent", 1]])
    assert Pool(pupil.lesson, [long, short]).marks == Pool(pupil.lesson, [long]).marks


def test_a_longer_code_comes_back_whole_and_no_single_slip_passes():
    rng = random.Random(1)
    for _ in range(100):
        result = Result(*[rng.choice([0, size - 1, rng.randrange(size)]) for size in SIZES])
        bits = [rng.choice([0, 63, rng.randrange(64)]) for _ in range(marks.QUESTIONS)]
        good = encode(result, bits)
        assert (decode(good), marks_in(good)) == (result, bits)
    places = [at for at, char in enumerate(good) if char != "-"][3:]
    slips = {good[:at] + new + good[at + 1 :] for at in places for new in DIGITS}
    for a in places:
        slips |= {
            good[:a] + good[b] + good[a + 1 : b] + good[a] + good[b + 1 :] for b in places if b > a
        }
    for slip in slips - {good}:
        assert (find_codes(f"Ada: {slip} ok"), decode(slip)) == ([slip], None)


@pytest.mark.parametrize(
    "name",
    ["amber-otter-2011b", "tom-smith-knoll-2011b", "jsmth-blnks-2011b", "xx_mrsmth20112011bb"],
)
def test_a_chat_name_is_not_taken_for_a_code(name):
    [code] = rehearsal(load_lesson("soccer"), 1, 1)
    assert find_codes(f"{name}: {code}\n{name} joined") == [code]


def test_an_edited_answer_loses_its_tick():
    page = played("soccer")
    do(page, "Steps", "Work it out")
    question = page.lesson.core[0]
    do(page, "check shot", str(question.answer))
    assert "1 of 4 right" in words(page)
    do(page, "draft shot", f"{question.answer}0")
    assert parts(page, "question")[0]["mark"] is None and "0 of 4 right" in words(page)


def test_alone_the_exact_value_follows_the_estimate():
    page = played("soccer")
    do(page, "Steps", "Simulate")
    assert str(page.lesson.exact(0)) not in page.frame
    do(page, "100 trials")
    page.act("tick")
    assert f"Exactly {page.lesson.exact(0)}" in words(page)

"""A teacher's lesson in Python. Each answer is found again by plain counting."""

import json
import random
import re
from fractions import Fraction
from html import unescape
from itertools import permutations, product
from math import comb, perm, prod
from pathlib import Path

import pytest

import tabletop as tt
from tabletop.apps.cli import main
from tabletop.apps.own_notebooks import with_own_lesson
from tabletop.apps.server.classroom import class_pass
from tabletop.classroom import codes
from tabletop.classroom.pooling import Pool
from tabletop.classroom.simulated import finished_codes
from tabletop.lessons import examples, find, load_lesson, names
from tabletop.lessons.answers import rounded
from tabletop.lessons.pictures import Grid, Spread, Tree
from tabletop.support import resources
from tests.lessons.oracles import numbers
from tests.lessons.test_lesson_pages import TABS, do, opened, parts, press_on, words
from tests.lessons.test_live_class import school  # noqa: F401
from widgets.lessons import LessonPage, TeacherPage
from widgets.lessons.printing import printout

# ruff: noqa: F811

DIE = range(1, 7)


def share(ways, counts):
    ways = list(ways)
    return Fraction(sum(map(counts, ways)), len(ways))


def two_draws(chance, red, blue):
    bag = ["red"] * red + ["blue"] * blue
    return chance.draw(bag), chance.draw(bag)


def first_red_given_second(chance, red, blue):
    first, second = two_draws(chance, red, blue)
    return first == "red" if second == "red" else None


BAG = {"red": range(3, 7), "blue": range(2, 6)}
COUNTERS = tt.Lesson(
    "Counters in a bag",
    [
        tt.Question(
            "A bag has {red} red and {blue} blue. You draw two. P(the same colour)?",
            lambda chance, red, blue: len(set(two_draws(chance, red, blue))) == 1,
            numbers=BAG,
            mistakes={"put it back": lambda red, blue: (red**2 + blue**2) / (red + blue) ** 2},
        ),
        tt.Question("{red} red, {blue} blue: P(red | red)?", first_red_given_second, numbers=BAG),
        tt.Question(
            "{red} red, {blue} blue: how many reds do you expect?",
            lambda chance, red, blue: two_draws(chance, red, blue).count("red"),
            numbers=BAG,
        ),
        tt.Question("Is {H, T} a sample space?", choices=["Yes", "No"], answer="Yes"),
        tt.Question("Why does the second draw depend on the first?"),
    ],
)


def birthdays(chance, people):
    return len({chance.pick(365) for _ in range(people)}) < people


def go_through(page):
    """As a pupil who gets everything right, with a reload after every step."""
    lesson = page.lesson
    for step in lesson.steps:
        if len(lesson.steps) > 1:
            do(page, "Steps", step)
        if step == "Predict":
            do(page, "choose", 0)
            do(page, "commit", "1")
        while step == "Play" and not page._work.finished:
            press_on(page)
        if step == "Simulate":
            do(page, "100 trials")
        for problem in {"Work it out": lesson.core, "Go further": lesson.extension}.get(step, ()):
            do(page, f"check {problem.key}", str(problem.answer))
        again = opened(LessonPage(lesson.written), f"?seed={lesson.seed}", after=page)
        assert not again.error
        assert json.dumps(again._work.to_json()) == json.dumps(page._work.to_json())
    [bits] = Pool(
        lesson, codes.find_codes(f"mine: {page._work.full_code().lower()}!")
    ).marks.values()
    assert bits == [1] * len(lesson.problems())


def test_a_probability_a_conditional_one_and_a_mean_follow_from_the_experiment():
    for seed in range(6):
        same, given, mean, _, _ = load_lesson(COUNTERS, seed).core

        def draws(problem):
            red, blue = map(int, numbers(problem.text))
            return list(permutations("r" * red + "b" * blue, 2))

        assert same.answer == share(draws(same), lambda two: two[0] == two[1])
        second_red = [two for two in draws(given) if two[1] == "r"]
        assert given.answer == share(second_red, lambda two: two[0] == "r")
        assert mean.answer == share(draws(mean), lambda two: two.count("r"))
        assert "%" in same.solution() and "%" not in mean.solution()
        assert "you put it back" in same.mark(str(same.slips[0].value)).feedback
        assert str(given.answer) in given.method()


def test_the_example_has_other_numbers_and_a_diagram_of_its_own():
    lesson = load_lesson(COUNTERS, 3)
    [experiment], [tree] = lesson.experiments({}), lesson.pictures({})
    assert isinstance(tree, Tree) and tree.chance() == experiment.exact != lesson.core[0].answer


@pytest.mark.parametrize(
    ("experiment", "kind", "exact"),
    [
        (lambda c: c.roll(4) + c.roll(12) > 13, Grid, Fraction(6, 48)),
        (
            lambda c: (a + b == 8) if (a := c.roll()) != (b := c.roll()) else None,
            Grid,
            Fraction(4, 30),
        ),
        (lambda c: 6 in [c.roll(), c.roll(), c.roll()], Tree, Fraction(91, 216)),
        (lambda c: max(c.roll(), c.roll()), Spread, Fraction(161, 36)),
    ],
)
def test_diagrams_come_from_the_paths_of_the_luck(experiment, kind, exact):
    lesson = load_lesson(tt.Lesson("One", example=tt.Question("?", experiment)))
    [picture] = lesson.pictures({})
    assert isinstance(picture, kind) and lesson.experiments({})[0].exact == exact
    assert kind is Spread or (picture.chance() == exact and str(exact) in picture.conclusion())
    assert "<h1>One" in printout(lesson, "key")


@pytest.mark.slow
def test_check_names_a_wrong_formula_a_mistake_like_the_answer_and_a_stray_name():
    def faults(**about):
        question = tt.Question("{people} people?", birthdays, numbers={"people": 23}, **about)
        return " ".join(tt.check_lesson(tt.Lesson("Birthdays", [question]), seeds=2))

    def right(people):
        return 1 - Fraction(perm(365, people), 365**people)

    assert faults(formula=right) == ""
    assert "but 20,000 trials give 0.5" in faults(formula=lambda people: right(people - 1))
    assert "too many to count. Give a formula" in faults()
    assert "'said 51%' gives 51/100" in faults(formula=right, mistakes={"said 51%": 0.51})
    assert "{peeple} is in its words" in faults(formula=right, hint="{peeple}")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: tt.Lesson("Empty"), "needs a question"),
        (lambda: tt.Lesson("A", ["Why?"]), "list of tt.Question"),
        (lambda: tt.Lesson("A", claim="?", steps=["Play"]), "needs two plans"),
        (lambda: tt.Lesson("A", claim="?", steps=["explane"]), "Did you mean 'Explain'"),
        (lambda: tt.Question("?", 0.5), "Give a value as answer="),
        (lambda: tt.Question("?", lambda chance: None), "lack a return"),
        (lambda: tt.Question("?", lambda chance: "six"), "not 'six'"),
        (
            lambda: tt.Question("?", lambda c, totl: 1, numbers={"total": [1]}),
            "Did you mean 'total'",
        ),
        (lambda: tt.Question("?", choices=["Yes", "No"], answer="yes"), "Did you mean 'Yes'"),
    ],
)
def test_an_authors_slip_is_named(make, cause):
    with pytest.raises(tt.TabletopError, match=cause):
        load_lesson(tt.Lesson("A", [make()])).problems()


def test_the_short_lessons_answers_by_a_second_route():
    for seed in range(1, 5):
        card, die, luck = (
            load_lesson(n, seed) for n in ("hidden-card", "fair-die", "push-your-luck")
        )
        for at, problem in enumerate(card.core[:2]):
            aces, _, _, _, bluff, _ = numbers(problem.text)
            ace, low = Fraction(5 * aces, 60), Fraction(bluff * (10 - aces), 60)
            assert problem.answer == [ace + low, ace / (ace + low)][at]
        assert card.exact(0) == Fraction(10, 10 + 8 * card.known["bluff"]) < card.exact(1)
        ways = [comb(12, k) * 5 ** (12 - k) for k in range(die.known["many"], 13)]
        assert die.exact(0) == Fraction(sum(ways), 6**12)
        assert die.core[0].answer * 6 == numbers(die.core[0].text)[0]
        throws = int(numbers(die.core[1].text)[0])
        assert die.core[1].answer == share(product(DIE, repeat=throws), lambda d: 6 not in d)
        for plan, rolls in enumerate((2, luck.known["bold"])):
            assert luck.exact(plan) == 4 * rolls * prod([Fraction(5, 6)] * rolls)
        assert luck.core[0].answer == 1 - Fraction(5, 6) ** numbers(luck.core[0].text)[0]
        assert luck.core[1].answer == Fraction(5 * numbers(luck.core[1].text)[0] + 20, 6)
    library = Path(tt.__file__).parent / "lessons" / "library"
    assert all(path.read_text().count("\n") < 100 for path in library.glob("*.py"))


@pytest.mark.slow
@pytest.mark.parametrize("lesson", [*map(find, examples()), COUNTERS], ids=str)
def test_a_lesson_gets_all_that_ours_get(lesson):
    assert tt.check_lesson(lesson, seeds=3) == []
    go_through(opened(LessonPage(lesson), "?seed=7"))
    variant, teacher = load_lesson(lesson, 7), opened(TeacherPage(lesson, 7))
    for kind in ("worksheet", "key"):
        assert all(one.text in unescape(printout(variant, kind)) for one in variant.problems())
    assert "Timings" in printout(variant, "guide")
    do(teacher, TABS, "Answer key")
    do(teacher, TABS, "Class results")
    do(teacher, "add", " ".join(finished_codes(variant, 1)))
    assert "30 pupils counted" in words(teacher) and not teacher._results.pool.left_out


@pytest.mark.parametrize("steps", [["Play", "Predict"], ["Explain", "Play", "Pool", "Work it out"]])
def test_steps_may_be_left_out_and_come_in_any_order(steps):
    plans = {"Win": lambda chance: chance.roll(), "Lose": lambda chance: -chance.roll()}
    questions = [tt.Question(f"Question {n}?", answer=n + 2) for n in range(30)]
    lesson = tt.Lesson(
        "Any", questions, plans=plans, claim="No.", steps=[*dict.fromkeys([*steps, "Work it out"])]
    )
    go_through(opened(LessonPage(lesson)))


def test_a_code_of_any_length_reads_back_and_no_slip_passes():
    rng = random.Random(1)
    for questions in (0, 1, 9, 200):
        result = codes.Result(rng.randrange(8, 2**15), 4095, 0, 3, -40, 10**6, -7)
        marks = [rng.randrange(600) for _ in range(questions)]
        code = codes.encode(result, marks)
        assert (codes.decode(code), codes.marks_in(code)) == (result, marks)
        assert codes.find_codes(f"Ada {code.replace('-', ' ')} Ben {code}") == [code, code]
        for at in range(4, min(len(code), 60)):
            assert not codes.decode(code[:at] + "XZ"[code[at] == "X"] + code[at + 1 :])


ON_A_BOARD = """
import tabletop as tt

start = tt.load(tt.game_in("fair.py")).start(3)
hand = sorted(start.state.moves(), key=lambda move: move.card.row["needs"])
lesson = tt.Lesson(
    "Which card?",
    start=start,
    plans={"Safe": hand[0], "Bold": hand[-1]},
    result=lambda state: state.scores()[0] > 0 if state.turns else None,
    questions=[tt.Question("First?", answer="1/3")],
)
"""


@pytest.mark.slow
def test_a_class_keeps_a_lesson_on_the_teachers_own_game_as_it_began(school, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(["new", "fair"])
    Path("cards.py").write_text(ON_A_BOARD)
    monkeypatch.chdir("/")
    lesson = tt.lesson_in(tmp_path / "cards.py")
    assert set(lesson.sources) == {"cards.py", "fair.py", "fair.csv"}
    variant = load_lesson(lesson)
    needs = [move.card.row["needs"] for move in lesson.plans.values()]
    assert [variant.exact(plan) for plan in (0, 1)] == [Fraction(7 - n, 6) for n in needs]
    go_through(opened(LessonPage(lesson)))

    now = school.classes.start(lesson, 1)
    (tmp_path / "cards.py").write_text(ON_A_BOARD.replace("First?", "Edited?"))
    for name in ("fair.py", "fair.csv"):
        (tmp_path / name).unlink()
    assert "lessons/lesson.ipynb" in class_pass(school.classes, now.code).page
    school.be("a")
    pupil = opened(LessonPage(), f"?join={now.code}")
    assert pupil.lesson.core[0].text == "First?" and parts(pupil, "guess")
    assert [one for one in parts(pupil, "custom") if "stamp" in one]


@pytest.mark.slow
def test_the_commands_take_a_lessons_file(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for command in ("new dice --lesson", "check dice.py", "worksheet dice.py --key --seed 4"):
        assert main(command.split()) == 0
    assert "took the totals" in Path("dice-key-4.html").read_text()
    assert main(["share", "github.com/ann/maths", "--lesson", "dice.py"]) == 0
    assert "voila%2Frender%2Fdice.ipynb" in capsys.readouterr().out
    Path("diary.txt").write_text("private")
    with with_own_lesson("dice.py", shipped=True):
        folder = resources.folder("notebooks")
        assert list(resources.files(folder / "own")) == ["dice.py"]
        assert str(tmp_path) not in (folder / "lessons" / "dice.ipynb").read_text()
    Path("dice.py").write_text(Path("dice.py").read_text().replace("first + second", "frist"))
    assert main(["check", "dice.py"]) == 2
    assert "dice.py, line 14: NameError" in capsys.readouterr().err


def test_a_key_lists_only_the_wrong_choices_that_have_something_said_of_them(tmp_path):
    question = "tt.Question('?', choices=list('ABC'), answer='A', mistakes={'slipped': 'B'})"
    (tmp_path / "letters.py").write_text(
        f"import tabletop as tt\nlesson = tt.Lesson('A', [{question}])"
    )
    assert (
        main(["worksheet", f"{tmp_path}/letters.py", "--key", "--out", f"{tmp_path}/key.html"]) == 0
    )
    assert re.findall(r"Not (\w+):", (tmp_path / "key.html").read_text()) == ["B"]


def test_any_correct_rounding_gets_a_word_on_rounding_and_is_no_wrong_try():
    [problem] = load_lesson(tt.Lesson("A", [tt.Question("?", answer="1/27")])).core
    for typed in ("0.04", "4%", "0.0"):
        assert (
            problem.mark(typed)[::2] == (False, False) and "round" in problem.mark(typed).feedback
        )
    assert problem.mark("1/27, 4%").right and problem.mark("0.05").tried
    for name in names():
        for one in load_lesson(name, 2).problems():
            rough = f"{float(rounded(one.answer, 1)):g}"
            mark = one.mark(rough)
            assert mark.right or any(word in mark.feedback for word in ("round", "Round")), (
                rough,
                one,
            )


@pytest.mark.parametrize(
    "typed", ["26 of 36", "13/18, 72%", "26/36 so 13/18", "13/18, about 72.2%"]
)
def test_more_ways_to_write_an_answer(typed):
    assert tt.check_answer(typed, "13/18") and not tt.check_answer(typed, "5/18")

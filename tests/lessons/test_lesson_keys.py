"""No key is ever wrong: every exact value is found again by another route."""

import random
import re
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod, sqrt
from statistics import fmean, pstdev

import pytest

import tabletop as tt
from tabletop.engine.chance import Seeded, scripted
from tabletop.lessons import load_lesson, names
from tabletop.lessons.guide import guide_to
from tabletop.lessons.library.frontrunner.swings import starter_wins
from tabletop.lessons.pictures import Spread, Tree
from tabletop.lessons.words import decimal
from tests.lessons.oracles import ORACLES, SCENES, SLIDERS, SPREADS, numbers

pytestmark = pytest.mark.slow

SEEDS = [*range(78), -5, 2**63 - 1]
every_lesson = pytest.mark.parametrize("name", names())


@cache
def lessons(name):
    return [load_lesson(name, seed) for seed in SEEDS]


@cache
def questions(name):
    return list({q.text: q for one in lessons(name) for q in one.core + one.extension}.values())


def settings(lesson):
    """The sliders as they start, all at each end, and here and there."""
    rng, dials = random.Random(1), lesson.dials.items()
    yield lesson.usual_dials()
    yield {name: dial.low for name, dial in dials}
    yield {name: dial.high for name, dial in dials}
    for _ in range(12):
        yield {name: rng.randint(dial.low, dial.high) for name, dial in dials}


def ways_to_type(value):
    yield str(value)
    if value.denominator > 1:
        yield f"{2 * value.numerator} out of {2 * value.denominator}"
        yield decimal(value)
        yield decimal(value).replace(".", ",")
        yield f"{decimal(100 * value)}%"


def test_every_game_has_a_lesson_with_its_own_number():
    assert names() == tt.games()
    by_number = {lessons(name)[0].number: name for name in names()}
    # Result codes hold these numbers, so they never change.
    assert [by_number[n] for n in range(5)] == [
        "soccer", "race-for-the-title", "clutch", "beer-race", "frontrunner",
    ]  # fmt: skip


@every_lesson
def test_each_answer_follows_from_the_numbers_in_its_question(name):
    for lesson in lessons(name):
        assert len(lesson.core) == 4 <= len(lesson.extension)
    assert {q.key for q in questions(name)} == set(ORACLES[name])
    for question in questions(name):
        assert question.answer == ORACLES[name][question.key](*numbers(question.text)), question


@every_lesson
def test_the_scene_s_exact_values_follow_from_its_story(name):
    for lesson in lessons(name):
        first, second = SCENES[name](*numbers(" ".join(lesson.story)))
        assert (lesson.exact(0), lesson.exact(1)) == (first, second)
        if name == "beer-race":  # less time is better
            first, second = second, first
        assert lesson.best() == (2 if first == second else 0 if first > second else 1)


@every_lesson
def test_simulators_grids_and_trees_are_exact_wherever_the_sliders_are(name):
    lesson = lessons(name)[1]
    for dials in settings(lesson):
        pictures = lesson.pictures(dials)
        found = [one.exact for one in lesson.experiments(dials) if one.exact is not None]
        found += [one.chance() for one in pictures if not isinstance(one, Spread)]
        assert found == pytest.approx(SLIDERS[name](**dials), abs=1e-9), dials
        for picture in pictures:
            if isinstance(picture, Tree):
                assert sum(path.chance() for path in picture.paths()) == 1
            elif isinstance(picture, Spread):
                for drawn, die in zip(
                    picture.chances.values(), SPREADS[name](**dials), strict=True
                ):
                    assert drawn == {value: die.probability(value) for value in drawn}
                    assert sum(drawn.values()) > 0.98


@every_lesson
def test_simulators_settle_on_their_exact_values(name):
    lesson = lessons(name)[1]
    for dials in list(settings(lesson))[:5:3]:
        for experiment in lesson.experiments(dials):
            if experiment.exact is not None:
                chance = Seeded(5)
                values = [experiment.trial(chance) for _ in range(3000)]
                error = abs(fmean(values) - experiment.exact)
                assert error <= 4 * pstdev(values) / sqrt(3000) + 0.002, experiment.title


def test_going_first_is_a_disadvantage_as_the_guide_says():
    chance, games = Seeded(1), 1200
    share = sum(starter_wins(chance) for _ in range(games)) / games
    assert 0.25 < share < 0.5 - 1 / sqrt(games)


@pytest.mark.parametrize("name", ["soccer", "race-for-the-title", "frontrunner"])
def test_every_roll_on_the_real_board_adds_up_to_the_exact_value(name):
    for lesson, plan in product(lessons(name)[:8], (0, 1)):
        found = tt.outcomes(lambda chance: lesson.trial(plan, chance))  # noqa: B023
        assert sum(value * p for value, p in found.items()) == lesson.exact(plan)


def test_on_the_clutch_board_only_the_two_damage_rolls_matter():
    class Damage(Seeded):
        def roll(self, sides=6, seat=-1):
            return own.pop(0) if seat == 0 and not bonus.pop(0) else super().roll(sides, seat)

    for lesson, plan in product(lessons("clutch")[:8], (0, 1)):
        mine, theirs = (driver.hp() for driver in lesson.opening(plan).drivers)
        for first, second in product(range(1, 7), repeat=2):
            own, bonus = (
                [first, second],
                [True, False] * 2 if 0 < theirs - mine <= 5 else [False] * 2,
            )
            assert lesson.trial(plan, Damage(first)) == (first + second < lesson.known["r"])


def test_on_the_chocolate_board_a_trip_takes_the_time_in_the_story():
    for lesson in lessons("beer-race")[:20]:
        ride, train = numbers(" ".join(lesson.story))
        for failed in range(12):
            dice = scripted([1 + n % 3 for n in range(failed)] + [4 + failed % 3])
            assert lesson.trial(0, dice) == ride + 2 * failed
        assert lesson.trial(0, scripted([1] * 12)) == 24  # nightfall
        times = [lesson.trial(1, scripted([face])) for face in range(1, 7)]
        assert times == [train + 2] + [train] * 5


TERM = r"\d+(?:/\d+)?"
SUM = rf"(?:\({TERM} \+ {TERM}\)|{TERM})(?: [-+−×÷] {TERM})*"


def value_of(text):
    """A sum as the solutions write them."""
    text = re.sub(r"\((.*)\)", lambda inner: str(value_of(inner[1])), text)
    total = 0
    for term in text.replace(" − ", " + -").split(" + "):
        top, *bottom = term.split(" ÷ ")
        total += prod(map(Fraction, top.split(" × "))) / prod(map(Fraction, bottom))
    return total


@every_lesson
def test_every_sum_in_a_worked_solution_is_true(name):
    texts = [question.working for question in questions(name)]
    for lesson in lessons(name)[:12]:
        diagrams = [p for p in lesson.pictures(lesson.usual_dials()) if isinstance(p, Tree)]
        texts += [*lesson.explanation(), *[tree.conclusion() for tree in diagrams]]
    sums = 0
    for text in texts:
        found = re.findall(rf"({SUM}) = ({SUM})", text)
        assert len(found) == text.count("="), text
        for left, right in found:
            assert value_of(left) == value_of(right), text
        sums += len(found)
    assert sums > 20


@every_lesson
def test_a_worked_solution_arrives_at_its_answer(name):
    for question in questions(name):
        told = numbers(question.working)
        counts = [Fraction(a, b) for a, b in product(told, told) if b]  # "21 of the 36 cells"
        assert question.answer in told + counts, question


@every_lesson
def test_right_answers_count_and_typical_mistakes_get_their_own_feedback(name):
    for question in questions(name):
        assert len(question.slips) >= 2
        for text in ways_to_type(question.answer):
            assert question.mark(text).right, (text, question)
        for printed in re.findall(r"[\d][\d/.,]*[\d%]|\d", question.solution()):
            assert question.mark(printed).right, (printed, question)
        for slip in question.slips:
            for text in ways_to_type(slip.value):
                right, feedback, tried = question.mark(text)
                feedback = feedback.split(" Or did you round?")[0]  # 0.5 may be either
                assert (right, feedback, tried) == (False, slip.feedback, True), (text, question)


@every_lesson
def test_a_seed_fixes_the_questions_and_another_changes_them(name):
    texts = [[q.text for q in one.core + one.extension] for one in lessons(name)]
    again = load_lesson(name, "7")
    assert [q.text for q in again.extension] == texts[7][4:]
    assert again.story == lessons(name)[7].story
    assert len(set(map(tuple, texts))) == len(SEEDS)


@every_lesson
def test_a_guide_has_a_30_minute_core_in_a_45_minute_lesson(name):
    guide = guide_to(lessons(name)[0])
    minutes = [stage.minutes for stage in guide.stages]
    assert (sum(minutes[:-1]), sum(minutes)) == (30, 45)
    allowed = r"7\.SP\.C\.[5-8]|HSS-(CP|MD|IC)\.[AB]\.\d|GCSE P[1-9]"
    assert all(re.fullmatch(allowed, code) for code in guide.standards)

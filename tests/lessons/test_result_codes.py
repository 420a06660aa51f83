import json
import random
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import pytest

from tabletop.classroom.codes import DIGITS, SIZES, Result, decode, encode, find_codes, scene_of
from tabletop.classroom.pooling import Pool
from tabletop.lessons import load_lesson, names
from tests.lessons.pupils import rehearsal

FIXTURE = json.loads((Path(__file__).parents[1] / "fixtures/lessons-v1/codes.json").read_text())
LESSON = load_lesson("soccer")


def code(identifier, first=1, second=2, **changes):
    result = Result(LESSON.number, scene_of(LESSON), identifier, 0, 50, first, second)
    return encode(result._replace(**changes))


def test_codes_of_format_1_still_read_the_same():
    assert len(FIXTURE) >= 5
    for text, fields in FIXTURE.items():
        assert decode(text) == Result(**fields)
        assert encode(Result(**fields)) == text


def test_any_result_comes_back_from_its_code():
    rng = random.Random(1)
    for _ in range(500):
        result = Result(*[rng.choice([0, size - 1, rng.randrange(size)]) for size in SIZES])
        assert decode(encode(result)) == result


@pytest.mark.parametrize("good", list(FIXTURE)[1:4])
def test_one_slip_of_the_finger_is_always_listed_and_never_counted(good):
    places = [at for at, char in enumerate(good) if char != "-"]
    slips = [good[:at] + new + good[at + 1 :] for at in places for new in DIGITS + "AEU"]
    slips += [good[:at] + good[at + 1 :] for at in places]
    slips += [good[:at] + "7" + good[at:] for at in places[1:-1]]
    for a, b in combinations(places, 2):
        slips.append(good[:a] + good[b] + good[a + 1 : b] + good[a] + good[b + 1 :])
    for slip in set(slips) - {good}:
        found = find_codes(f"10:41 Ada: here is mine {slip} sorry it is late")
        assert len(found) == 1, slip
        assert decode(found[0]) in (None, decode(good)), slip
        assert len(slip) > len(good) or decode(found[0]) is None, slip


def test_codes_are_found_in_any_layout_and_names_are_not():
    codes = [code(n) for n in range(9)]
    log = (
        f"[2026-12-25 10:41:07] Matt: {codes[0]}\n"
        f"10:42 Scott1 to everyone: is it {codes[1].lower()}?\n"
        f'"{codes[2]}","{codes[3].replace("-", "")}"\t{codes[4].replace("-", " ")} '
        "little late, sorry\n"
        f"{codes[5].replace('-', '–')} race-for-the-title https://example.org/a-b-c?seed=12345\n"
        f"{codes[6]}{codes[7]} every-thing-works {codes[8].replace('0', 'O').replace('1', 'l')}"
    )
    assert find_codes(log) == codes


def test_what_is_left_out_is_listed_with_its_reason():
    mistyped = code(5)[:-1] + ("B" if code(5)[-1] != "B" else "C")
    others = [code(3, lesson=2), code(4, scene=scene_of(LESSON) ^ 1), mistyped, code(6, first=6)]
    newer = code(7).replace("TT1", "TT4", 1)
    pool = Pool(
        LESSON, find_codes(" ".join([code(1), code(2), code(1), code(2, 3), *others, newer]))
    )
    assert [(r.identifier, r.first) for r in pool.results] == [(1, 1), (2, 3)]
    why = dict(pool.left_out)
    assert "counted once" in why[code(1)]
    assert "later code counts" in why[code(2)]
    for left, word in zip(
        others, ["another lesson", "another seed", "Mistyped", "impossible"], strict=True
    ):
        assert word in why[left]
    assert "newer" in why[newer]


def test_the_pooled_estimate_and_its_margin():
    pool = Pool(LESSON, [code(n, first=n % 2 * 2, second=1) for n in range(10)])
    assert (pool.rounds, pool.estimate(0), pool.estimate(1)) == (50, Fraction(1, 5), Fraction(1, 5))
    assert pool.margin(0) == pytest.approx(2 * 0.2 / 3)
    assert pool.misled() == 5
    assert Pool(LESSON, [code(1)]).margin(0) is None


@pytest.mark.parametrize("name", names())
def test_a_simulated_class_lands_near_the_exact_values(name):
    lesson = load_lesson(name)
    assert lesson.rounds * lesson.most < SIZES[-1]
    pool = Pool(lesson, rehearsal(lesson, 60, seed=1))
    assert (len(pool.results), pool.left_out) == (60, [])
    for plan in (0, 1):
        assert abs(pool.estimate(plan) - lesson.exact(plan)) < 2 * pool.margin(plan)

import random
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context
from fractions import Fraction

import pytest

import tabletop as tt
from tabletop.lessons import load_lesson
from tabletop.lessons.problems import Problem, Slip

FIVE_TWELFTHS = Fraction(5, 12)


@pytest.mark.parametrize(
    "text",
    [
        "5/12", "15/36", "0.417", ".42", "0,417", "41.7%", "5 out of 12", " 5 / 12 ", "42%",
        "41,7 %", "0.4167", "5 in 12", "15 OUT OF 36", "42 per cent", "= 5/12", "about 0.42",
        "0.42.", "2.5/6", "5\u204412", "\uff15/\uff11\uff12", "5 ÷ 12",
    ],
)  # fmt: skip
def test_right_as_people_type_it(text):
    assert tt.check_answer(text, FIVE_TWELFTHS) is True


@pytest.mark.parametrize(
    "text",
    ["0.4", "0.41", "0.416", "0.420", "40%", "42.0%", "41.7", "42/100", "7/12", "-5/12", "0", "1"],
)
def test_wrong_or_badly_rounded(text):
    assert tt.check_answer(text, FIVE_TWELFTHS) is False


@pytest.mark.parametrize(
    ("text", "exact", "right"),
    [
        ("0.5", "1/2", True),
        ("½", "1/2", True),
        ("0.5", "0.504", False),
        ("0.50", "0.504", True),
        ("50%", "0.504", True),
        ("0.13", "1/8", True),
        ("0.12", "1/8", False),
        ("0.03", "1/36", False),
        ("0.028", "1/36", True),
        ("3%", "1/36", False),
        ("0.10", "0.0996", True),
        ("0.10", "0.096", False),
        ("1", "0.996", False),
        ("0", "0", True),
        ("0.00", "1/1296", False),
        ("1 5/12", "17/12", True),
        ("15/12", "17/12", False),
        ("1½", "3/2", True),
        ("−1 1/2", "-3/2", True),
        ("20,475", "20475", True),
        ("20 475", "20475", True),
        ("1,417", "17/12", True),
        ("1,001/20,475", "11/225", True),
        ("1 125/216", "341/216", True),
    ],
)
def test_the_edges(text, exact, right):
    assert tt.check_answer(text, Fraction(exact)) is right


def test_rounding_agrees_with_the_decimal_module():
    rng = random.Random(1)
    for _ in range(1500):
        top, bottom, figures = rng.randint(1, 3000), rng.randint(1, 1296), rng.randint(2, 12)
        context = Context(figures, ROUND_HALF_UP)
        near = context.divide(top, bottom)
        assert tt.check_answer(f"{near:f}", Fraction(top, bottom))
        for off in (context.next_plus(near), context.next_minus(near)):
            if not f"{off:f}".endswith("0"):
                shown = figures >= 6 and off == Context(figures, ROUND_DOWN).divide(top, bottom)
                assert tt.check_answer(f"{off:f}", Fraction(top, bottom)) is shown


def test_the_exact_value_can_be_a_float_a_whole_number_or_text():
    assert tt.check_answer("15/36", 5 / 12)
    assert tt.check_answer("6/2", 3)
    assert tt.check_answer(0.42, "5/12")
    for exact in (None, "most", float("nan"), float("inf"), True):
        with pytest.raises(tt.TabletopError, match="exact value"):
            tt.check_answer("1", exact)


@pytest.mark.parametrize(
    "text",
    [
        "", "  ", "banana", "5:12", "1/0", "nan", "inf", "1e999", "1.2.3", "5/12/2", "%", "6²",
        None, "9" * 5000,
    ],
    ids=lambda text: repr(text)[:12],
)  # fmt: skip
def test_what_is_no_number_gets_an_example(text):
    with pytest.raises(tt.TabletopError, match="such as 3/8"):
        tt.check_answer(text, FIVE_TWELFTHS)


def test_a_sum_is_sent_back_to_be_worked_out():
    with pytest.raises(tt.TabletopError, match="just the result"):
        tt.check_answer("1/2 * 5/6", FIVE_TWELFTHS)


def test_feedback_fits_the_mistake():
    question = Problem("k", "?", FIVE_TWELFTHS, "A hint.", "", [Slip(Fraction(1, 2), "Not evens.")])
    assert question.mark("50%").feedback == "Not evens."
    assert "% sign" in question.mark("41.7").feedback
    assert "significant figures" in question.mark("0.4").feedback
    assert question.mark("1/9") == (False, "A hint.", True)
    assert not question.mark("dunno").tried


def test_a_count_is_never_rounded_and_may_have_its_unit():
    question = Problem("k", "?", Fraction(20475), "", "", [], "hands")
    assert question.mark("20,475 hands").right
    assert not question.mark("20000").right


def test_a_mistake_that_rounds_to_the_answer_makes_a_question_unsound():
    slip = Slip(Fraction(4249, 10000), "")
    assert not Problem("k", "?", FIVE_TWELFTHS, "", "", [slip]).is_sound()


RIGHT = {
    "5/6": [
        "0.8333333333333334", "0.833333", "83.33333333333334%", "0.8333...", "0.83…", "0.8(3)",
        "0.83 recurring", "0.83r", "0.83\u0307", "0.83\u0305", "83.3...%", "83.3% recurring",
        "0,8333...", "0.833 (3 s.f.)", "0.83 to 2dp", "approx. 0.83", "Fraction(5, 6)", "⁵\u2044₆",
        "np.float64(0.8333333333333334)", "\u200e5/6\u200f", "\u202a0.83\u202c", "5/6ths",
    ],
    "2/3": ["0.66666666", "0.666666", "0.6666667", "66.6666%", ".6 repeating", "0.666..."],
    "1/6": [
        "0.16666666666666666", str(1 - 5 / 6), "1 in 6 chance", "a 1 in 6 chance", "1 chance in 6",
        "The probability is 1/6.", "answer: 1/6", "I think it's 1/6", "1 out of every 6",
    ],
    "1/7": ["0.1\u030742857\u0307", "0.(142857)", "0.142857 recurring", "0.1428..."],
    "1/48": [
        "2.08e-2", "2.08E-02", "2.08 × 10^-2", "2.08x10⁻²", "2,1*10**-2", "2.083 x 10^(−2)",
    ],
    "5/18": [
        "10/36 = 5/18", "(5/18)", "P = 5/18", "P(X = 3) = 10/36 = 5/18 ≈ 0.28", "p(goal)=27.8%",
        "5/18 (27.8%)", "5/18 or 0.278", "[5/18]", "P(keeps it) is 5/18",
    ],
    "20475": ["20.475", "20'475", "20.475 different hands", "2.0475e4", "20.475,0", "n = 20475"],
    "34": ["34 pts", "34pts.", "34 league points", "34 (points)", "34 Punkte", "34.00000000000001"],
    "1/2": ["½ turn", "0.5 of a turn", "(1/2) turns"],
    "1/40": ["±2.5%", "+/- 2.5 %", "plus or minus 0.025", "2.5 percentage points"],
}  # fmt: skip
WRONG = {
    "5/6": ["0.8333333333333433", "0.833334", "0.8...", "0.8 recurring", "0.(83)", "0.84..."],
    "2/3": ["0.66666", "0.666665", "0.66666668", "0.67 recurring", "0.67...", "6.67e-2"],
    "1/6": [
        "not 1/6", "less than 1/6", "1/6 or 1/3", "1/6 = 1/3", "1/3 = 1/6", "1 to 6", "1/6 squared",
        "P != 1/6", "P <= 1/6", "> 1/6", "P = -1/6", "about-1/6", "minus 1/6", "1 - P = 1/6",
        "it isn't 1/6", "1/6 (50%)", "1 in 6 against",
    ],
    "5": ["5 sixths", "5k", "5 thousand", "5 and a half", "5!", "5 or more", "5%", "about.5", "5x"],
    "20475": ["20.000", "20.47", "204.75", "20.475%", "2.0475", 20.475],
    "3/10": ["0.3 recurring", "0.3..."],
}  # fmt: skip


@pytest.mark.parametrize("exact", RIGHT)
def test_right_however_it_is_written(exact):
    question = Problem("k", "?", Fraction(exact), "", "", [])
    assert [text for text in RIGHT[exact] if not question.mark(text).right] == []
    assert all(tt.check_answer(text, Fraction(exact)) for text in RIGHT[exact])


@pytest.mark.parametrize("exact", WRONG)
def test_wrong_however_it_is_dressed(exact):
    question = Problem("k", "?", Fraction(exact), "", "", [])
    assert [text for text in WRONG[exact] if question.mark(text).right] == []


@pytest.mark.parametrize("name", tt.games())
def test_every_question_takes_pythons_printout_and_no_slip(name):
    for seed in (1, 2):
        lesson = load_lesson(name, seed=seed)
        for question in lesson.core + lesson.extension:
            assert question.mark(f"{float(question.answer)} {question.unit}").right
            for slip in question.slips:
                right, feedback, tried = question.mark(str(float(slip.value)))
                assert (right, feedback.split(" Or did you round?")[0], tried) == (
                    False,
                    slip.feedback,
                    True,
                )


def test_a_margin_is_not_called_a_probability():
    [margin] = [q for q in load_lesson("frontrunner", seed=1).extension if q.key == "margin"]
    said = "The answer is not more than 1. For a percentage, add the % sign."
    assert margin.mark("2.5") == (False, said, True)


def test_any_text_is_marked_or_sent_back():
    rng, question = random.Random(1), Problem("k", "?", FIVE_TWELFTHS, "A hint.", "", [])
    bits = [*"0015.,/()=% e-^²½\u0307", "...", " in ", "r", "x10", "000", "pts"]
    for _ in range(5000):
        assert question.mark("".join(rng.choices(bits, k=rng.randint(1, 8)))).feedback

import random
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction

import pytest

import tabletop as tt
from tabletop.lessons.questions import Question, Slip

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
        top, bottom, figures = rng.randint(1, 3000), rng.randint(1, 1296), rng.randint(2, 6)
        context = Context(figures, ROUND_HALF_UP)
        near = context.divide(top, bottom)
        assert tt.check_answer(f"{near:f}", Fraction(top, bottom))
        for off in (context.next_plus(near), context.next_minus(near)):
            if not f"{off:f}".endswith("0"):
                assert not tt.check_answer(f"{off:f}", Fraction(top, bottom))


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
        "", "  ", "banana", "5:12", "1/0", "nan", "inf", "1e9", "1.2.3", "5/12/2", "%", "6²",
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
    question = Question(
        "k", "?", FIVE_TWELFTHS, "A hint.", "", [Slip(Fraction(1, 2), "Not evens.")]
    )
    assert question.mark("50%").feedback == "Not evens."
    assert "% sign" in question.mark("41.7").feedback
    assert "significant figures" in question.mark("0.4").feedback
    assert question.mark("1/9") == (False, "A hint.", True)
    assert not question.mark("dunno").tried


def test_a_count_is_never_rounded_and_may_have_its_unit():
    question = Question("k", "?", Fraction(20475), "", "", [], "hands")
    assert question.mark("20,475 hands").right
    assert not question.mark("20000").right


def test_a_mistake_that_rounds_to_the_answer_makes_a_question_unsound():
    slip = Slip(Fraction(4249, 10000), "")
    assert not Question("k", "?", FIVE_TWELFTHS, "", "", [slip]).is_sound()

import pytest

from tabletop.lessons import load_lesson
from tabletop.lessons.guide import guide_to


@pytest.mark.parametrize("name", ["soccer", "clutch"])
def test_a_guide_says_that_conditional_probability_is_for_the_higher_tier(name):
    standards = guide_to(load_lesson(name)).standards
    assert [code for code, text in standards.items() if "Higher tier only" in text] == ["GCSE P9"]

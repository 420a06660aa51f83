import random

import pytest
from scipy import stats

from tabletop.playtest.simulation.measures import difference
from tabletop.support import statistics as intervals
from tabletop.support.statistics import student
from tabletop.support.words import percent, signed


@pytest.mark.parametrize(("wins", "n", "tests"), [(0, 20, 1), (7, 20, 1), (510, 1000, 5)])
def test_a_rate_has_wilsons_interval(wins, n, tests):
    expected = stats.binomtest(wins, n).proportion_ci(1 - 0.05 / tests, "wilson")
    assert intervals.wilson(wins, n, tests) == pytest.approx(tuple(expected), abs=1e-6)


def test_the_gap_between_two_rates_is_newcombes_worked_example():
    one, other = intervals.rate([1] * 56 + [0] * 14), intervals.rate([1] * 48 + [0] * 32)
    assert intervals.gap(one, other)[:3] == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def test_a_paired_difference_has_students_interval():
    rng = random.Random(1)
    before = [rng.gauss(30, 5) for _ in range(12)]
    after = [turns + rng.gauss(1, 1) for turns in before]
    expected = stats.ttest_rel(after, before).confidence_interval(1 - 0.05 / 3)
    assert difference([before, after], False, True, 3)[1:3] == pytest.approx(tuple(expected))
    expected = stats.ttest_1samp(before, 0).confidence_interval()
    assert intervals.mean(before)[1:3] == pytest.approx(tuple(expected))


def test_a_measure_that_only_some_games_have_is_covered_95_times_in_100():
    rng, covered = random.Random(2), 0
    for _ in range(600):
        luck = [rng.random() for _ in range(150)]
        runs = [[u < p if rng.random() < 0.5 else None for u in luck] for p in (0.5, 0.6)]
        change = difference(runs, True, True)
        covered += change.low <= 0.1 <= change.high
    assert 0.93 <= covered / 600 <= 0.98


def test_a_medians_interval_covers_it():
    rng = random.Random(3)
    samples = [sorted(rng.expovariate(1) for _ in range(101)) for _ in range(500)]
    medians = [intervals.percentile(sample, 0.5) for sample in samples]
    assert medians[0].value == samples[0][50]
    assert 0.94 <= sum(m.low <= 0.693147 <= m.high for m in medians) / 500 <= 0.99


def test_three_reruns_that_agree_prove_nothing():
    assert intervals.swing([1, 1, 1]).low < 0
    assert intervals.swing([1] * 30).low > 0.85


def test_rounding_never_hides_a_rare_event():
    shown = [percent(share) for share in (0, 0.0002, 0.052, 0.5, 0.9999, 1)]
    assert shown == ["0%", "0.02%", "5.2%", "50%", "99.99%", "100%"]
    assert [signed(n) for n in (-0.2, -3, 4)] == ["0", "−3", "+4"]


@pytest.mark.parametrize("n", [2, 3, 4, 31, 301, 302, 5000])
def test_students_quantile_is_scipys(n):
    for tests in (1, 40):
        assert student(n, tests) == pytest.approx(stats.t.isf(0.025 / tests, n - 1), rel=1e-6)

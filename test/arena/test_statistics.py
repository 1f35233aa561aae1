from math import inf
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baxter_poker.arena.statistics import Tally, mean_interval, proportion_interval, ratio_interval

SAMPLES = st.lists(st.integers(-1000, 1000), min_size=2, max_size=30)


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6, 10, 30, 500])
def test_the_interval_is_students(size):
    stats = pytest.importorskip("scipy.stats")
    samples = [Random(seed).random() for seed in range(size)]
    half_width = stats.t.ppf(0.975, size - 1) * stats.sem(samples)
    assert mean_interval(samples).ci95 == pytest.approx(half_width, rel=1e-3)


def test_one_sample_says_nothing_about_the_spread():
    assert mean_interval([3]) == (3, inf)


@given(SAMPLES, SAMPLES)
def test_tallies_add(first, second):
    tallies = [Tally(len(xs), sum(xs), sum(x * x for x in xs)) for xs in (first, second)]
    assert (tallies[0] + tallies[1]).estimate() == mean_interval(first + second)


@given(SAMPLES)
def test_batches_of_one_size_give_the_plain_mean(totals):
    expected = mean_interval(totals).scaled(1 / 4)
    assert ratio_interval(totals, [4] * len(totals)) == pytest.approx(expected, abs=1e-4)


def test_a_share_has_wilsons_width():
    assert proportion_interval(40, 50) == pytest.approx((0.8, (0.8876 - 0.6696) / 2), abs=1e-4)
    assert proportion_interval(50, 50).ci95 > 0


def test_an_estimate_is_written_with_its_interval():
    assert f"{mean_interval([1, 2, 3]):+.1f}" == "+2.0 ± 2.5"

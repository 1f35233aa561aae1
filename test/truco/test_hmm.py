import pytest
from hypothesis import given
from hypothesis import strategies as st

from baxter_poker.truco.hmm import MIN_TAU, Chain, Steps, TimeAwareHmm

CHAIN = Chain(prior=(3.0, 1.0), bluffing=(False, True), stay=0.8, max_tau=6.0)
BLUFF, HONEST = (True, (0.1, 0.5)), (False, (0.9, 0.5))


def after(observations, steps):
    model = TimeAwareHmm(CHAIN, steps)
    for observation in observations:
        model.observe(*observation)
    return model


def test_one_step_worked_by_hand():
    model = after([BLUFF], Steps(2, 0))
    assert model.tau == [1, 3]
    # Bayes gives 0.125 / 0.2; tau makes a new state a bluff half of the time.
    assert model.bluff_chance == pytest.approx(0.8 * 0.625 + 0.2 * 0.5)


def test_tau_stays_between_its_bounds():
    assert after([HONEST] * 2, Steps(2, -0.2)).bluff_tau == pytest.approx(0.6)
    assert after([HONEST] * 20, Steps(2, -0.2)).bluff_tau == MIN_TAU
    assert after([BLUFF] * 20, Steps(2, -0.2)).bluff_tau == 6


@given(st.lists(st.sampled_from([BLUFF, HONEST]), max_size=200))
def test_the_belief_is_a_distribution_that_a_bluff_raises_more_than_an_honest_bet(history):
    bluffed, honest = (after([*history, last], Steps()) for last in (BLUFF, HONEST))
    assert sum(bluffed.belief) == pytest.approx(1)
    assert 0 < honest.bluff_chance < bluffed.bluff_chance < 1

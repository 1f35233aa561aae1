import numpy as np
import pytest

from baxter_poker.holdem.betting import Street
from baxter_poker.policies.cases.casebase import Cases, Choice, Shelf, Situation

FOLD, CALL, RAISE = Choice


def shelf(values, choices, street=Street.PREFLOP, facing_bet=True, balanced=False):
    """Cases with one feature, in which a raise is as large as that feature."""
    values, rest = np.array(values), np.zeros(len(values))
    cases = Cases(values[:, None], np.array(choices), rest, values / 1, rest, rest, rest)
    return Shelf(Situation(street, facing_bet), ["equity"], np.array([0.01]), cases, balanced)


@pytest.mark.parametrize(("street", "k"), [*zip(Street, [30, 40, 40, 60])])
def test_the_papers_k(street, k):
    vote = shelf(range(100), [CALL] * 100, street).vote([0], may_raise=True)
    assert vote.neighbours.tolist() == list(range(k))


def test_one_near_case_outvotes_two_far_ones():
    assert shelf([0, 250, 250], [FOLD, CALL, CALL]).vote([0], may_raise=True).choice is FOLD


def test_votes_go_only_to_what_is_allowed():
    choices = [FOLD] * 3 + [CALL] * 2 + [RAISE] * 2
    assert shelf([0] * 7, choices).vote([0], may_raise=False).shares == (3 / 7, 4 / 7, 0)
    assert shelf([0], [FOLD], facing_bet=False).vote([0], may_raise=True).choice is CALL


@pytest.mark.parametrize(("balanced", "choice"), [(False, FOLD), (True, RAISE)])
def test_balancing_lets_a_rare_action_win(balanced, choice):
    found = shelf([0] * 5 + [255] * 95, [RAISE] + [FOLD] * 99, balanced=balanced)
    assert found.vote([0], may_raise=True).choice is choice


def test_a_raise_is_the_median_of_the_neighbours_raises():
    found = shelf([1, 2, 9, 50], [RAISE, RAISE, RAISE, CALL])
    assert found.raise_size(found.vote([0], may_raise=True)) == 2

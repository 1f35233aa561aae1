from itertools import islice
from random import Random

import pytest

from baxter_poker.arena.dealer import deals, play_hand
from baxter_poker.arena.limit_tree import LimitTree
from baxter_poker.holdem.betting import Stakes
from baxter_poker.policies.base import Decision


class Witness:
    """Seldom folds, so that hands go deep."""

    def __init__(self):
        self.rng, self.views = Random(1), []

    def decide(self, view):
        self.views.append(view)
        options = view.options
        actions = [options.check_or_fold(), options.check_or_call(), options.raise_to()]
        return Decision(*self.rng.choices(actions, [1, 5, 4]))


@pytest.mark.parametrize("stack", [1, 2, 7, 200])
@pytest.mark.parametrize("stakes", [Stakes(), Stakes(small_blind=2, big_blind=5, ante=1)])
def test_policies_see_and_win_what_they_do_with_the_referee(stakes, stack):
    tree, one, other = LimitTree(stakes, stack), Witness(), Witness()
    for cards in islice(deals(seed=1), 500):
        net = play_hand(stakes, [stack] * 2, [one, one], cards).net()
        assert tree.net([other, other], cards, "ab") == net
    assert other.views == one.views

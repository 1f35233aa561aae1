from random import Random

import pytest

from baxter_poker.errors import InputError
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.holdem.rollouts import roll_out
from baxter_poker.holdem.spot import make_view
from baxter_poker.policies.base import Seating
from baxter_poker.policies.registry import POLICY_NAMES, load_policy, warm_up


@pytest.mark.parametrize("name", POLICY_NAMES)
@pytest.mark.parametrize("board", ["", "2c7d9h"])
def test_every_named_policy_makes_a_legal_decision_and_says_why(name, board):
    view = make_view(parse_cards("AsKs"), parse_cards(board))
    decision = load_policy(name, Seating(Random(0))).decide(view)
    assert view.options.allows(decision.action)
    assert decision.reasons


def test_an_unknown_name_is_refused_with_the_nearest():
    with pytest.raises(InputError, match="did you mean 'ichen'"):
        load_policy("ichenn", Seating(Random(0)))


def test_nothing_is_left_to_compile_after_warming_up():
    warm_up()
    compiled = list(roll_out.signatures)
    load_policy("ichen", Seating(Random(0))).decide(
        make_view(*map(parse_cards, ["7h6h", "8h9c2s"]))
    )
    assert roll_out.signatures == compiled != []


@pytest.mark.parametrize(
    ("name", "cause"),
    [("call=x.npz", "NAME=FILE"), ("cases=", "NAME=FILE"), ("+bluff", "unknown"), ("", "unknown")],
)
def test_a_malformed_name_is_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        load_policy(name, Seating(Random(0)))

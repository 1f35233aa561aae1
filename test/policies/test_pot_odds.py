import pytest

from baxter_poker.holdem.betting import Game, Stakes
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.holdem.hand import Hand
from baxter_poker.holdem.spot import make_view
from baxter_poker.policies.pot_odds import play_by_equity, pot_odds_if_all_call


@pytest.mark.parametrize(
    ("hole", "pot", "to_call", "action"),
    [
        ("KsKd", 40, 0, "bet 30"),
        ("KsKd", 60, 20, "raise to 80"),
        ("4c3d", 40, 0, "check"),
        ("4c3d", 80, 40, "fold"),
        ("4c3d", 100, 2, "call 2"),
        ("7c6d", 60, 20, "call 20"),
    ],
)
def test_it_weighs_its_cards_against_the_price(hole, pot, to_call, action):
    view = make_view(parse_cards(hole), parse_cards("Kh9s7h"), pot, to_call, Game.NO_LIMIT)
    decision = play_by_equity(view)
    assert str(decision.action) == action
    assert "%" in decision.reasons[1]


def test_against_several_hands_the_pot_counts_their_calls_too():
    view = Hand(Stakes(), [100, 100, 100, 100, 1, 100]).view()
    assert pot_odds_if_all_call(view) == pytest.approx(2 / 11)

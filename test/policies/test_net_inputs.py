import pytest

from baxter_poker.holdem.betting import FOLD, Game, Stakes
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.holdem.hand import Hand
from baxter_poker.holdem.spot import make_view
from baxter_poker.petri.tina import parse_tina
from baxter_poker.policies.net_inputs import INPUTS, warnings_about


def test_what_a_net_is_told_between_two_others_on_the_flop():
    hand = Hand(Stakes(Game.NO_LIMIT), [200] * 4)
    hand.deal_hole(1, parse_cards("9h8h"))
    hand.act(FOLD)
    for _ in range(3):
        hand.act(hand.options().check_or_call())
    hand.deal_board(parse_cards("7h6h9c"))
    hand.act(hand.options().raise_to(6))
    told = {name: source.measure(hand.view()) for name, source in INPUTS.items()}
    assert told == {
        "street": 1,
        "position": 1,
        "players_left": 3,
        "raises": 1,
        "made_hand": 1,
        "draws": 15,
        "pot_odds": 25,
        "equity": pytest.approx(70, abs=5),
        "call_return": pytest.approx(4 * told["equity"], abs=4),
    }


@pytest.mark.parametrize(
    ("hole", "board", "cards"),
    [
        ("AhKh", "", 0),
        ("AhKh", "2h7h9c", 9),
        ("9c8d", "7h6s2c", 8),
        ("Ac2d", "3h4sKcKd", 4),
        ("AcAd", "5h6h7h8h", 0),
        ("AhKh", "2h7h9cTdTs", 0),
    ],
)
def test_draws_count_the_cards_that_help_this_hand_and_not_everybody(hole, board, cards):
    assert INPUTS["draws"].measure(make_view(parse_cards(hole), parse_cards(board))) == cards


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("tr bet postion?1 ->", "'postion' is not an input; did you mean 'position'?"),
        ("pl Card_1 (3)", "did you mean 'card1'?"),
        ("pl {Pot Odds}", "did you mean 'pot_odds'?"),
        ("pl players", "did you mean 'players_left'?"),
        ("pl my_equity", "did you mean 'equity'?"),
        ("pl position (2) tr bet position?1 ->", "it starts with tokens"),
        ("tr count -> equity tr bet equity ->", "a transition fills it"),
    ],
)
def test_a_place_that_is_nearly_an_input_gets_a_warning(text, warning):
    [given] = warnings_about(parse_tina(text))
    assert warning in given


def test_a_nets_own_places_get_no_warning():
    net = parse_tina("pl start (1) pl hand (1) tr bet start equity*9 -> equity*9 raises drawn")
    assert list(warnings_about(net)) == []

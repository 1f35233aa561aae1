import pytest
from hypothesis import given
from hypothesis import strategies as st

from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import Game, Options, Stakes, Verb
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.holdem.spot import make_view

HOLE, BOARD = parse_cards("AsKs"), parse_cards("2c7d9hJcQd")
CHIPS = st.integers(0, 12) | st.integers(0, 5000)


def test_by_default_the_small_blind_opens():
    view = make_view(HOLE)
    assert (view.stakes, view.pot, view.moves) == (Stakes(), 3, ())
    assert view.options == Options(1, 4, 4, opened=True)


def test_by_default_the_flop_is_checked_to_the_button():
    view = make_view(HOLE, BOARD[:3])
    assert (view.seat, view.pot, view.options) == (1, 4, Options(0, 2, 2, opened=False))


@given(st.sampled_from(Game), st.sampled_from([0, 3, 4, 5]), CHIPS, CHIPS)
def test_any_figures_give_a_view_that_agrees_with_them(game, cards, before, to_call):
    view = make_view(HOLE, BOARD[:cards], before + 1 + to_call, to_call, game)
    assert (view.hole, view.board, view.stakes.game) == (HOLE, BOARD[:cards], game)
    assert (view.pot, view.options.to_call) == (before + 1 + to_call, to_call)
    assert view.bets[1 - view.seat] - view.bets[view.seat] == to_call
    assert view.stacks[0] + view.bets[0] == view.stacks[1] + view.bets[1]
    if cards:
        assert view.moves[-1].action == (Verb.BET if to_call else Verb.CHECK, to_call)


@pytest.mark.parametrize(
    ("game", "cards", "pot", "to_call"),
    [
        (Game.LIMIT, 0, 6, 2),
        (Game.LIMIT, 0, 14, 2),
        (Game.LIMIT, 3, 10, 2),
        (Game.LIMIT, 5, 24, 4),
        (Game.NO_LIMIT, 0, 24, 12),
        (Game.NO_LIMIT, 4, 150, 50),
    ],
)
def test_figures_from_a_real_hand_get_betting_that_adds_up(game, cards, pot, to_call):
    view = make_view(HOLE, BOARD[:cards], pot, to_call, game)
    start = max(100 * view.stakes.big_blind, 2 * (pot + to_call))
    assert 2 * start - sum(view.stacks) == pot


def test_a_pot_smaller_than_its_bet_is_refused():
    with pytest.raises(InputError, match="larger pot"):
        make_view(HOLE, pot=4, to_call=10)

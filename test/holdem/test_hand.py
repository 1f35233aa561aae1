"""The rules, with the cases that other poker software has got wrong."""

import numpy as np
import pytest

from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import (
    CHECK,
    FOLD,
    Action,
    Game,
    IllegalActionError,
    Options,
    Stakes,
    Verb,
)
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.holdem.hand import Hand, Phase

NO_LIMIT = Stakes(Game.NO_LIMIT)
DRY_BOARD, ROYAL_BOARD = "2c7d9h3sJc", "AsKsQsJsTs"


def play(hand, *script):
    """A number raises to it, `c` checks or calls, `f` folds, and anything else is board cards."""
    for step in script:
        if isinstance(step, int):
            hand.act(Action(Verb.RAISE if hand.options().opened else Verb.BET, step))
        elif step in ("c", "f"):
            hand.act(FOLD if step == "f" else hand.options().check_or_call())
        else:
            hand.deal_board(parse_cards(step))
    return hand


def show_down(hand, board, *holes):
    cards = parse_cards(board)
    while hand.phase is not Phase.SHOWDOWN:
        if hand.phase is Phase.BETTING:
            play(hand, "c")
        else:
            hand.deal_board(cards[len(hand.board) :][: hand.cards_due])
    for seat, hole in zip(hand.contenders, holes):
        hand.deal_hole(seat, parse_cards(hole))
    return hand


@pytest.mark.parametrize(
    ("third_hole", "payouts"), [("QdQh", [300, 400, 0]), ("KcKs", [300, 200, 200])]
)
def test_a_short_stack_wins_the_main_pot_only(third_hole, payouts):
    hand = play(Hand(NO_LIMIT, [100, 300, 300]), 300, "c", "c")
    assert show_down(hand, DRY_BOARD, "AdAh", "KdKh", third_hole).payouts() == payouts


def test_a_short_all_in_does_not_let_those_who_have_acted_raise():
    hand = play(Hand(NO_LIMIT, [500, 500, 152]), "c", "c", "c", "2c7d9h", 100, "c", 150)
    for seat in (0, 1):
        assert (hand.to_act, hand.options()) == (seat, Options(50, 0, 0, opened=True))
        play(hand, "c")


def test_short_all_ins_that_add_up_to_a_full_raise_reopen_the_betting():
    hand = play(Hand(NO_LIMIT, [900, 162, 212, 900]), *"cccc", "2c7d9h", 100, 160, 210, "c")
    assert (hand.to_act, hand.options().min_raise_to) == (0, 310)


@pytest.mark.parametrize(("stack", "least"), [(1000, 260), (200, 200)])
def test_a_raise_is_at_least_the_last_one_or_all_in(stack, least):
    hand = play(Hand(NO_LIMIT, [1000, 1000, stack]), 20, 100, 180)
    assert hand.options().min_raise_to == least
    assert not hand.options().allows(Action(Verb.RAISE, least - 1))
    assert play(hand, least).bets[2] == least


def test_after_opening_to_100_a_raise_to_180_must_be_all_in_and_is_short():
    with pytest.raises(IllegalActionError, match="raise to 198"):
        play(Hand(NO_LIMIT, [1000] * 3), 100, 180)
    assert play(Hand(NO_LIMIT, [180, 1000, 1000]), 100, 180).options().min_raise_to == 278
    assert play(Hand(NO_LIMIT, [180, 200, 1000]), 100, 180).options().min_raise_to == 200


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_then_last():
    hand = Hand(Stakes(), [100, 100])
    assert (hand.bets, hand.to_act) == ([2, 1], 1)
    assert play(hand, "c", "c", "2c7d9h").to_act == 0


def test_the_wheel_is_a_straight_that_loses_to_six_high():
    hand = show_down(Hand(Stakes(), [9, 9, 9]), "2c3d4h5sKc", "AdQh", "6d9h", "KdKh")
    assert hand.net() == [-2, 4, -2]
    hand = show_down(Hand(Stakes(), [9, 9]), "2c3d4h5sKc", "AdQh", "KdKh")
    assert hand.net() == [2, -2]


def test_a_pot_splits_three_ways():
    hand = play(Hand(NO_LIMIT, [10_100] * 3), 10_100, "c", "c")
    assert show_down(hand, ROYAL_BOARD, "2c3c", "2d3d", "2h3h").payouts() == [10_100] * 3


def test_the_odd_chip_goes_to_the_first_winner_left_of_the_button():
    hand = play(Hand(NO_LIMIT, [50] * 3), "c", "f", "c")
    assert show_down(hand, ROYAL_BOARD, "2c3c", "2d3d").payouts() == [0, 3, 2]


def test_limit_is_capped_at_four_bets_and_doubles_on_the_turn():
    hand = play(Hand(Stakes(), [100, 100]), 4, 6, 8)
    assert not hand.options().can_raise
    assert not play(hand, "c", "2c7d9h", 2, 4, 6, 8).options().can_raise
    assert play(hand, "c", "Jc").options() == Options(0, 4, 4, opened=False)


def test_a_bet_that_nobody_calls_comes_back():
    assert play(Hand(NO_LIMIT, [100, 100]), 80, "f").net() == [-2, 2]


def test_a_player_all_in_for_part_of_the_ante_wins_only_that_part_from_each():
    hand = show_down(Hand(Stakes(ante=3), [50, 50, 1]), DRY_BOARD, "KdKh", "QdQh", "AdAh")
    assert hand.net() == [3, -5, 2]


def test_an_all_in_call_is_priced_against_the_pot_that_it_can_win():
    assert play(Hand(NO_LIMIT, [10, 1000]), 1000).view().pot_odds == 8 / 20


@pytest.mark.parametrize(
    "action", [CHECK, Action(Verb.CALL, 2), Action(Verb.BET, 4), Action(Verb.RAISE, 5)]
)
def test_an_illegal_action_names_the_choices_and_changes_nothing(action):
    hand = Hand(Stakes(), [100, 100])
    before = hand.view()
    with pytest.raises(IllegalActionError, match="the choices are fold, call 1, raise to 4"):
        hand.act(action)
    assert hand.view() == before


@pytest.mark.parametrize("amount", [4.0, np.int64(4)])
def test_chips_stay_plain_integers(amount):
    hand = Hand(Stakes(), [100, 100])
    hand.act(Action(Verb.RAISE, amount))
    assert {type(hand.pot), type(hand.moves[0].action.amount)} == {int}


def test_a_card_cannot_be_dealt_twice():
    hand = play(Hand(Stakes(), [100, 100]), "c", "c")
    hand.deal_hole(0, parse_cards("AsKs"))
    with pytest.raises(IllegalActionError, match="unseen"):
        hand.deal_board(parse_cards("As7d9h"))


def test_a_showdown_waits_for_every_hand():
    with pytest.raises(IllegalActionError, match="seat 2 has not shown"):
        show_down(Hand(Stakes(), [100, 100]), DRY_BOARD, "AsKs").net()


def test_a_folded_hand_is_never_shown():
    hand = Hand(Stakes(), [100] * 3)
    hand.deal_hole(2, parse_cards("4c4d"))
    shown = show_down(play(hand, "f"), DRY_BOARD, "AsKs", "QdQh").outcome(0).shown
    assert shown == (parse_cards("AsKs"), parse_cards("QdQh"), ())


@pytest.mark.parametrize("stacks", [[100], [100] * 10, [100, 0]])
def test_an_impossible_table_is_refused(stacks):
    with pytest.raises(InputError):
        Hand(Stakes(), stacks)


def test_the_rivals_are_the_other_seats_that_hold_cards():
    view = play(Hand(NO_LIMIT, [100] * 4), "f").view()
    assert (view.seat, view.rivals, view.opponents) == (3, [0, 1], 2)

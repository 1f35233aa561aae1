from random import Random

import pytest

from baxter_poker.errors import PokerError
from baxter_poker.holdem.betting import Action, Game, Stakes, Verb
from baxter_poker.holdem.cards import DECK, parse_cards
from baxter_poker.holdem.hand import Hand, Phase
from baxter_poker.wiring.outside_player import play_of, safely, turn_of


def dealt(game=Game.NO_LIMIT, stacks=(50, 60)):
    hand = Hand(Stakes(game), stacks)
    for seat, hole in enumerate(("AsKs", "2d2c")):
        hand.deal_hole(seat, parse_cards(hole))
    return hand


def test_a_turn_is_told_from_baxters_seat():
    hand = dealt()
    hand.act(Action(Verb.RAISE, 6))
    turn = turn_of(hand.view())
    assert (turn.hole, turn.has_button, turn.street) == (("As", "Ks"), False, "preflop")
    assert (turn.pot, turn.to_call, turn.stack, turn.opponent_stacks) == (8, 4, 48, (54,))
    assert (turn.legal, turn.min_raise_to, turn.max_raise_to) == (("fold", "call", "raise"), 10, 50)
    assert turn.history == ("preflop opponent raise to 6",)


@pytest.mark.parametrize("game", Game)
def test_whatever_is_answered_a_legal_action_is_played_and_only_a_wrong_one_is_blamed(game):
    rng = Random(1)
    for _ in range(100):
        hand = dealt(game, (rng.randint(3, 30), rng.randint(3, 30)))
        while hand.phase in (Phase.BETTING, Phase.DEALING):
            if hand.phase is Phase.DEALING:
                hand.deal_board(DECK[20 + len(hand.board) :][: hand.cards_due])
                continue
            view, blamed = hand.view(), []
            turn, amount = turn_of(view), rng.choice([0, 0, -1, 4, 9, 1000])
            verb = rng.choice([*turn.legal * 3, "check", "bet", "Raise", ""])
            fits = amount == 0 or turn.min_raise_to <= amount <= turn.max_raise_to
            legal = verb in turn.legal and (fits or verb not in ("bet", "raise"))
            play = safely(view, lambda: play_of(view, verb, amount, ""), blamed.append)  # noqa: B023
            assert len(blamed) == (not legal)
            assert play.verb == (verb if legal else "fold" if turn.to_call else "check")
            hand.act(Action(Verb(play.verb), play.amount))


def test_the_reasons_name_a_node_that_gave_no_answer():
    def silent():
        raise PokerError("gave no answer")

    play = safely(dealt().view(), silent, "The node /mine {}".format)
    assert play.explanation.reasons == ("The node /mine gave no answer, so I fold",)

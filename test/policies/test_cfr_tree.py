from hypothesis import given
from hypothesis import strategies as st

from baxter_poker.holdem.betting import Stakes
from baxter_poker.holdem.cards import DECK
from baxter_poker.holdem.hand import Hand, Phase
from baxter_poker.policies.cfr.tree import (
    CALL,
    CLOSED,
    FOLD,
    FOLDED,
    HOLDEM,
    RAISE,
    as_action,
    follow,
)


def test_holdem_has_its_known_number_of_decisions():
    by_street = [len(lines) * len(r.decisions) for lines, r in zip(HOLDEM.stakes, HOLDEM.rounds)]
    assert by_street == [8, 70, 630, 5670]


@given(st.lists(st.sampled_from([FOLD, *[CALL] * 4, *[RAISE] * 5]), min_size=24, max_size=24))
def test_the_tree_agrees_with_the_referee(wishes):
    hand = Hand(Stakes(), [200, 200])
    for wish in wishes:
        steps, spot = follow(hand.moves)
        node = HOLDEM.node(spot)
        assert hand.pot == 2 * HOLDEM.stakes[spot.street][spot.line] + sum(node.paid)
        assert HOLDEM.choices_to(spot) == [choice for _, choice in steps]
        if hand.phase is not Phase.BETTING:
            assert node.to_act == (FOLDED if hand.phase is Phase.FOLDED else CLOSED)
            return
        view = hand.view()
        assert (spot.street, node.to_act) == (view.street, view.seat)
        assert (FOLD in node.children) == (view.options.to_call > 0)
        assert (RAISE in node.children) == view.options.can_raise
        assert HOLDEM.pot_odds(spot) == view.pot_odds
        hand.act(as_action(wish, view.options))
        if hand.phase is Phase.DEALING:
            hand.deal_board(DECK[len(hand.board) :][: hand.cards_due])

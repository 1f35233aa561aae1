"""Seeded random hands, played here and in pokerkit side by side."""

from random import Random

import pytest

from baxter_poker.holdem.betting import LIMIT_CAP, Game, Stakes, Verb
from baxter_poker.holdem.cards import DECK, format_cards
from baxter_poker.holdem.hand import Hand, Phase

pokerkit = pytest.importorskip("pokerkit")
pytestmark = pytest.mark.filterwarnings("ignore:A card being dealt")


def pokerkit_state(stakes, stacks):
    by_hand = {"HOLE_DEALING", "BOARD_DEALING", "CARD_BURNING"}
    automations = tuple(step for step in pokerkit.Automation if step.name not in by_hand)
    forced = (automations, True, stakes.ante, (stakes.small_blind, stakes.big_blind))
    if stakes.game is Game.LIMIT:
        bets = (stakes.big_blind, 2 * stakes.big_blind)
        return pokerkit.FixedLimitTexasHoldem.create_state(*forced, *bets, stacks, len(stacks))
    return pokerkit.NoLimitTexasHoldem.create_state(*forced, stakes.big_blind, stacks, len(stacks))


def random_table(game, rng):
    big_blind = rng.choice([2, 5, 10])
    stakes = Stakes(game, big_blind // 2, big_blind, ante=rng.choice([0, 0, 1, 3]))
    depths = rng.choices([3, 10, 40], k=rng.randint(2, 9))
    return stakes, [rng.randint(1, depth * big_blind) for depth in depths]


def random_action(options, rng):
    call, any_size = options.check_or_call(), rng.randint(0, 2 * options.max_raise_to)
    return rng.choice(
        [options.check_or_fold(), call, call, options.raise_to(), options.raise_to(any_size)]
    )


def stricter_here(view):
    """The two places where docs/rules.md allows fewer raises than pokerkit does."""
    if view.stakes.game is Game.LIMIT and not view.board and view.raises == LIMIT_CAP - 1:
        return True
    acted = any(move[:2] == (view.seat, view.street) for move in view.moves)
    return acted and view.options.to_call < view.stakes.opening_bet(view.street)


def compare_options(view, peer):
    options = view.options
    assert (view.seat, options.to_call) == (peer.actor_index, peer.checking_or_calling_amount)
    if stricter_here(view):
        assert not options.can_raise
    else:
        assert options.min_raise_to == (peer.min_completion_betting_or_raising_to_amount or 0)
        assert options.max_raise_to == (peer.max_completion_betting_or_raising_to_amount or 0)


def act_in_both(hand, peer, action):
    hand.act(action)
    if action.verb is Verb.FOLD:
        peer.fold()
    elif action.aggressive:
        peer.complete_bet_or_raise_to(action.amount)
    else:
        peer.check_or_call()


def deal_in_both(hand, peer, cards):
    if peer.actor_index is not None:  # pokerkit has a player check with nobody left to bet against
        assert not peer.checking_or_calling_amount
        assert not peer.can_complete_bet_or_raise_to()
        peer.check_or_call()
    hand.deal_board(cards)
    peer.burn_card("??")
    peer.deal_board(format_cards(cards, ""))


def play_in_both(game, seed):
    rng = Random(seed)
    stakes, stacks = random_table(game, rng)
    hand, peer = Hand(stakes, stacks), pokerkit_state(stakes, stacks)
    # Every other deck has only the high cards, which makes for many split pots.
    deck = rng.sample(DECK[28:] if seed % 2 else DECK, 23)
    for seat in range(len(stacks)):
        hand.deal_hole(seat, [deck.pop(), deck.pop()])
        peer.deal_hole(format_cards(hand.holes[seat], ""), seat)
    while hand.phase in (Phase.BETTING, Phase.DEALING):
        if hand.phase is Phase.DEALING:
            deal_in_both(hand, peer, [deck.pop() for _ in range(hand.cards_due)])
        else:
            compare_options(hand.view(), peer)
            act_in_both(hand, peer, random_action(hand.options(), rng))
    assert not peer.status
    assert hand.net() == list(peer.payoffs)


@pytest.mark.parametrize("game", Game)
@pytest.mark.parametrize("first_seed", range(0, 200, 50))
def test_every_option_and_payout_agrees(game, first_seed):
    for seed in range(first_seed, first_seed + 50):
        play_in_both(game, seed)

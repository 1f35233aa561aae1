"""A decision as numbers from 0 to 1. They come from a `View`, so none can see a hidden card.

Model files name their features, so a feature may be added, but never changed or removed.
"""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from math import log2

from baxter_poker.holdem.betting import BOARD_SIZES, Street, Verb
from baxter_poker.holdem.cards import DECK, RANKS, Cards
from baxter_poker.holdem.equity import quick_equity
from baxter_poker.holdem.evaluator import hand_class, strength
from baxter_poker.holdem.spot import make_view
from baxter_poker.holdem.view import View
from baxter_poker.policies.cases.prospects import prospects

OVERPAIR = "over-pair"
TOP = 255
"""A feature is stored as a byte, in which this stands for 1."""

_ACE = RANKS.index("A")


def describe(view: View) -> dict[str, int]:
    """Features by name, from 0 to `TOP`. All decisions on a street have the same names."""
    cards = _after_the_flop(view.hole, view.board) if view.board else _starting_hand(view.hole)
    betting = _aggression(view) if view.board else _opening(view)
    features = {**cards, **_pot(view), **_position(view), **betting}
    return {
        name: 0 if value < 0 else TOP if value > 1 else round(value * TOP)
        for name, value in features.items()
    }


def feature_names(street: Street) -> tuple[str, ...]:
    return tuple(describe(make_view(DECK[:2], DECK[2:][: BOARD_SIZES[street]])))


def is_overpair(hole: Cards, board: Cards) -> bool:
    """A pocket pair above every card of the board."""
    return bool(board) and hole[0].rank == hole[1].rank > max(board).rank


def _starting_hand(hole: Cards) -> dict[str, float]:
    low, high = sorted(hole)
    return {
        "equity": (quick_equity(hole, ()) - 0.3) / 0.6,
        "equity at six seats": (quick_equity(hole, (), 5) - 0.05) / 0.45,
        "high card": high.rank / _ACE,
        "low card": low.rank / _ACE,
        "suited": high.suit == low.suit,
        "gap": (high.rank - low.rank) / 5,
    }


@lru_cache(maxsize=64)
def _after_the_flop(hole: Cards, board: Cards) -> dict[str, float]:
    draws = _draws(hole, board) if len(board) < 5 else {}
    return {**_made_hand(hole, board), **draws, **_board(board)}


def _made_hand(hole: Cards, board: Cards) -> dict[str, float]:
    chances = prospects(hole, board)
    return {
        "equity": chances.equity(),
        "equity against the top half": chances.equity(0.5),
        "equity against the top fifth": chances.equity(0.2),
        "equity against the top twentieth": chances.equity(0.05),
        "class": hand_class(strength(hole + board)) / 6,
        OVERPAIR: is_overpair(hole, board),
        "top pair": max(board).rank in (hole[0].rank, hole[1].rank),
        "low card": min(hole).rank / _ACE,
    }


def _draws(hole: Cards, board: Cards) -> dict[str, float]:
    chances = prospects(hole, board)
    suited = max(sum(card.suit == own.suit for card in hole + board) for own in hole)
    return {
        "ahead": chances.ahead,
        "improvement": chances.improvement / 0.4,
        "opponent's improvement": chances.danger / 0.3,
        "outs": chances.outs / 20,
        "flush draw": (suited - 2) / 2,
        "straight draw": (_most_of_a_straight(hole + board) - 2) / 2,
    }


def _board(board: Cards) -> dict[str, float]:
    ranks = [card.rank for card in board]
    return {
        "board's top card": max(ranks) / _ACE,
        "board's mean card": sum(ranks) / len(ranks) / _ACE,
        "newest card": max(ranks if len(ranks) == 3 else ranks[-1:]) / _ACE,
        "board paired": len(set(ranks)) < len(ranks),
        "board suited": (max(Counter(card.suit for card in board).values()) - 1) / 3,
        "board connected": (_most_of_a_straight(board) - 1) / 3,
    }


def _most_of_a_straight(cards: Cards) -> int:
    ranks = 0
    for card in cards:
        ranks |= 2 << card.rank | (card.rank == _ACE)  # an ace is also the lowest card
    return max(bin(ranks >> lowest & 0b11111).count("1") for lowest in range(10))


def _pot(view: View) -> dict[str, float]:
    big_blind, to_call = view.stakes.big_blind, view.options.to_call
    seats = zip(view.stacks, view.bets, view.folded)
    reach = [0 if folded else stack + bet for stack, bet, folded in seats]
    behind = max(min(reach.pop(view.seat), max(reach)) - max(view.bets), 0)
    return {
        "pot odds": 2 * view.pot_odds,
        "pot": log2(max(view.pot / big_blind, 1)) / 8,
        "price": log2(1 + to_call / big_blind) / 7,
        "depth": log2(1 + behind / max(view.pot + to_call, 1)) / 5,
        "raises": view.raises / 4,
    }


def _position(view: View) -> dict[str, float]:
    seats_after = view.folded[view.seat + 1 :].count(False)
    done = {move.seat for move in view.moves if move.street is view.street} | {view.seat}
    waiting = [seat for seat, folded in enumerate(view.folded) if not folded and seat not in done]
    return {
        "opponents": (view.opponents - 1) / 4,
        "last to act": not seats_after,
        "seats after": seats_after / 5,
        "yet to act": len(waiting) / 5,
    }


def _opening(view: View) -> dict[str, float]:
    seats = len(view.folded)
    big_blind = 0 if seats == 2 else 1
    raisers = [move.seat for move in view.moves if move.action.aggressive]
    # The earlier a seat, the stronger its raise: 1 is the big blind, and 6 the first of six to act.
    earliness = [(big_blind - seat) % seats + 1 for seat in raisers] or [0]
    return {
        "big blind": view.seat == big_blind,
        "small blind": view.seat == 1 - big_blind,
        "raised already": view.seat in raisers,
        "callers": sum(move.action.verb is Verb.CALL for move in view.moves) / 3,
        "first raiser's seat": earliness[0] / 6,
        "last raiser's seat": earliness[-1] / 6,
    }


def _aggression(view: View) -> dict[str, float]:
    bets = [move for move in view.moves if move.action.aggressive]
    preflop = [move.seat for move in bets if move.street is Street.PREFLOP]
    since = [move.seat for move in bets[len(preflop) :]]
    leader = next((move.seat for move in reversed(bets) if move.street < view.street), None)
    last_street = [move for move in bets if move.street == view.street - 1]
    last_size = last_street[-1].action.amount / max(last_street[-1].pot, 1) if last_street else 0
    acted = {move.seat for move in view.moves if move.street is view.street}
    return {
        "initiative": leader == view.seat,
        "aggressor to come": leader not in (None, view.seat, *acted),
        "last raiser before the flop": preflop[-1:] == [view.seat],
        "raises before the flop": len(preflop) / 3,
        "checked through": not last_street,
        "last street's bet": last_size / 1.5,
        "own bets": since.count(view.seat) / 3,
        "opponents' bets": (len(since) - since.count(view.seat)) / 3,
        "acted": view.seat in acted,
    }

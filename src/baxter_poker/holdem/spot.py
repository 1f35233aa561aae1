"""A heads-up decision made from a few figures, with a likely hand played up to it."""

from __future__ import annotations

from typing import Sequence

from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import BOARD_SIZES, Game, Options, Stakes, Street
from baxter_poker.holdem.cards import Card, verify_holding
from baxter_poker.holdem.hand import Hand, Phase
from baxter_poker.holdem.view import View

_USUAL_BIG_BLIND = Stakes().big_blind


def make_view(
    hole: Sequence[Card],
    board: Sequence[Card] = (),
    pot: int | None = None,
    to_call: int | None = None,
    game: Game = Game.LIMIT,
) -> View:
    """The view has exactly this pot, which includes the bet to call, and this price.

    Left out, they are the small blind's before the flop, and a check to the button after it. The
    blinds, stacks and earlier betting are chosen to come as near to the figures as the rules allow.
    """
    verify_holding(hole, board)
    if to_call is None:
        to_call = 0 if board else max((pot or 0) // 3, 1)
    if pot is None:
        pot = 3 * to_call or 2 * _USUAL_BIG_BLIND
    if not 0 <= to_call < pot:
        raise InputError(
            f"a pot of {pot} cannot hold a bet of {to_call} and the blinds; give a larger pot"
        )
    paid = (pot - to_call) // 2
    if board:
        hand = _after_the_flop(game, board, paid, to_call)
    else:
        hand = _before_the_flop(game, paid, to_call)
    return _priced(hand.view(), to_call)._replace(hole=tuple(hole), pot=pot)


def _before_the_flop(game: Game, paid: int, to_call: int) -> Hand:
    """`paid` is what the player has put in already."""
    if not to_call:
        hand = _start(game, max(paid, 1), paid)
        hand.act(hand.options().check_or_call())
        return hand
    too_cheap_for_a_raise = paid < (to_call if game is Game.LIMIT else 1)
    if too_cheap_for_a_raise or to_call == 1 or (paid == to_call and to_call % 2):
        small_blind = min(paid, to_call)
        return _start(game, small_blind + to_call, paid, small_blind)
    hand = _start(
        game, to_call if game is Game.LIMIT else min(paid, _USUAL_BIG_BLIND), paid + to_call
    )
    for _ in range(2):  # the cap leaves room for two raises before the last
        options = hand.options()
        if (
            options.min_raise_to <= paid
            and options.raise_to(paid).amount <= max(hand.bets) + to_call
        ):
            hand.act(options.raise_to(paid))
    hand.act(hand.options().raise_to(max(hand.bets) + to_call))
    return hand


def _after_the_flop(game: Game, board: Sequence[Card], paid: int, to_call: int) -> Hand:
    street = Street(BOARD_SIZES.index(len(board)))
    if game is Game.NO_LIMIT:
        big_blind = min(_USUAL_BIG_BLIND, paid, to_call or paid)
    elif to_call:
        big_blind = to_call if street is Street.FLOP else to_call // 2
    else:
        big_blind = max(min(_USUAL_BIG_BLIND, paid), paid // (2 * street))
    hand = _start(game, max(big_blind, 1), paid + to_call)
    while hand.street < street:
        unpaid = paid - (hand.starting_stacks[0] - hand.stacks[0])
        total = max(hand.bets) + unpaid // (street - hand.street)
        if hand.options().min_raise_to <= total:
            hand.act(hand.options().raise_to(total))
        while hand.phase is Phase.BETTING:
            hand.act(hand.options().check_or_call())
        hand.deal_board(board[len(hand.board) :][: hand.cards_due])
    hand.act(hand.options().raise_to(to_call) if to_call else hand.options().check_or_call())
    return hand


def _start(game: Game, big_blind: int, spent: int, small_blind: int | None = None) -> Hand:
    stakes = Stakes(game, big_blind // 2 if small_blind is None else small_blind, big_blind)
    return Hand(stakes, [max(100 * big_blind, 4 * spent)] * 2)


def _priced(view: View, to_call: int) -> View:
    """An odd bet on limit's turn or river fits no blinds, so it is written in afterwards."""
    if view.options.to_call == to_call:
        return view
    bet = view.moves[-1]
    return view._replace(
        stacks=(view.stacks[1] - to_call, view.stacks[1]),
        bets=(to_call, 0),
        moves=(*view.moves[:-1], bet._replace(action=bet.action._replace(amount=to_call))),
        options=Options(to_call, 2 * to_call, 2 * to_call, opened=True),
    )

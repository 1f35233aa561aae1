"""A hand as plain data that can cross to another node, with only the cards that it may know."""

from __future__ import annotations

from dataclasses import replace
from typing import Container

from baxter_poker.holdem.betting import Action, Game, Stakes, Verb
from baxter_poker.holdem.cards import Cards, format_cards, parse_card, parse_cards
from baxter_poker.holdem.hand import Hand, Phase
from baxter_poker.interfaces.table_state import HandRecord, TableState


def record_of(hand: Hand, visible_seats: Container[int]) -> HandRecord:
    holes = (hole if seat in visible_seats else () for seat, hole in enumerate(hand.holes))
    return HandRecord(
        hand.stakes.game.value,
        hand.stakes.small_blind,
        hand.stakes.big_blind,
        hand.starting_stacks,
        tuple(map(format_cards, holes)),
        tuple(map(repr, hand.board)),
        tuple(move.action.verb.value for move in hand.moves),
        tuple(move.action.amount for move in hand.moves),
    )


def own_record(state: TableState, name: str, hole: str) -> HandRecord:
    """The state's record, as a person knows it who has looked at their cards."""
    known = zip(state.order(), state.record.holes)
    holes = (shown or hole * (seat == name) for seat, shown in known)
    return replace(state.record, holes=tuple(holes))


def replay(record: HandRecord, chip: int = 1) -> Hand:
    """The smallest `chip` matters only to the shares of a split pot."""
    stakes = Stakes(Game(record.game), record.small_blind, record.big_blind, chip=chip)
    hand = Hand(stakes, record.stacks)
    for seat, hole in enumerate(record.holes):
        if hole:
            hand.deal_hole(seat, parse_cards(hole))
    board = tuple(map(parse_card, record.board))
    _deal_what_is_due(hand, board)
    for verb, amount in zip(record.verbs, record.amounts):
        hand.act(Action(Verb(verb), amount))
        _deal_what_is_due(hand, board)
    return hand


def _deal_what_is_due(hand: Hand, board: Cards) -> None:
    while hand.phase is Phase.DEALING and len(hand.board) < len(board):
        hand.deal_board(board[len(hand.board) :][: hand.cards_due])

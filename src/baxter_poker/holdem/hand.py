"""One hand of Hold'em, from the blinds to the payout."""

from __future__ import annotations

from enum import Enum
from operator import add, sub
from typing import Sequence

from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import (
    BOARD_SIZES,
    LIMIT_CAP,
    Action,
    Game,
    IllegalActionError,
    Move,
    Options,
    Stakes,
    Street,
)
from baxter_poker.holdem.cards import Card, Cards, format_cards
from baxter_poker.holdem.evaluator import strength
from baxter_poker.holdem.pots import Pot, award, form_pots, prizes
from baxter_poker.holdem.view import Outcome, View

MIN_SEATS, MAX_SEATS = 2, 9

_TURN_ORDERS = {
    seats: [[(after + step) % seats for step in range(1, seats + 1)] for after in range(seats)]
    for seats in range(MIN_SEATS, MAX_SEATS + 1)
}


class Phase(Enum):
    BETTING = "a player is to act"
    DEALING = "board cards are due"
    SHOWDOWN = "the betting is over"
    FOLDED = "all but one have folded"


# Matches play millions of hands. These skip the Python code behind enums and named tuples.
_BETTING, _DEALING, _SHOWDOWN, _FOLDED = Phase
_STREETS = tuple(Street)
_record = tuple.__new__


class Hand:
    """The referee of one hand. It is told the cards, so a real deck can deal them.

    Seats run clockwise from the button's left, and the last has the button. Hole cards may stay
    unknown until a showdown needs them.
    """

    bets: list[int]
    """Chips put in on this street, by seat."""
    _high: int
    _raise_size: int

    def __init__(self, stakes: Stakes, stacks: Sequence[int]) -> None:
        seats = len(stacks)
        if not MIN_SEATS <= seats <= MAX_SEATS:
            raise InputError(f"a hand cannot have {seats} seats; use {MIN_SEATS} to {MAX_SEATS}")
        if min(stacks) < 1:
            raise InputError("a seat has no chips; leave it out of the hand")
        self.stakes = stakes
        self.starting_stacks = tuple(stacks)
        self.stacks = list(stacks)
        self.pot = 0
        if stakes.ante:
            self.stacks = [max(stack - stakes.ante, 0) for stack in stacks]
            self.pot = sum(stacks) - sum(self.stacks)
        self.folded = [False] * seats
        self.holes: list[Cards] = [()] * seats
        self.board: Cards = ()
        self.moves: list[Move] = []
        self.street = _STREETS[0]
        self.phase = _BETTING
        self.to_act = 0
        self._limit = stakes.game is Game.LIMIT
        self._depths = sorted(stacks)
        """The starting stacks of those who still hold cards, smallest first."""
        self._level = stakes.ante
        """What it has cost to stay in the hand so far."""
        self._start_round()
        small, big = (1, 0) if seats == 2 else (0, 1)
        self._put_in(small, stakes.small_blind)
        self._put_in(big, stakes.big_blind)
        self._bets_made = 1
        self._pass_turn(big)

    @property
    def contenders(self) -> list[int]:
        return [seat for seat, folded in enumerate(self.folded) if not folded]

    @property
    def cards_due(self) -> int:
        """How many cards the next street adds to the board."""
        return BOARD_SIZES[self.street + 1] - len(self.board) if self.phase is _DEALING else 0

    def deal_hole(self, seat: int, cards: Sequence[Card]) -> None:
        """Learn a seat's cards, whether at the deal or at the showdown."""
        self._verify_new(cards, 2)
        self.holes[seat] = tuple(cards)

    def deal_board(self, cards: Sequence[Card]) -> None:
        if self.phase is not _DEALING:
            raise self._untimely("deal to the board")
        self._verify_new(cards, self.cards_due)
        self.board += tuple(cards)
        self.street = _STREETS[self.street + 1]
        self._start_round()
        self._pass_turn(-1)

    def options(self) -> Options:
        """What the seat `to_act` may do."""
        if self.phase is not _BETTING:
            raise self._untimely("act")
        return self._options

    def act(self, action: Action) -> None:
        options = self.options()
        options.verify(action)
        seat, to_call, amount = self.to_act, options.to_call, action.amount
        if type(amount) is not int:  # a float or a NumPy number would spread to every stack
            action = Action(action.verb, amount := int(amount))
        self.moves.append(_record(Move, (seat, self.street, action, self.pot, to_call)))
        if amount > to_call:  # a bet or a raise
            if amount - self._high > self._raise_size:
                self._raise_size = amount - self._high
            self._bets_made += 1
            self._put_in(seat, amount - self.bets[seat])
        elif amount:
            self._put_in(seat, amount)
        elif to_call:  # a fold
            self.folded[seat] = True
            self._depths.remove(self.starting_stacks[seat])
            if len(self._depths) == 1:
                self.phase = _FOLDED
                return
        self._acted[seat] = True
        self._pass_turn(seat)

    def payouts(self) -> list[int]:
        """Chips that each seat takes from the table, unmatched bets included."""
        if self.phase is _FOLDED:
            return [0 if folded else self.pot for folded in self.folded]
        return award(*self._showdown(), len(self.stacks), self.stakes.chip)

    def prizes(self) -> dict[tuple[int, ...], int]:
        """At a showdown, what each set of winners shares of the pots that had a rival."""
        pots, strengths = self._showdown()
        return prizes([pot for pot in pots if len(pot.seats) > 1], strengths)

    def net(self) -> list[int]:
        """Chips won or lost by each seat."""
        return list(map(sub, map(add, self.stacks, self.payouts()), self.starting_stacks))

    def view(self) -> View:
        """What the seat `to_act` may know."""
        fields = (
            self.stakes,
            self.to_act,
            self.holes[self.to_act],
            self.board,
            self.street,
            self.pot,
            tuple(self.stacks),
            tuple(self.bets),
            tuple(self.folded),
            tuple(self.moves),
            self.options(),
        )
        return _record(View, fields)

    def outcome(self, seat: int) -> Outcome:
        """What a seat has seen by the end. Everyone who reaches the showdown shows."""
        showdown = self.phase is _SHOWDOWN
        shown = (hole if showdown and not out else () for hole, out in zip(self.holes, self.folded))
        return Outcome(
            self.stakes,
            seat,
            self.holes[seat],
            self.board,
            self.starting_stacks,
            tuple(self.moves),
            tuple(shown),
            tuple(self.net()),
        )

    def _start_round(self) -> None:
        self.bets = [0] * len(self.stacks)
        self._acted = [False] * len(self.stacks)
        self._raise_size = self.stakes.opening_bet(self.street)
        self._bets_made = 0
        self._high = 0

    def _put_in(self, seat: int, chips: int) -> None:
        if chips > self.stacks[seat]:
            chips = self.stacks[seat]
        self.stacks[seat] -= chips
        self.pot += chips
        self.bets[seat] = bet = self.bets[seat] + chips
        if bet > self._high:
            self._level += bet - self._high
            self._high = bet

    def _pass_turn(self, after: int) -> None:
        contested = self._depths[-2] > self._level  # two players could still put in more
        for seat in _TURN_ORDERS[len(self.stacks)][after]:
            if self.folded[seat] or not self.stacks[seat]:
                continue
            if self.bets[seat] < self._high or (contested and not self._acted[seat]):
                self.phase, self.to_act = _BETTING, seat
                self._options = _record(Options, self._choices(seat, contested))
                return
        self.phase = _SHOWDOWN if len(self.board) == BOARD_SIZES[-1] else _DEALING

    def _choices(self, seat: int, contested: bool) -> tuple[int, int, int, bool]:
        high, stack = self._high, self.stacks[seat]
        to_call = high - self.bets[seat]
        if stack <= to_call:
            return stack, 0, 0, True
        capped = self._limit and self._bets_made >= LIMIT_CAP
        # Short all-ins reopen the betting only once they add up to a full raise.
        if capped or not contested or (self._acted[seat] and to_call < self._raise_size):
            return to_call, 0, 0, high > 0
        least, all_in = high + self._raise_size, stack + self.bets[seat]
        if least > all_in:
            least = all_in
        return to_call, least, least if self._limit else all_in, high > 0

    def _showdown(self) -> tuple[list[Pot], dict[int, int]]:
        if self.phase is not _SHOWDOWN:
            raise self._untimely("pay the pot")
        committed = [start - left for start, left in zip(self.starting_stacks, self.stacks)]
        contenders = self.contenders
        return form_pots(committed, contenders), {seat: self._strength(seat) for seat in contenders}

    def _strength(self, seat: int) -> int:
        if not self.holes[seat]:
            raise IllegalActionError(f"seat {seat + 1} has not shown its cards; show them first")
        return strength(self.holes[seat] + self.board)

    def _untimely(self, wish: str) -> IllegalActionError:
        return IllegalActionError(f"cannot {wish} now: {self.phase.value}")

    def _verify_new(self, cards: Sequence[Card], count: int) -> None:
        fresh = set(cards).difference(self.board, *self.holes)
        if len(cards) != count or len(fresh) != count:
            raise IllegalActionError(
                f"cannot deal {format_cards(cards)}: {count} unseen cards are due"
            )


def deal_due_cards(hand: Hand, board: Sequence[Card]) -> None:
    """Each street that is due, from a `board` that starts with the cards already dealt."""
    while hand.phase is _DEALING:
        hand.deal_board(board[len(hand.board) :][: hand.cards_due])

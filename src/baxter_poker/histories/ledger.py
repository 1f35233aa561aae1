"""Following the chips through a recorded hand."""

from __future__ import annotations

from typing import Iterator, Sequence

from baxter_poker.histories.record import BadHandError, Play, Turn
from baxter_poker.holdem.betting import (
    BOARD_SIZES,
    LIMIT_CAP,
    Action,
    Game,
    Move,
    Options,
    Stakes,
    Street,
    Verb,
)
from baxter_poker.holdem.view import View

_STREETS = tuple(Street)


class Ledger:
    """Who has put in what.

    Unlike a `Hand`, it takes any forced bets and leaves the order of turns and the sizes of raises
    to the house where the hand was played. It insists only that the chips add up.
    """

    def __init__(
        self,
        players: Sequence[str],
        stacks: Sequence[int],
        antes: Sequence[int],
        blinds: Sequence[int],
    ) -> None:
        self.players, self.starting_stacks, self.antes = players, stacks, antes
        self.bets = list(blinds)
        self.stacks = [stack - ante - blind for stack, ante, blind in zip(stacks, antes, blinds)]
        if min(self.stacks) < 0:
            raise self._overdrawn(self.stacks.index(min(self.stacks)))
        self.pot = sum(antes) + sum(blinds)
        self.high = max(blinds)
        self.street = Street.PREFLOP
        self.folded = [False] * len(stacks)
        self.turns: list[Turn] = []

    def to_call(self, seat: int) -> int:
        short, stack = self.high - self.bets[seat], self.stacks[seat]
        return short if short < stack else stack

    def fold(self, seat: int) -> None:
        self._note(seat, Verb.FOLD, 0)
        self.folded[seat] = True
        if all(self.folded):
            raise BadHandError("it does not add up: everybody folds")

    def call(self, seat: int, chips: int) -> None:
        """Add chips without raising. None at all is a check."""
        self._note(seat, Verb.CALL if chips else Verb.CHECK, chips)
        if chips:
            self._put_in(seat, chips)

    def raise_to(self, seat: int, total: int) -> None:
        if total <= self.high:
            raise BadHandError(f"it does not add up: {self.players[seat]} raises by nothing")
        self._note(seat, Verb.RAISE if self.high else Verb.BET, total)
        self._put_in(seat, total - self.bets[seat])

    def refund(self, seat: int, chips: int) -> None:
        self.stacks[seat] += chips
        self.bets[seat] -= chips
        self.pot -= chips

    def unmatched(self) -> tuple[int, int]:
        """The seat with the highest bet, and how much of it nobody has called."""
        second, highest = sorted(self.bets)[-2:]
        return self.bets.index(highest), highest - second

    def next_street(self) -> None:
        if self.street is Street.RIVER:
            raise BadHandError("it has a street after the river")
        self.street = _STREETS[self.street + 1]
        self.bets = [0] * len(self.bets)
        self.high = 0

    def _note(self, seat: int, verb: Verb, amount: int) -> None:
        if self.folded[seat]:
            raise BadHandError(f"it does not add up: {self.players[seat]} acts after folding")
        self.turns.append((seat, self.street, verb, amount))

    def _put_in(self, seat: int, chips: int) -> None:
        if chips > self.stacks[seat]:
            raise self._overdrawn(seat)
        self.stacks[seat] -= chips
        self.bets[seat] += chips
        self.pot += chips
        if self.bets[seat] > self.high:
            self.high = self.bets[seat]

    def _overdrawn(self, seat: int) -> BadHandError:
        return BadHandError(f"it does not add up: {self.players[seat]} bets more than their stack")


def decisions(play: Play) -> Iterator[tuple[View, Action]]:
    """What each player whose cards are known could see at each turn, and what they did."""
    ledger = Ledger(play.players, play.stacks, play.antes, play.blinds)
    moves: tuple[Move, ...] = ()
    for seat, street, verb, amount in play.turns:
        action = Action(verb, amount)
        while ledger.street < street:
            ledger.next_street()
        if play.holes[seat] and len(play.board) >= BOARD_SIZES[street]:
            yield _view(play, ledger, seat, moves), action
        moves += (Move(seat, street, action, ledger.pot, ledger.to_call(seat)),)
        if action.aggressive:
            ledger.raise_to(seat, amount)
        elif verb is Verb.FOLD:
            ledger.fold(seat)
        else:
            ledger.call(seat, amount)


def _view(play: Play, ledger: Ledger, seat: int, moves: tuple[Move, ...]) -> View:
    return View(
        play.stakes,
        seat,
        play.holes[seat],
        play.board[: BOARD_SIZES[ledger.street]],
        ledger.street,
        ledger.pot,
        tuple(ledger.stacks),
        tuple(ledger.bets),
        tuple(ledger.folded),
        moves,
        _options(play.stakes, ledger, seat, moves),
    )


def _options(stakes: Stakes, ledger: Ledger, seat: int, moves: Sequence[Move]) -> Options:
    """The choices under the usual rules, less the fine print about short all-ins."""
    high, street, limit = ledger.high, ledger.street, stakes.game is Game.LIMIT
    seats = zip(ledger.stacks, ledger.bets, ledger.folded)
    reach = [0 if folded else stack + bet for stack, bet, folded in seats]
    all_in = reach.pop(seat)
    levels = [stakes.big_blind] if street is Street.PREFLOP else []
    levels += [m.action.amount for m in moves if m.street is street and m.action.aggressive]
    if min(all_in, max(reach)) <= high or (limit and len(levels) >= LIMIT_CAP):
        return Options(ledger.to_call(seat), 0, 0, high > 0)
    rises = [level - before for before, level in zip([0, *levels], levels)]
    least = min(high + max([stakes.opening_bet(street), *rises]), all_in)
    return Options(ledger.to_call(seat), least, least if limit else all_in, high > 0)

"""The words of betting: stakes, streets, actions, and what a player may do."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, IntEnum
from functools import lru_cache
from typing import NamedTuple

from baxter_poker.errors import InputError

LIMIT_CAP = 4
"""Bets and raises allowed in one round of limit. The big blind and short all-ins count."""


class IllegalActionError(InputError):
    """The rules do not allow this now."""


class Game(str, Enum):
    LIMIT = "limit"
    NO_LIMIT = "no-limit"


class Street(IntEnum):
    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3


# Finding a member on its enum is slow enough to show in a match of a million hands.
_LIMIT, _TURN = Game.LIMIT, Street.TURN

BOARD_SIZES = (0, 3, 4, 5)
"""Cards on the board, by street."""


@dataclass(frozen=True)
class Stakes:
    """Forced bets, in chips. A limit bet is the big blind, doubled on the turn and river."""

    game: Game = Game.LIMIT
    small_blind: int = 1
    big_blind: int = 2
    ante: int = 0
    chip: int = 1
    """What the smallest chip is worth."""

    def __post_init__(self) -> None:
        if not 0 <= self.small_blind <= self.big_blind or self.big_blind < 1 or self.ante < 0:
            raise InputError(
                f"blinds of {self.small_blind}/{self.big_blind} with an ante of {self.ante} cannot "
                "be played; the big blind must be the larger one, and nothing may be negative"
            )

    def opening_bet(self, street: Street) -> int:
        """The smallest bet on a street: in limit, the only one."""
        doubled = street >= _TURN and self.game is _LIMIT
        return self.big_blind * 2 if doubled else self.big_blind

    def in_whole_chips(self, action: Action) -> Action:
        """Rounded down. A legal action stays so, since blinds and stacks are whole chips."""
        return action._replace(amount=action.amount - action.amount % self.chip)


class Verb(str, Enum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"


_FOLD, _CHECK, _CALL, _BET, _RAISE = Verb


class Action(NamedTuple):
    verb: Verb
    amount: int = 0
    """For a call, the chips added. For a bet or raise, the player's total on this street."""

    @property
    def aggressive(self) -> bool:
        return self.verb is _BET or self.verb is _RAISE

    def __str__(self) -> str:
        if self.verb is _RAISE:
            return f"raise to {self.amount}"
        return f"{self.verb.value} {self.amount}" if self.amount else str(self.verb.value)


FOLD = Action(_FOLD)
CHECK = Action(_CHECK)
_action = lru_cache(maxsize=512, typed=True)(Action)  # finding one is quicker than making one


class Move(NamedTuple):
    """An action that was taken, with the position that it was taken in."""

    seat: int
    street: Street
    action: Action
    pot: int
    to_call: int


class Options(NamedTuple):
    """What the player to act may do. Each method gives the nearest legal action."""

    to_call: int
    min_raise_to: int
    max_raise_to: int
    """0 when no bet or raise is allowed."""
    opened: bool
    """Whether this street has a bet already, which makes the next one a raise."""

    @property
    def can_raise(self) -> bool:
        return self.max_raise_to > 0

    def check_or_fold(self) -> Action:
        return FOLD if self.to_call else CHECK

    def check_or_call(self) -> Action:
        return _action(_CALL, self.to_call) if self.to_call else CHECK

    def raise_to(self, total: int = 0) -> Action:
        """Bet or raise as near to `total` as is allowed; call where raising is not."""
        if not self.max_raise_to:
            return self.check_or_call()
        if total < self.min_raise_to:
            total = self.min_raise_to
        elif total > self.max_raise_to:
            total = self.max_raise_to
        return _action(_RAISE if self.opened else _BET, total)

    def allows(self, action: Action) -> bool:
        """Folding is allowed only against a bet, so nobody throws away a free look."""
        verb, amount = action
        if verb is _FOLD:
            return self.to_call > 0 and amount == 0
        if verb is _CHECK:
            return self.to_call == amount == 0
        if verb is _CALL:
            return amount == self.to_call > 0
        return (
            verb is (_RAISE if self.opened else _BET)
            and 0 < self.min_raise_to <= amount <= self.max_raise_to
            and amount % 1 == 0
        )

    def verify(self, action: Action) -> None:
        if not self.allows(action):
            raise IllegalActionError(f"cannot {action} here; the choices are {self}")

    def __str__(self) -> str:
        choices = ["fold", f"call {self.to_call}"] if self.to_call else ["check"]
        if self.can_raise:
            wide = self.max_raise_to > self.min_raise_to
            choices.append(f"{self.raise_to()}" + (f" (up to {self.max_raise_to})" if wide else ""))
        return ", ".join(choices)

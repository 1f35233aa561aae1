"""All that both players know of a heads-up hand, in the solver's terms."""

from __future__ import annotations

from typing import NamedTuple, Sequence

from baxter_poker.holdem.betting import BOARD_SIZES, Action, Game, Move, Stakes, Street, Verb
from baxter_poker.holdem.view import View
from baxter_poker.solver.betting import FOLD, Node, Start, most_in_limit


class Situation(NamedTuple):
    stakes: Stakes
    depth: int
    """The shorter stack before the hand, as far as it can be bet."""
    board: tuple[int, ...]
    choices: tuple[tuple[int, ...], ...]
    """By street, up to the present one."""
    dead: int = 0
    """Each seat's chips in the pot that the choices do not explain, as in a spot made by hand."""

    @classmethod
    def of(cls, view: View) -> Situation:
        earlier = (view.pot - sum(view.bets)) // 2
        behind = min(stack + bet for stack, bet in zip(view.stacks, view.bets))
        bet = _paid(_choices(view.stakes, view.moves, view.street)[:-1])
        depth = view.stakes.ante + bet + behind
        situation = cls.after(view.stakes, depth, view.board, view.moves)
        return situation._replace(dead=earlier - view.stakes.ante - bet)

    @classmethod
    def after(
        cls, stakes: Stakes, depth: int, board: Sequence[int], moves: Sequence[Move]
    ) -> Situation:
        street = Street(BOARD_SIZES.index(len(board)))
        if stakes.game is Game.LIMIT:
            depth = min(depth, stakes.ante + most_in_limit(stakes))
        behind, choices = depth - stakes.ante, []
        for taken in _choices(stakes, moves, street):
            choices.append(tuple(min(choice, behind) for choice in taken))
            behind -= max(choices[-1], default=0)
        return cls(stakes, depth, tuple(board), tuple(choices))

    @property
    def start(self) -> Start:
        stake = self.stakes.ante + _paid(self.choices[:-1])
        street = Street(len(self.choices) - 1)
        return Start(self.stakes, street, stake + self.dead, self.depth - stake)

    def taking(self, taken: Sequence[int]) -> Situation:
        """With these choices on the present street, in place of its own."""
        return self._replace(choices=(*self.choices[:-1], tuple(taken)))

    def before(self) -> Situation:
        """At the close of the last street."""
        board = self.board[: BOARD_SIZES[len(self.choices) - 2]]
        return self._replace(board=board, choices=self.choices[:-1], dead=0)


def choice_of(action: Action, high: int) -> int:
    """`high` is the bet that stands."""
    if action.verb is Verb.FOLD:
        return FOLD
    return action.amount if action.aggressive else high


def action_of(choice: int, node: Node, view: View) -> Action:
    if choice > max(node.paid):
        return view.options.raise_to(choice)
    return view.options.check_or_fold() if choice == FOLD else view.options.check_or_call()


def _choices(stakes: Stakes, moves: Sequence[Move], last: Street) -> list[tuple[int, ...]]:
    """As if the stacks had no end."""
    streets: list[list[int]] = [[] for _ in range(last + 1)]
    for move in moves:
        taken = streets[move.street]
        high = taken[-1] if taken else stakes.big_blind * (move.street is Street.PREFLOP)
        taken.append(choice_of(move.action, high))
    return list(map(tuple, streets))


def _paid(choices: Sequence[Sequence[int]]) -> int:
    return sum(max(taken, default=0) for taken in choices)

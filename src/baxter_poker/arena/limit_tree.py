"""Heads-up limit has few enough lines of betting to ask the referee about each only once."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple, Sequence

from baxter_poker.arena.dealer import start_hand
from baxter_poker.holdem.betting import Action, Stakes
from baxter_poker.holdem.cards import Card, parse_cards
from baxter_poker.holdem.evaluator import strength
from baxter_poker.holdem.hand import Hand, Phase, deal_due_cards
from baxter_poker.holdem.view import View
from baxter_poker.policies.base import Policy
from baxter_poker.policies.faults import ask

_TIE, _FIRST_WINS, _SECOND_WINS = (
    parse_cards(f"2c3d7h8sJc{holes}") for holes in ("AsKdAhKs", "AsAdKhKs", "KhKsAsAd")
)
_record = tuple.__new__


class _Node(NamedTuple):
    line: tuple[Action, ...]
    seat: int = 0
    shown: int = 0
    """How many cards of the board."""
    rest: tuple[Any, ...] = ()
    """The fields of the `View` that follow the board."""
    after: dict[int, _Node] | None = None
    """By the amount, which tells legal actions apart. None once the betting is over."""
    nets: tuple[list[int], ...] = ()
    """After a fold, one. At a showdown: for a tie, and if the first or the second seat wins."""


class LimitTree:
    """Plays as `play_hand` does, between two policies that do not learn, and more quickly."""

    def __init__(self, stakes: Stakes, stack: int) -> None:
        self._stakes, self._stacks = stakes, [stack, stack]
        self._root = self._node(())

    def net(
        self, policies: Sequence[Policy], cards: Sequence[Card], names: Sequence[str]
    ) -> list[int]:
        """Chips won or lost by each seat."""
        stakes, dealt = self._stakes, tuple(cards)
        holes = dealt[5:7], dealt[7:9]
        line, seat, shown, rest, after, nets = self._root
        while after is not None:
            view = _record(View, (stakes, seat, holes[seat], dealt[:shown]) + rest)  # noqa: RUF005
            action = ask(policies[seat], names[seat], view).action
            if (node := after.get(action.amount)) is None:
                node = after[action.amount] = self._node((*line, action))
            line, seat, shown, rest, after, nets = node
        if len(nets) == 1:
            return nets[0]
        first, second = strength(dealt[:7]), strength(dealt[:5] + holes[1])
        return nets[0 if first == second else 1 if first > second else 2]

    def _node(self, line: tuple[Action, ...]) -> _Node:
        hand = self._replayed(line, _TIE)
        if hand.phase is Phase.BETTING:
            return _Node(line, hand.to_act, len(hand.board), hand.view()[4:], {})
        others = (_FIRST_WINS, _SECOND_WINS) if hand.phase is Phase.SHOWDOWN else ()
        return _Node((), nets=(hand.net(), *(self._replayed(line, deal).net() for deal in others)))

    def _replayed(self, line: Sequence[Action], cards: Sequence[Card]) -> Hand:
        hand = start_hand(self._stakes, self._stacks, cards)
        for action in line:
            hand.act(action)
            deal_due_cards(hand, cards)
        return hand


limit_tree = lru_cache(maxsize=1)(LimitTree)
"""One for all the sessions of a match that a process plays."""

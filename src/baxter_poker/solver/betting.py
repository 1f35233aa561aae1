"""One round of heads-up betting as a tree, in chips.

A *choice* is what its player will have put in during the round, or `FOLD`.
"""

from __future__ import annotations

from functools import lru_cache
from math import gcd
from typing import Iterator, NamedTuple, Sequence

import numpy as np

from baxter_poker.holdem.betting import LIMIT_CAP, Game, Stakes, Street
from baxter_poker.solver.kernels import Array

FOLD = -1
FOLDED, CLOSED = -1, -2
"""In place of the seat to act, where a round has ended."""
TO_ACT, FIRST_CHILD, CHILDREN, FROZEN, REACH_ROW = range(5)
"""The columns of `Round.links`. The last is followed by the same for seat 1."""

_AS_GOOD_AS_ALL_IN = 0.7  # of what is behind


class Sizes(NamedTuple):
    """The bets that a no-limit player considers, as shares of the pot once they have called."""

    shares: tuple[tuple[float, ...], ...]
    """By how many bets the round has had. After that many, there is only the all-in."""
    largest_all_in: float = np.inf
    """Beside those sizes."""
    largest_last_all_in: float = np.inf
    """After them."""


class Start(NamedTuple):
    """How a round begins. Seat 1 has the button."""

    stakes: Stakes
    street: Street
    stake: int
    """What each seat has put in already."""
    behind: int
    """What the shorter stack has left."""


class Node(NamedTuple):
    to_act: int
    paid: tuple[int, int]
    bets: int
    raise_size: int
    parent: int
    children: dict[int, int]
    """By choice, in rising order."""


class Round:
    """Parents come before children, and siblings are side by side."""

    def __init__(self, start: Start, sizes: Sizes, taken: Sequence[int] = ()) -> None:
        """The choices that were `taken` are in the tree, whatever their size."""
        self.start, self._sizes = start, sizes
        self.nodes = [_root(start)]
        self.path = [0]
        """The nodes through which `taken` leads."""
        for index, node in enumerate(self.nodes):  # the list grows as it is read
            if node.to_act < 0:
                continue
            step = taken[len(self.path) - 1 :][: index == self.path[-1]]
            for choice in sorted({*self._choices(node), *step}):
                node.children[choice] = len(self.nodes)
                self.nodes.append(self._after(index, choice))
            self.path += [node.children[choice] for choice in step]
        self.closes = [index for index, node in enumerate(self.nodes) if node.to_act == CLOSED]
        self.links, self.prizes = self._links(), self._prizes()

    def next_start(self, close: int) -> Start:
        stakes, street, stake, behind = self.start
        paid = self.nodes[close].paid[0]
        return Start(stakes, Street(street + 1), stake + paid, behind - paid)

    def normalised(self, weights: Array) -> Array:
        """By node and hole: scaled so that the choices at each node add up to 1."""
        chances = np.maximum(weights, np.float32(1e-20))
        for first, count in self.links[self.links[:, CHILDREN] > 0][:, [FIRST_CHILD, CHILDREN]]:
            siblings = chances[first : first + count]
            siblings /= siblings.sum(axis=0)
        return np.asarray(chances * (chances > 1e-9))

    def _choices(self, node: Node) -> Iterator[int]:
        high = max(node.paid)
        yield from [FOLD] * (node.paid[0] != node.paid[1])
        yield high
        if high < self.start.behind:
            yield from (min(total, self.start.behind) for total in self._raises(node, high))

    def _raises(self, node: Node, high: int) -> Iterator[int]:
        stakes, _, stake, behind = self.start
        if stakes.game is Game.LIMIT:
            yield from [high + node.raise_size] * (node.bets < LIMIT_CAP)
            return
        pot, chip = 2 * (stake + high), gcd(stakes.small_blind, stakes.big_blind)
        shares = self._sizes.shares[node.bets : node.bets + 1]
        for share in shares[0] if shares else ():
            total = high + max(round(share * pot / chip) * chip, node.raise_size)
            yield behind if total > _AS_GOOD_AS_ALL_IN * behind else total
        largest = self._sizes.largest_all_in if shares else self._sizes.largest_last_all_in
        if behind - high <= largest * pot:
            yield behind

    def _after(self, index: int, choice: int) -> Node:
        to_act, paid, bets, raise_size, *_ = self.nodes[index]
        high = max(paid)
        if choice == FOLD:
            return Node(FOLDED, paid, bets, raise_size, index, {})
        if choice == high:
            closes = index > 0 or high == self.start.behind
            return Node(CLOSED if closes else 1 - to_act, (high, high), bets, raise_size, index, {})
        paid = (high, choice) if to_act else (choice, high)
        return Node(1 - to_act, paid, bets + 1, max(raise_size, choice - high), index, {})

    def _links(self) -> Array:
        """A seat's own choices leave the other's range as it was, so such nodes share a row."""
        links: list[list[int]] = []
        for index, node in enumerate(self.nodes):
            rows = links[node.parent][REACH_ROW:] if index else [0, 0]
            if index:
                rows[1 - self.nodes[node.parent].to_act] = index
            first = min(node.children.values(), default=0)
            links.append([node.to_act, first, len(node.children), False, *rows])
        return np.array(links, np.int64)

    def _prizes(self) -> Array:
        """By node and seat, in big blinds: what a fold pays, or a showdown pays the winner."""
        paid = np.array([node.paid for node in self.nodes])
        matched = paid.min(axis=1, keepdims=True)
        signs = np.where(paid < paid[:, ::-1], -1, 1)
        return np.asarray(signs * (self.start.stake + matched) / self.start.stakes.big_blind, "f4")


shared_round = lru_cache(maxsize=1024)(Round)


def most_in_limit(stakes: Stakes) -> int:
    """What a seat can bet in a whole hand of limit."""
    return sum(LIMIT_CAP * stakes.opening_bet(street) for street in Street)


def _root(start: Start) -> Node:
    stakes, street, _, behind = start
    size = stakes.opening_bet(street)
    if street is Street.PREFLOP:
        blinds = min(stakes.big_blind, behind), min(stakes.small_blind, behind)
        return Node(1, blinds, 1, size, -1, {})
    return Node(0 if behind else CLOSED, (0, 0), 0, size, -1, {})

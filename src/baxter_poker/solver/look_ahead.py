"""One hole, or every hole, against a range whose replies are known, to the end of the round.

From there the hand is taken to be checked down, which on the river is the truth.
"""

from __future__ import annotations

from typing import Callable, Mapping, NamedTuple, Protocol, Sequence

import numpy as np

from baxter_poker.solver.betting import CLOSED, FOLDED
from baxter_poker.solver.kernels import Array


class Fork(Protocol):
    """A node of a round."""

    @property
    def to_act(self) -> int: ...
    @property
    def paid(self) -> tuple[int, int]: ...
    @property
    def children(self) -> Mapping[int, int]: ...


class Meeting(Protocol):
    """What is won from a range for each chip at stake, times the range's weight."""

    def if_it_folds(self, rivals: Array) -> Array: ...
    def at_showdown(self, rivals: Array) -> Array: ...


class OneHole(NamedTuple):
    lead: Array
    """By rival hole: how much more often this one wins than loses."""

    def if_it_folds(self, rivals: Array) -> Array:
        return np.asarray(rivals.sum())

    def at_showdown(self, rivals: Array) -> Array:
        return np.asarray(rivals @ self.lead)


def at_best(_: int, worths: Array) -> Array:
    return np.asarray(worths.max(axis=0))


class LookAhead(NamedTuple):
    nodes: Sequence[Fork]
    stake: int
    seat: int
    meeting: Meeting
    replies: Callable[[int], Array]
    """At a node of the rival's: the chance of each choice, by choice and hole."""
    choose: Callable[[int, Array], Array] = at_best
    """What a node of its own is worth, given the worths of the choices there."""

    def worth(self, index: int, rivals: Array) -> Array:
        """Chips won from a node, times the weight of the range that comes there."""
        node = self.nodes[index]
        prize = self.stake + min(node.paid)
        if node.to_act == CLOSED:
            return prize * self.meeting.at_showdown(rivals)
        if node.to_act == FOLDED:
            won = prize if node.paid[self.seat] > min(node.paid) else -prize
            return won * self.meeting.if_it_folds(rivals)
        if node.to_act == self.seat:
            return self.choose(index, self.worths(index, rivals))
        parts = zip(node.children.values(), self.replies(index) * rivals)
        return np.asarray(sum(self.worth(child, part) for child, part in parts if part.any()))

    def worths(self, index: int, rivals: Array) -> Array:
        """By choice, in their order."""
        return np.array([self.worth(each, rivals) for each in self.nodes[index].children.values()])

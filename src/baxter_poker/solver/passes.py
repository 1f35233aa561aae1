"""Discounted CFR's two passes over a round (Brown and Sandholm, 2019), for many hands at once.

Arrays go by node, then by hand. A choice's figures are kept at the node that it leads to.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from baxter_poker.solver.betting import CHILDREN, FIRST_CHILD, FROZEN, REACH_ROW, TO_ACT
from baxter_poker.solver.kernels import Array, bare_kernel

LEARN, FOLLOW, RESPOND = range(3)
"""The seat improves its strategy, keeps to its average one, or plays a best response."""
REGRETS, TOTALS = range(2)
"""The layers of a round's `memory`."""
CHANCE, REACH, VALUE = range(3)
"""The layers of the `work` that a pass does."""

_TREMBLE = np.float32(1e-4)
"""Every choice is made now and then, so that each gets a considered answer."""
_TINY, _ZERO, _ONE, _HALF = map(np.float32, (1e-9, 0, 1, 0.5))


class Turn(NamedTuple):
    """Whose pass it is, and of what kind."""

    seat: int
    mode: int
    iteration: int = 1


@bare_kernel
def spread(links: Array, turn: Turn, memory: Array, work: Array, hands: int) -> None:
    """Pass the other seat's range down from the root, and add its play to its average."""
    weights = memory[REGRETS] if turn.mode == LEARN else memory[TOTALS]
    say = np.float32(turn.iteration**3)
    for node in range(len(links)):
        if links[node, TO_ACT] < 0:
            continue
        first = links[node, FIRST_CHILD]
        last = first + links[node, CHILDREN]
        scale, here = work[VALUE, node], work[REACH, links[node, REACH_ROW + turn.seat]]
        for hand in range(hands):
            scale[hand] = 0
        for child in range(first, last):
            weight = weights[child]
            for hand in range(hands):
                scale[hand] += max(weight[hand], _TINY)
        for hand in range(hands):
            scale[hand] = _ONE / scale[hand]
        for child in range(first, last):
            weight, chance, reach = weights[child], work[CHANCE, child], work[REACH, child]
            if links[node, TO_ACT] == turn.seat:
                for hand in range(hands):
                    chance[hand] = max(weight[hand], _TINY) * scale[hand]
                continue
            for hand in range(hands):
                reach[hand] = here[hand] * (max(weight[hand], _TINY) * scale[hand] + _TREMBLE)
            if turn.mode == LEARN and not links[node, FROZEN]:
                total = memory[TOTALS, child]
                for hand in range(hands):
                    total[hand] += say * reach[hand]


@bare_kernel
def back_up(links: Array, turn: Turn, memory: Array, work: Array, hands: int) -> None:
    """Carry the values at the ends up to the root, and learn what each choice would have won."""
    age = (turn.iteration - 1) ** 1.5
    kept = np.float32(age / (age + 1))
    for node in range(len(links) - 1, -1, -1):
        to_act, first = links[node, TO_ACT], links[node, FIRST_CHILD]
        if to_act < 0:
            continue
        last, value = first + links[node, CHILDREN], work[VALUE, node]
        responds = to_act == turn.seat and turn.mode == RESPOND
        for hand in range(hands):
            value[hand] = np.float32(-1e30) if responds else _ZERO
        for child in range(first, last):
            below, chance = work[VALUE, child], work[CHANCE, child]
            if responds:
                for hand in range(hands):
                    value[hand] = max(value[hand], below[hand])
            elif to_act == turn.seat:
                for hand in range(hands):
                    value[hand] += chance[hand] * below[hand]
            else:
                for hand in range(hands):
                    value[hand] += below[hand]
        if to_act == turn.seat and turn.mode == LEARN and not links[node, FROZEN]:
            for child in range(first, last):
                below, regret = work[VALUE, child], memory[REGRETS, child]
                for hand in range(hands):
                    discount = kept if regret[hand] > 0 else _HALF
                    regret[hand] = regret[hand] * discount + below[hand] - value[hand]

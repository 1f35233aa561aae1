"""What each hole wins from a range, in time linear in the holes.

A range's weight on each card is summed once. That tells any hole how much of the range it blocks.
"""

from __future__ import annotations

import numpy as np

from baxter_poker.solver.betting import CLOSED, FOLDED, REACH_ROW, TO_ACT
from baxter_poker.solver.kernels import Array, bare_kernel
from baxter_poker.solver.passes import REACH, VALUE


@bare_kernel
def unblocked(reach: Array, cards: Array, prize: np.float32, on_card: Array, value: Array) -> None:
    """`prize` times the weight of the range that each hole can meet. `on_card` is for working."""
    total = np.float32(0)
    for card in range(len(on_card)):
        on_card[card] = 0
    for hole in range(len(cards)):
        weight = reach[hole]
        total += weight
        on_card[cards[hole, 0]] += weight
        on_card[cards[hole, 1]] += weight
    for hole in range(len(cards)):
        blocked = on_card[cards[hole, 0]] + on_card[cards[hole, 1]] - reach[hole]
        value[hole] = prize * (total - blocked)


@bare_kernel
def showdown(
    reach: Array, cards: Array, ties: Array, prize: np.float32, on_card: Array, value: Array
) -> None:
    """Holes run from weakest to strongest, and `ties` says where each run of equals ends.

    What a hole beats, less what beats it, is the weight before its run, plus that up to the run's
    end, less the whole.
    """
    total, start = np.float32(0), np.uint32(0)
    for card in range(len(on_card)):
        on_card[card] = 0
    for end in ties:
        for hole in range(start, end):
            value[hole] = total - on_card[cards[hole, 0]] - on_card[cards[hole, 1]]
        for hole in range(start, end):
            weight = reach[hole]
            total += weight
            on_card[cards[hole, 0]] += weight
            on_card[cards[hole, 1]] += weight
        for hole in range(start, end):
            value[hole] += total - on_card[cards[hole, 0]] - on_card[cards[hole, 1]]
        start = end
    for hole in range(len(cards)):
        whole = total - on_card[cards[hole, 0]] - on_card[cards[hole, 1]]
        value[hole] = prize * (value[hole] - whole)


@bare_kernel
def settle(
    links: Array, prizes: Array, seat: int, cards: Array, ties: Array, on_card: Array, work: Array
) -> None:
    """Value a round's folds, and its showdowns too if there are `ties` to order the holes."""
    for node in range(len(links)):
        reach, value = work[REACH, links[node, REACH_ROW + seat]], work[VALUE, node]
        if links[node, TO_ACT] == FOLDED:
            unblocked(reach, cards, prizes[node, seat], on_card, value)
        elif links[node, TO_ACT] == CLOSED and len(ties):
            showdown(reach, cards, ties, prizes[node, seat], on_card, value)

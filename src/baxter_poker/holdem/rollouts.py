"""The compiled loop of Monte Carlo equity. Cards come in as bits, `1 << card`."""

from __future__ import annotations

from typing import Any

import numpy as np

from baxter_poker.holdem.compiled import compiled, evaluate
from baxter_poker.holdem.lookup import KEYS, MASKS

WHOLE_POT = 2520
"""Divides evenly among any one to nine winners."""
_SHARES = WHOLE_POT // np.arange(1, 10)


@compiled
def _sums(cards: int) -> tuple[int, int, int]:
    key = mask = count = 0
    for card in range(52):
        held = cards >> card & 1
        key += KEYS[card] * held
        mask += MASKS[card] * held
        count += held
    return key, mask, count


@compiled
def _mix(state: Any) -> Any:
    """SplitMix64's output function (Steele, Lea and Flood, 2014)."""
    state = (state ^ state >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ state >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return state ^ state >> np.uint64(31)


@compiled
def roll_out(hole: int, board: int, opponents: int, rollouts: int, seed: int) -> float:
    """The share of the pot that `hole` wins over so many independent random deals."""
    hole_key, hole_mask, _ = _sums(hole)
    board_key, board_mask, board_size = _sums(board)
    deck = np.empty(52, np.uint64)
    size = 0
    for card in range(52):
        deck[size] = card
        size += 1 - ((hole | board) >> card & 1)
    to_come = 5 - board_size
    state = _mix(np.uint64(seed))
    won = 0
    for _ in range(rollouts):
        for place in range(to_come + 2 * opponents):
            state += np.uint64(0x9E3779B97F4A7C15)
            pick = np.uint64(place) + (
                (_mix(state) >> np.uint64(32)) * np.uint64(size - place) >> np.uint64(32)
            )
            deck[place], deck[pick] = deck[pick], deck[place]
        key, mask = board_key, board_mask
        for place in range(to_come):
            key += KEYS[deck[place]]
            mask += MASKS[deck[place]]
        mine = evaluate(key + hole_key, mask + hole_mask)
        beaten, ties = False, 0
        for opponent in range(opponents):
            first, second = deck[to_come + 2 * opponent], deck[to_come + 2 * opponent + 1]
            theirs = evaluate(key + KEYS[first] + KEYS[second], mask + MASKS[first] + MASKS[second])
            beaten |= theirs > mine
            ties += theirs == mine
        won += _SHARES[ties] * (not beaten)
    return won / (WHOLE_POT * rollouts)

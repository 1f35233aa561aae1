"""The compiled loop of Monte Carlo equity. Cards come in as bits, `1 << card`.

Deals are made a batch at a time, a row for each card and a column for each deal. Each step is then
one short loop along a row, with hardly a branch: three times as quick as dealing them one by one.
"""

from __future__ import annotations

from typing import Tuple

import numpy as np
from numpy.typing import NDArray

from baxter_poker.holdem.compiled import evaluate
from baxter_poker.holdem.lookup import KEYS, MASKS
from baxter_poker.jit import compiled

_BATCH = 256
_WHOLE_POT = 2520
"""Divides evenly among any one to nine winners."""
_BEATEN = 9
_SHARES = np.append(_WHOLE_POT // np.arange(1, 10), 0)
"""By the number of opponents who tie, or `_BEATEN`."""
_STRIDE = np.uint64(0x9E3779B97F4A7C15)
"""By which SplitMix64's state moves on."""
_MOST_CLASHES = 2_000
"""For each deal of ranges that succeeds."""

Shares = Tuple[float, float, float]
"""The share of the pot won, of the deals won outright, and of the deals tied."""


@compiled
def _sums(cards: int) -> tuple[int, int, int]:
    """The key, the mask and the number of these cards."""
    key = mask = count = 0
    for card in range(52):
        held = cards >> card & 1
        key += KEYS[card] * held
        mask += MASKS[card] * held
        count += held
    return key, mask, count


@compiled
def _unseen(cards: int) -> tuple[NDArray[np.int64], NDArray[np.int64], int]:
    """The keys, the masks and the number of all the other cards."""
    keys, masks, size = np.empty(52, np.int64), np.empty(52, np.int64), 0
    for card in range(52):
        keys[size], masks[size] = KEYS[card], MASKS[card]
        size += 1 - (cards >> card & 1)
    return keys, masks, size


@compiled
def _split_mix(state: np.uint64) -> np.uint64:
    """The output function of SplitMix64 (Steele, Lea and Flood, 2014)."""
    state = (state ^ state >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ state >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return state ^ state >> np.uint64(31)


@compiled
def _deal(picks: NDArray[np.uint8], deck_size: int, state: np.uint64) -> np.uint64:
    """Fills each column with distinct places in the deck, and gives the generator's next state."""
    for card in range(len(picks)):
        row, left = picks[card], np.uint64(deck_size - card)
        for deal in range(_BATCH // 2):
            state += _STRIDE
            bits = _split_mix(state)
            row[deal] = (bits >> np.uint64(32)) * left >> np.uint64(32)
            row[deal + _BATCH // 2] = (bits & np.uint64(0xFFFFFFFF)) * left >> np.uint64(32)
    # So far each pick counts among the cards then left. Put the earlier cards back, last first.
    for earlier in range(len(picks) - 2, -1, -1):
        for later in range(earlier + 1, len(picks)):
            taken, row = picks[earlier], picks[later]
            for deal in range(_BATCH):
                row[deal] += row[deal] >= taken[deal]
    return state


@compiled
def roll_out(hole: int, board: int, opponents: int, rollouts: int, seed: int) -> Shares:
    """How `hole` fares over so many independent random deals."""
    hole_key, hole_mask, _ = _sums(hole)
    board_key, board_mask, board_size = _sums(board)
    keys, masks, deck_size = _unseen(hole | board)
    to_come = 5 - board_size
    picks = np.empty((to_come + 2 * opponents, _BATCH), np.uint8)
    board_keys, board_masks, mine, splits = np.empty((4, _BATCH), np.int64)
    state = _split_mix(np.uint64(seed))
    shares = wins = losses = 0
    for done in range(0, rollouts, _BATCH):
        state = _deal(picks, deck_size, state)
        for deal in range(_BATCH):
            board_keys[deal], board_masks[deal], splits[deal] = board_key, board_mask, 0
        for card in range(to_come):
            for deal in range(_BATCH):
                board_keys[deal] += keys[picks[card, deal]]
                board_masks[deal] += masks[picks[card, deal]]
        for deal in range(_BATCH):
            mine[deal] = evaluate(board_keys[deal] + hole_key, board_masks[deal] + hole_mask)
        for card in range(to_come, len(picks), 2):
            firsts, seconds = picks[card], picks[card + 1]
            for deal in range(_BATCH):
                theirs = evaluate(
                    board_keys[deal] + keys[firsts[deal]] + keys[seconds[deal]],
                    board_masks[deal] + masks[firsts[deal]] + masks[seconds[deal]],
                )
                splits[deal] += (theirs == mine[deal]) + _BEATEN * (theirs > mine[deal])
        for deal in range(min(_BATCH, rollouts - done)):
            shares += _SHARES[min(splits[deal], _BEATEN)]
            wins += splits[deal] == 0
            losses += splits[deal] >= _BEATEN
    return shares / (_WHOLE_POT * rollouts), wins / rollouts, (rollouts - wins - losses) / rollouts


@compiled
def against_every_hand(hole: int, board: int) -> Shares:
    """How `hole` fares heads-up on a full board, exactly."""
    key, mask, _ = _sums(board)
    hole_key, hole_mask, _ = _sums(hole)
    mine = evaluate(key + hole_key, mask + hole_mask)
    keys, masks, deck_size = _unseen(hole | board)
    hands = wins = ties = 0
    for first in range(deck_size):
        for second in range(first):
            theirs = evaluate(key + keys[first] + keys[second], mask + masks[first] + masks[second])
            hands += 1
            wins += mine > theirs
            ties += mine == theirs
    return (wins + ties / 2) / hands, wins / hands, ties / hands


@compiled
def _below(bound: int, state: np.uint64) -> tuple[int, np.uint64]:
    """A random number under `bound`, and the generator's next state."""
    state += _STRIDE
    return int((_split_mix(state) >> np.uint64(32)) * np.uint64(bound) >> np.uint64(32)), state


@compiled
def _draw(count: int, dealt: int, state: np.uint64) -> tuple[int, np.uint64]:
    """So many cards that are not yet `dealt`."""
    cards = 0
    while count:
        card, state = _below(52, state)
        if not (dealt | cards) >> card & 1:
            cards, count = cards | 1 << card, count - 1
    return cards, state


@compiled
def roll_out_ranges(
    ranges: NDArray[np.int64], sizes: NDArray[np.int64], board: int, rollouts: int, seed: int
) -> Shares:
    """How the first row of `ranges` fares against the others. A size of 0 is any two cards.

    Where two hands clash, all are drawn again, so that each deal is as likely as any other.
    Gives NaN if they keep clashing.
    """
    to_come, holes = 5 - _sums(board)[2], np.zeros(len(sizes), np.int64)
    state = _split_mix(np.uint64(seed))
    shares = wins = losses = done = clashes = 0
    while done < rollouts:
        dealt, clash = board, 0
        for seat in range(len(sizes)):
            if sizes[seat]:
                pick, state = _below(sizes[seat], state)
                holes[seat] = ranges[seat, pick]
                clash, dealt = clash | dealt & holes[seat], dealt | holes[seat]
        if clash:
            clashes += 1
            if clashes > _MOST_CLASHES * (done + 100):
                return np.nan, np.nan, np.nan
            continue
        ending, state = _draw(to_come, dealt, state)
        dealt |= ending
        mine = splits = 0
        for seat in range(len(sizes)):
            if not sizes[seat]:
                holes[seat], state = _draw(2, dealt, state)
                dealt |= holes[seat]
            key, mask, _ = _sums(holes[seat] | board | ending)
            strength = evaluate(key, mask)
            if seat:
                splits += (strength == mine) + _BEATEN * (strength > mine)
            else:
                mine = strength
        shares += _SHARES[min(splits, _BEATEN)]
        wins, losses, done = wins + (splits == 0), losses + (splits >= _BEATEN), done + 1
    return shares / (_WHOLE_POT * rollouts), wins / rollouts, (rollouts - wins - losses) / rollouts

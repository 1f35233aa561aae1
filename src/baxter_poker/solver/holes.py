"""All 1,326 pairs of hole cards at once. A *range* is an array with a weight for each."""

from __future__ import annotations

from itertools import combinations
from typing import Sequence

import numpy as np

from baxter_poker.holdem.compiled import evaluate
from baxter_poker.holdem.lookup import KEYS, MASKS
from baxter_poker.solver.kernels import Array, kernel

HOLES = np.array(list(combinations(range(52), 2)))
HOLE_COUNT = len(HOLES)
HOLE_NUMBER = np.zeros((52, 52), np.int64)
HOLE_NUMBER[HOLES[:, 0], HOLES[:, 1]] = HOLE_NUMBER[HOLES[:, 1], HOLES[:, 0]] = range(HOLE_COUNT)

LOW_RANK, HIGH_RANK = HOLES.T >> 2
_SUITED = HOLES[:, 0] & 3 == HOLES[:, 1] & 3
STARTING_HANDS = 169
STARTING_HAND = np.where(_SUITED, 13 * HIGH_RANK + LOW_RANK, 13 * LOW_RANK + HIGH_RANK).astype("u1")

_HOLE_KEYS, _HOLE_MASKS = KEYS[HOLES].sum(axis=1), MASKS[HOLES].sum(axis=1)


def as_array(cards: Sequence[int]) -> Array:
    return np.array(cards, np.int64)


@kernel
def unseen(cards: Array) -> Array:
    """The range of every hole that holds none of these cards."""
    seen = 0
    for card in cards:
        seen |= MASKS[card]
    weights = np.empty(HOLE_COUNT, np.float32)
    for hole in range(HOLE_COUNT):
        weights[hole] = not _HOLE_MASKS[hole] & seen
    return weights


@kernel
def strengths_on(board: Array) -> Array:
    """Each hole's strength on a full board, or 0 if the board holds one of its cards."""
    key = mask = 0
    for card in board:
        key += KEYS[card]
        mask += MASKS[card]
    strengths = np.zeros(HOLE_COUNT, np.uint16)
    for hole in range(HOLE_COUNT):
        if not _HOLE_MASKS[hole] & mask:
            strengths[hole] = evaluate(key + _HOLE_KEYS[hole], mask + _HOLE_MASKS[hole])
    return strengths


@kernel
def leads(hole: int, boards: Array) -> Array:
    """By rival hole: how much more often `hole` wins than loses over these full boards."""
    lead, meetings = np.zeros(HOLE_COUNT, np.float32), np.zeros(HOLE_COUNT, np.float32)
    for board in boards:
        strengths = strengths_on(board)
        mine = strengths[hole]
        for rival in range(HOLE_COUNT):
            theirs = strengths[rival]
            lead[rival] += np.float32(0 < theirs < mine) - np.float32(theirs > mine)
            meetings[rival] += np.float32(theirs > 0)
    for rival in range(HOLE_COUNT):
        lead[rival] /= max(meetings[rival], np.float32(1))
    return lead


def runouts(hole: Sequence[int], board: Sequence[int], shuffles: int, seed: int) -> Array:
    """Ways to finish the board: every one from the turn on, and before that a sample in which
    each card comes equally often."""
    due = 5 - len(board)
    if not due:
        return as_array(board)[None]
    deck = np.delete(np.arange(52), [*hole, *board])
    if due > 1:
        rng = np.random.default_rng(seed)
        decks = rng.permuted(np.tile(deck, (shuffles, 1)), axis=1)
        deck = decks[:, : len(deck) // due * due]
    boards = np.empty((deck.size // due, 5), np.int64)
    boards[:, : len(board)] = board
    boards[:, len(board) :] = deck.reshape(-1, due)
    return boards

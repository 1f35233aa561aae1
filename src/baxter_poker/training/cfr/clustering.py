"""Building the card abstraction, by k-means over hands' features."""

from __future__ import annotations

from concurrent.futures import Executor
from itertools import combinations
from typing import Iterable, Sequence

import cv2
import numpy as np
from tqdm import tqdm

from baxter_poker.holdem.betting import BOARD_SIZES, Street
from baxter_poker.policies.cfr.abstraction import Abstraction, board_key
from baxter_poker.policies.cfr.features import EQUITY, mean_features, nearest
from baxter_poker.solver.holes import STARTING_HAND, STARTING_HANDS, as_array, unseen
from baxter_poker.solver.kernels import Array

CLUSTERS = {Street.FLOP: 256, Street.TURN: 256, Street.RIVER: 100}
_SAMPLE_BOARDS = {Street.FLOP: 600, Street.TURN: 5_000, Street.RIVER: 20_000}
_SAMPLE_HANDS = 100_000
_FLOW_BOARDS = 40_000


def build_abstraction(seed: int, threads: Executor) -> Abstraction:
    rng = np.random.default_rng(seed)
    centres = [_starting_hand_features(_random_boards(_FLOW_BOARDS, 5, rng))]
    for street, count in CLUSTERS.items():
        boards = _random_boards(_SAMPLE_BOARDS[street], BOARD_SIZES[street], rng)
        features = _progress(threads.map(features_on, boards), street.name.lower(), len(boards))
        each = _SAMPLE_HANDS // len(boards)
        hands = [rng.choice(rows[unseen(board) > 0], each) for rows, board in zip(features, boards)]
        centres.append(_cluster(np.concatenate(hands), count, seed))

    def assign(key: int) -> Array:
        board = as_array([4 * (bit % 13) + bit // 13 for bit in range(52) if key >> bit & 1])
        return nearest(features_on(board), centres[BOARD_SIZES.index(len(board))])

    keys = distinct_boards()
    table = np.stack(list(_progress(threads.map(assign, keys), "every board", len(keys))))
    abstraction = Abstraction(np.array(keys), table, centres, flows=())
    return abstraction._replace(flows=_flows(abstraction, _random_boards(_FLOW_BOARDS, 5, rng)))


def distinct_boards() -> list[int]:
    """The keys of the 1,755 flops and 16,432 turns."""
    boards = (board for size in (3, 4) for board in combinations(range(52), size))
    return sorted({board_key(as_array(board))[0] for board in boards})


def features_on(board: Array) -> Array:
    """Each hole's features, exactly, on a flop, a turn or a river."""
    deck = np.delete(np.arange(52), board).tolist()
    endings = np.array(list(combinations(deck, 5 - len(board))), np.int64)
    return mean_features(np.hstack([np.tile(board, (len(endings), 1)), endings]))


def _progress(items: Iterable[Array], purpose: str, total: int) -> Iterable[Array]:
    return tqdm(items, f"sorting hands: {purpose}", total, leave=False)


def _random_boards(count: int, size: int, rng: np.random.Generator) -> Array:
    return np.ascontiguousarray(rng.random((count, 52)).argsort()[:, :size])


def _starting_hand_features(boards: Array) -> Array:
    features = mean_features(boards)
    means = [features[hand == STARTING_HAND].mean(axis=0) for hand in range(STARTING_HANDS)]
    return np.ascontiguousarray(np.transpose(means))


def _cluster(points: Array, count: int, seed: int) -> Array:
    """Centres by feature and number. Numbering them from the weakest helps the file compress."""
    cv2.setRNGSeed(seed % 2**31)
    rounds = (cv2.TERM_CRITERIA_MAX_ITER, 20, 0.0)
    _, _, centres = cv2.kmeans(points, count, np.empty(0), rounds, 1, cv2.KMEANS_PP_CENTERS)
    return np.ascontiguousarray(centres[centres[:, EQUITY].argsort()].T)


def _flows(abstraction: Abstraction, boards: Array) -> Sequence[Array]:
    counts = abstraction.counts
    flows = [np.full(shape, 1e-6) for shape in zip(counts, counts[1:])]
    for batch in np.array_split(boards, 100):
        held = np.stack([unseen(board) for board in batch]) > 0
        clusters = [
            np.array([abstraction.clusters(board[:size]) for board in batch], int)[held]
            for size in BOARD_SIZES
        ]
        for flow, before, after in zip(flows, clusters, clusters[1:]):
            steps = before * flow.shape[1] + after
            flow += np.bincount(steps, minlength=flow.size).reshape(flow.shape)
    return [(flow / flow.sum(axis=1, keepdims=True)).astype(np.float32) for flow in flows]

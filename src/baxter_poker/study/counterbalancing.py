"""The orders in which participants meet the blocks, and who gets which."""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import Iterable, Tuple

from baxter_poker.study.design import Ordering, Study

BlockOrder = Tuple[str, ...]


def williams_design(size: int) -> list[tuple[int, ...]]:
    """Orders in which each item is equally often in each place, and just after each other item.

    That takes `size` orders if it is even, and twice as many if it is odd (Williams, 1949).
    """
    zigzag = [(step + 1) // 2 if step % 2 else -step // 2 for step in range(size)]
    rows = [tuple((item + shift) % size for item in zigzag) for shift in range(size)]
    return rows + [row[::-1] for row in rows] if size % 2 and size > 1 else rows


def orders(study: Study) -> list[BlockOrder]:
    names = tuple(block.name for block in study.blocks)
    if study.order is Ordering.AS_WRITTEN:
        return [names]
    if study.order is Ordering.ONE_EACH:
        return [(name,) for name in names]
    return [tuple(names[index] for index in row) for row in williams_design(len(names))]


def next_order(study: Study, taken: Iterable[BlockOrder], rng: Random) -> BlockOrder:
    """One of the least used, by lot, so that the operator cannot foresee it."""
    counts, wanted = Counter(taken), orders(study)
    fewest = min(counts[order] for order in wanted)
    return rng.choice([order for order in wanted if counts[order] == fewest])

"""Laying out a graph of places and transitions in columns.

A node's column is its distance from where the tokens come in, whichever way the arcs point. Places
and transitions then take turns, and every arc joins two columns that lie side by side.
"""

from __future__ import annotations

from typing import Hashable, Iterable, Mapping, Sequence, TypeVar

Node = TypeVar("Node", bound=Hashable)

_SWEEPS = 6


def assign_columns(
    neighbours: Mapping[Node, Sequence[Node]], starts: Iterable[Sequence[Node]]
) -> list[list[Node]]:
    """Spread out from each group of `starts` in turn, leaving out what is placed already."""
    columns: list[list[Node]] = []
    placed: set[Node] = set()
    for group in starts:
        front, depth = [node for node in group if node not in placed], 0
        while front:
            placed.update(front)
            if depth == len(columns):
                columns.append([])
            columns[depth] += front
            reached = (other for node in front for other in neighbours[node])
            front = [node for node in dict.fromkeys(reached) if node not in placed]
            depth += 1
    return columns


def assign_heights(
    columns: Sequence[Sequence[Node]],
    neighbours: Mapping[Node, Sequence[Node]],
    room: Mapping[Node, float],
) -> dict[Node, float]:
    """Each node's middle, from the top. Drawing nodes to their neighbours undoes most crossings."""
    pulls = {node: list(dict.fromkeys(others)) or [node] for node, others in neighbours.items()}
    middle: dict[Node, float] = {}
    for column in columns:
        middle.update(_stack(column, dict.fromkeys(column, 0.0), room))
    for sweep in range(_SWEEPS):
        for column in reversed(columns) if sweep % 2 else columns:
            wishes = {node: _mean([middle[n] for n in pulls[node]]) for node in column}
            middle.update(_stack(sorted(column, key=lambda n: round(wishes[n], 3)), wishes, room))
    top = min(middle[node] - room[node] / 2 for node in middle)
    return {node: y - top for node, y in middle.items()}


def pack(sizes: Sequence[tuple[float, float]], gap: float) -> list[tuple[float, float]]:
    """Corners for boxes that are read down each column, in about the shape of a screen."""
    heights = [height + gap for _, height in sizes]
    limits = {max(*heights, sum(heights[:count])) for count in range(1, len(sizes) + 1)}

    def scale(corners: Sequence[tuple[float, float]]) -> float:
        return max(max((x + w) / 16, (y + h) / 10) for (x, y), (w, h) in zip(corners, sizes))

    return min((_fill_columns(sizes, gap, limit) for limit in sorted(limits)), key=scale)


def _fill_columns(
    sizes: Sequence[tuple[float, float]], gap: float, limit: float
) -> list[tuple[float, float]]:
    corners = []
    x = y = right = 0.0
    for width, height in sizes:
        if y + height > limit:
            x, y = right + gap, 0.0
        corners.append((x, y))
        y, right = y + height + gap, max(right, x + width)
    return corners


def _stack(
    nodes: Sequence[Node], wishes: Mapping[Node, float], room: Mapping[Node, float]
) -> dict[Node, float]:
    """In this order, clear of each other and near their wishes (pool adjacent violators)."""
    offsets, used = [], 0.0
    pools: list[tuple[float, int]] = []
    for node in nodes:
        offsets.append(used + room[node] / 2)
        used += room[node]
        total, count = wishes[node] - offsets[-1], 1
        while pools and pools[-1][0] / pools[-1][1] > total / count:
            earlier_total, earlier_count = pools.pop()
            total, count = total + earlier_total, count + earlier_count
        pools.append((total, count))
    shifts = (total / count for total, count in pools for _ in range(count))
    return {node: offset + shift for node, offset, shift in zip(nodes, offsets, shifts)}


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)

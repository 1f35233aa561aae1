"""Where the nodes and arcs of one module go in a drawing."""

from __future__ import annotations

from collections import defaultdict
from typing import Iterator, NamedTuple

from baxter_poker.petri.layout import assign_columns, assign_heights
from baxter_poker.petri.net import ANY_TIME, Arc, Net

RADIUS = 15.0
PORT_SPACING = 13.0
LETTER_WIDTH = 7.2
"""A generous mean at 12 pixels, since the viewer chooses the font."""
MARGIN = 14.0
HEADING = 26.0
LONGEST_NAME = 28


class Node(NamedTuple):
    is_place: bool
    name: str


class Box(NamedTuple):
    """A node's middle and size, and half the width of its column."""

    x: float
    y: float
    width: float
    height: float
    reach: float


class Link(NamedTuple):
    place: Node
    transition: Node
    kind: Arc
    weight: int


class Panel:
    """A module's own nodes, and a stand-in for each place of another module that it uses."""

    def __init__(self, net: Net, module: str) -> None:
        self.net, self.module = net, module
        transitions = [Node(False, n) for n, one in net.transitions.items() if one.module == module]
        self.links = [
            Link(Node(True, place), node, kind, weight)
            for node in transitions
            for place, kind, weight in net.transitions[node.name].arcs()
        ]
        places = [Node(True, name) for name, one in net.places.items() if one.module == module]
        self._neighbours: dict[Node, list[Node]] = {node: [] for node in places + transitions}
        for place, transition, _, _ in self.links:
            self._neighbours.setdefault(place, []).append(transition)
            self._neighbours[transition].append(place)
        self.boxes: dict[Node, Box] = {}
        self._arrange()
        right = max(box.x + box.reach for box in self.boxes.values())
        self.width = max(right, MARGIN + 1.2 * LETTER_WIDTH * len(module)) + MARGIN
        self.height = max(box.y + box.height / 2 for box in self.boxes.values()) + 2 * MARGIN

    def ports(self) -> Iterator[tuple[Link, float]]:
        """Each arc, and the height at which it meets its transition."""
        sides: dict[tuple[Node, bool], list[Link]] = defaultdict(list)
        for link in sorted(self.links, key=lambda link: self.boxes[link.place].y):
            on_left = self.boxes[link.place].x < self.boxes[link.transition].x
            sides[link.transition, on_left].append(link)
        for (transition, _), links in sides.items():
            top = self.boxes[transition].y - PORT_SPACING * (len(links) - 1) / 2
            yield from ((link, top + PORT_SPACING * row) for row, link in enumerate(links))

    def _arrange(self) -> None:
        columns = assign_columns(self._neighbours, self._starts())
        depth = {node: index for index, column in enumerate(columns) for node in column}
        sizes = {node: self._size(node, depth) for node in depth}
        room = {node: height + (24 if node.is_place else 9) for node, (_, height) in sizes.items()}
        middle = assign_heights(columns, self._neighbours, room)
        left, top = MARGIN, MARGIN + (HEADING - 8 if self.module else 0)
        for column in columns:
            reach = max(sizes[node][0] for node in column) / 2
            for node in column:
                self.boxes[node] = Box(left + reach, top + middle[node], *sizes[node], reach)
            # Steep arcs need a wider gap to be told apart.
            climbs = (abs(middle[n] - middle[o]) for n in column for o in self._neighbours[n])
            left += 2 * reach + 50 + min(max(climbs, default=0) / 6, 200)

    def _starts(self) -> Iterator[list[Node]]:
        """Places that nothing here fills; then, for the parts that are left, a marked place."""
        filled = {link.place for link in self.links if link.kind is Arc.OUTPUT}
        places = [node for node in self._neighbours if node.is_place]
        yield [node for node in places if node not in filled]
        yield from ([node] for node in places if self.net.places[node.name].tokens)
        yield from ([node] for node in self._neighbours)

    def _size(self, node: Node, depth: dict[Node, int]) -> tuple[float, float]:
        letters = len(shorten(node.name))
        if node.is_place:
            return max(2 * RADIUS, LETTER_WIDTH * letters), 2 * RADIUS
        interval = self.net.transitions[node.name].interval
        letters = max(letters, len(str(interval)) if interval != ANY_TIME else 0)
        on_left = sum(depth[place] < depth[node] for place in self._neighbours[node])
        ports = max(on_left, len(self._neighbours[node]) - on_left)
        return LETTER_WIDTH * letters + 14, max(32.0, PORT_SPACING * ports)


def shorten(name: str) -> str:
    """Long names tend to differ at their ends, so it is the middle that goes."""
    half = LONGEST_NAME // 2
    return name if len(name) <= LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}"

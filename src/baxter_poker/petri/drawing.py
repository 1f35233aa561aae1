"""A net as an SVG picture, with a panel for each module.

Every node is one `<g data-place>`, which holds a `<text class="tokens">`, or one
`<g data-transition>`. A place shows again, dashed, as a `<g data-reference>` in each other module
that uses it. Colours are attributes, so any rule of a page's style sheet overrides them.
"""

from __future__ import annotations

import textwrap
from typing import Container, Iterator

from baxter_poker.petri.layout import pack
from baxter_poker.petri.markup import element, escape
from baxter_poker.petri.net import ANY_TIME, Arc, Net
from baxter_poker.petri.panel import LETTER_WIDTH, MARGIN, RADIUS, Box, Link, Node, Panel, shorten

_INK, _FAINT = "#1f2933", "#66727f"
_COLOURS = {Arc.INPUT: _FAINT, Arc.OUTPUT: _FAINT, Arc.TEST: "#1d6fc2", Arc.INHIBITOR: "#c23b2e"}
_SIGNS = {Arc.INPUT: "×", Arc.OUTPUT: "×", Arc.TEST: "≥", Arc.INHIBITOR: "<"}
_GAP = 12.0
_LINE = 17.0


def draw(net: Net, without: Container[str] = ()) -> str:
    """The net with its own marking, as an SVG document, `without` some of its modules."""
    modules = [node.module for nodes in (net.transitions, net.places) for node in nodes.values()]
    panels = [Panel(net, module) for module in dict.fromkeys(modules) if module not in without]
    corners = pack([(panel.width, panel.height) for panel in panels], _GAP)
    width = max(x + panel.width for (x, _), panel in zip(corners, panels)) + 2 * _GAP
    height = max(y + panel.height for (_, y), panel in zip(corners, panels)) + 2 * _GAP
    parts = [_panel(panel, x + _GAP, y + _GAP) for (x, y), panel in zip(corners, panels)]
    for line in textwrap.wrap(" ".join(_key(net)), int(width / LETTER_WIDTH), max_lines=12):
        parts.append(_text(line, _GAP, height + 4, fill=_FAINT, text_anchor="start"))
        height += _LINE
    return element(
        "svg",
        element("title", escape(net.name or "Petri net")),
        element("rect", class_="background", width=width, height=height, fill="white"),
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:.1f} {height:.1f}",
        width=width,
        height=height,
        font_family="Helvetica, Arial, sans-serif",
        font_size=12,
        text_anchor="middle",
    )


def _key(net: Net) -> Iterator[str]:
    """What the less usual marks mean, for those that the net has."""
    transitions = net.transitions.values()
    if any(transition.tests for transition in transitions):
        yield "Blue arcs test for tokens and take none."
    if any(transition.inhibitors for transition in transitions):
        yield "Red arcs inhibit."
    if any(net.places[p].module != one.module for one in transitions for p, _, _ in one.arcs()):
        yield "A dashed place belongs to another module."
    if net.priorities:
        yield f"Priorities: {', '.join(map(' > '.join, sorted(net.priorities)))}."


def _panel(panel: Panel, x: float, y: float) -> str:
    frame = element(
        "rect", width=panel.width, height=panel.height, rx=8, fill="#f5f7fa", stroke="#d5dbe1"
    )
    title = _text(panel.module, MARGIN, 21, font_size=14, font_weight="bold", text_anchor="start")
    arcs = (_arc(panel, link, port) for link, port in panel.ports())
    nodes = (_node(panel, node, box) for node, box in panel.boxes.items())
    content = "\n".join([frame, title, *arcs, *nodes])
    return element("g", content, class_="module", transform=f"translate({x:.1f} {y:.1f})")


def _node(panel: Panel, node: Node, box: Box) -> str:
    if not node.is_place:
        return _transition(panel.net, node.name, box)
    place = panel.net.places[node.name]
    circle = {"cx": box.x, "cy": box.y, "r": RADIUS}
    caption = _text(shorten(node.name), box.x, box.y + RADIUS + 13)
    if place.module != panel.module:
        outline = element("circle", **circle, fill="none", stroke=_FAINT, stroke_dasharray="3 3")
        tip = _tip(node.name, f"in {place.module}" if place.module else "")
        return element("g", tip, outline, caption, data_reference=node.name)
    count = str(place.tokens or "")
    size = min(14.0, 46 / max(len(count), 1))
    tokens = _text(count, box.x, box.y + size / 3, class_="tokens", font_size=size, font_weight=700)
    outline = element("circle", **circle, fill="white", stroke=_INK, stroke_width=1.5)
    return element(
        "g", _tip(node.name, place.label), outline, tokens, caption, data_place=node.name
    )


def _transition(net: Net, name: str, box: Box) -> str:
    transition = net.transitions[name]
    corner = {"x": box.x - box.width / 2, "y": box.y - box.height / 2}
    size = {"width": box.width, "height": box.height}
    outline = element("rect", **corner, **size, rx=2, fill="#e3e9f0", stroke=_INK)
    if transition.interval == ANY_TIME:
        lines = [_text(shorten(name), box.x, box.y + 4)]
    else:
        interval = _text(str(transition.interval), box.x, box.y + 11, font_size=10, fill=_FAINT)
        lines = [_text(shorten(name), box.x, box.y - 2), interval]
    return element("g", _tip(name, transition.label), outline, *lines, data_transition=name)


def _arc(panel: Panel, link: Link, port: float) -> str:
    """Level through both columns, so that it misses their other nodes, and curved between them."""
    place, transition = panel.boxes[link.place], panel.boxes[link.transition]
    way = 1 if place.x < transition.x else -1
    # Arcs into a place and out of it keep apart, or nobody could tell whose arrowhead it is.
    level = place.y + (4 if link.kind is Arc.OUTPUT else -4)
    rim, edge = place.x + way * (RADIUS - 0.5), transition.x - way * transition.width / 2
    leave, enter = place.x + way * (place.reach + 6), transition.x - way * (transition.reach + 26)
    bend, colour = (leave + enter) / 2, _COLOURS[link.kind]
    curve = f"C{bend:.1f} {level:.1f} {bend:.1f} {port:.1f} {enter:.1f} {port:.1f}"
    route = f"M{rim:.1f} {level:.1f}H{leave:.1f}{curve}H{edge:.1f}"
    parts = [element("path", d=route, fill="none", stroke=colour)]
    if link.kind is Arc.OUTPUT:
        parts.append(_arrowhead(rim, level, -way))
    elif link.kind is Arc.INPUT:
        parts.append(_arrowhead(edge, port, way))
    else:
        fill = colour if link.kind is Arc.TEST else "white"
        parts.append(element("circle", cx=edge - way * 4, cy=port, r=3.5, fill=fill, stroke=colour))
    if link.weight != 1:
        weight, anchor = f"{_SIGNS[link.kind]}{link.weight}", "end" if way > 0 else "start"
        x = edge - way * 9
        parts.append(_text(weight, x, port - 2, font_size=10, fill=colour, text_anchor=anchor))
    return element("g", *parts, class_=f"arc {link.kind.value}", data_arc_of=link.transition.name)


def _arrowhead(x: float, y: float, way: int) -> str:
    return element("path", d=f"M{x:.1f} {y:.1f}l{-8 * way} -3.5v7z", fill=_FAINT)


def _text(text: str, x: float, y: float, fill: str = _INK, **attributes: object) -> str:
    return element("text", escape(text), x=x, y=y, fill=fill, **attributes)


def _tip(name: str, label: str) -> str:
    return element("title", escape(f"{name}: {label}" if label else name))

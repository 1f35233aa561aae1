from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baxter_poker.files import DATA
from baxter_poker.petri.drawing import draw
from baxter_poker.petri.formats import load_net
from baxter_poker.petri.panel import Panel
from baxter_poker.petri.tina import parse_tina


@settings(max_examples=40)
@given(data=st.data())
def test_every_node_and_arc_is_drawn_once_under_its_exact_name(awkward_nets, data):
    net = data.draw(awkward_nets)
    svg = ElementTree.fromstring(draw(net))
    places = svg.findall(".//{*}g[@data-place]")
    tokens = [(g.get("data-place"), int(g.find("*[@class='tokens']").text or 0)) for g in places]
    assert sorted(tokens) == sorted((name, place.tokens) for name, place in net.places.items())
    transitions = [g.get("data-transition") for g in svg.findall(".//{*}g[@data-transition]")]
    assert sorted(transitions) == sorted(net.transitions)
    arcs = [g for g in svg.iter() if g.get("class", "").startswith("arc ")]
    assert len(arcs) == sum(len(list(one.arcs())) for one in net.transitions.values())


def test_markup_and_control_characters_in_names_stay_text():
    svg = ElementTree.fromstring(draw(parse_tina('pl {"><script>} : {<script/>\x01}')))
    assert svg.find(".//{*}script") is None
    assert svg.find(".//{*}g[@data-place]").get("data-place") == '"><script>'


@pytest.mark.parametrize("path", sorted(DATA.glob("nets/*.net")), ids=lambda path: path.stem)
def test_nodes_of_our_nets_lie_inside_their_panel_and_apart(path):
    net = load_net(path)
    for module in {one.module for one in net.transitions.values()}:
        panel = Panel(net, module)
        for box in panel.boxes.values():
            assert box.width / 2 < box.x < panel.width - box.width / 2
            assert box.height / 2 < box.y < panel.height - box.height / 2
        for a, b in combinations(panel.boxes.values(), 2):
            assert abs(a.x - b.x) > a.reach + b.reach or abs(a.y - b.y) > (a.height + b.height) / 2

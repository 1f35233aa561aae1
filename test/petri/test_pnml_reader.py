import pytest

from baxter_poker.errors import InputError
from baxter_poker.petri.pnml_reader import parse_pnml
from baxter_poker.petri.tina import parse_tina

NODES = '<place id="p"/><transition id="t"/>'


def pnml(content, prolog=""):
    return parse_pnml(f'{prolog}<pnml>\n<net id="n"><page id="g">\n{content}</page></net></pnml>')


def test_pages_become_modules_and_references_lead_to_their_nodes():
    net = pnml(
        """
        <arc id="a" source="r2" target="rt"><inscription><text> 2 </text></inscription></arc>
        <place id="p"><initialMarking><graphics/><text>3</text></initialMarking></place>
        <referenceTransition id="rt" ref="t"/>
        <toolspecific tool="nupn" version="1.1"><place id="ghost"/></toolspecific>
        <page id="inner"><name><text>Inner</text></name>
          <referencePlace id="r2" ref="r1"/><referencePlace id="r1" ref="p"/>
          <transition id="t"/><arc id="a" source="p" target="t"/>
        </page>
        """
    )
    assert net == parse_tina("net n\n# module: g\npl p (3)\n# module: Inner\ntr t p*3 ->")


def test_pages_may_nest_deeply():
    assert list(pnml("<page>" * 5000 + NODES + "</page>" * 5000).places) == ["p"]


@pytest.mark.parametrize(
    ("second", "labels"), [("b", {"a": "", "b": ""}), ("a", {"p1": "a", "p2": "a"})]
)
def test_nodes_go_by_name_unless_names_repeat(second, labels):
    place = '<place id="{}"><name><text>{}</text></name></place>'
    net = pnml(place.format("p1", "a") + place.format("p2", second))
    assert {name: one.label for name, one in net.places.items()} == labels


@pytest.mark.parametrize(
    ("rest", "arc"),
    [
        ('><type value="inhibitor"/>', "p?-1"),
        ('><type value="test"/>', "p?1"),
        ("><arctype><text>inhibitor</text></arctype>", "p?-1"),
        (' type="inhibitor" inscription="2">', "p?-2"),
        ("><inscription><value>Default,2</value></inscription>", "p*2"),
    ],
)
def test_arcs_are_read_in_several_dialects(rest, arc):
    net = pnml(f'{NODES}<arc source="p" target="t"{rest}</arc>')
    assert net == parse_tina(f"net n tr t {arc} ->")


def test_prefixed_namespace_is_ignored():
    text = '<x:pnml xmlns:x="urn:x"><x:net id="n"><x:place id="p"/></x:net></x:pnml>'
    assert list(parse_pnml(text).places) == ["p"]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("<place id=p/>", "not well-formed"),
        ("<place/>", "has no 'id'"),
        ('<place id="&e;"/>', "undefined entity"),
        (NODES + '<place id="t"/>', "used twice"),
        (NODES + '<arc source="p" target="x"/>', "'x' leads to no place"),
        (NODES + '<arc source="p" target="p"/>', "joins two places"),
        (NODES + '<referencePlace id="r" ref="r"/><arc source="r" target="t"/>', "leads to no"),
        (NODES + '<arc source="p" target="t" type="reset"/>', "'reset' arcs are not supported"),
        (NODES + '<arc source="t" target="p" type="test"/>', "cannot lead to a place"),
        ('<place id="p"><initialMarking><text>-1</text></initialMarking></place>', "whole number"),
        ('<place id="p"><hlinitialMarking><text>1</text></hlinitialMarking></place>', "coloured"),
        ('<place id="p"><capacity><value>2</value></capacity></place>', "capacities"),
        ('<transition id="t"><delay><interval/></delay></transition>', "interval is broken"),
        ('<place id="p"><toolspecific tool="baxter_poker" version="2"/></place>', "version '2'"),
    ],
)
def test_error_names_its_line(content, problem):
    with pytest.raises(InputError, match=f"line 3: .*{problem}"):
        pnml(content)


@pytest.mark.parametrize(
    "dtd",
    [
        '[<!ENTITY a "aaaa"><!ENTITY e "&a;&a;&a;&a;">]',
        '[<!ENTITY e SYSTEM "{file}">]',
        '[<!ENTITY % outer SYSTEM "{file}">%outer;]',
        'SYSTEM "{file}"',
    ],
)
def test_entity_tricks_are_refused(dtd, tmp_path):
    file = tmp_path / "other.txt"
    file.write_text("private")
    prolog = f"<!DOCTYPE pnml {dtd.format(file=file.as_uri())}>"
    with pytest.raises(InputError, match="line 1: a DTD is refused"):
        pnml('<place id="p"><name><text>&e;</text></name></place>', prolog)


@pytest.mark.parametrize("text", ["<svg/>", "<pnml><net/><net/></pnml>"])
def test_file_must_hold_one_net(text):
    with pytest.raises(InputError, match="give a file with one"):
        parse_pnml(text)

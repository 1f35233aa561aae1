import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baxter_poker.errors import InputError
from baxter_poker.petri.analysis import analyse
from baxter_poker.petri.formats import load_net
from baxter_poker.petri.ndr import is_ndr, parse_ndr
from baxter_poker.petri.pnml_reader import parse_pnml
from baxter_poker.petri.tina import parse_tina

NODES = '<place id="p"/><transition id="t"/>'
DRAWING = r"""# by hand
p 10.0 -5.5 {in tray} 2K n {two \{thousand\}} ne
p 90.0 10.0 out 0 n
t 50.0 10.0 move -1 -3 n
t 50.0 50.0 wait c 0 w n {do nothing} se
n 1.0 1.0 n0 1 {a note}
e {in tray} move 2 n
e move 0.2 30.5 out 0.7 12.0 3 n
e {in tray} wait ?4 n
e out wait ?-1 n
e wait move 1 n
h office small white
"""


def pnml(content):
    return parse_pnml(f'<pnml><net id="n">{content}</net></pnml>')


@pytest.mark.parametrize(
    ("file", "markings", "deadlocks"),
    [
        ("pipe_immediate.xml", 2, False),
        ("woped_subprocess.pnml", 3, True),
        ("snakes_inhibitor.pnml", 2, True),
        ("tina_drawing.ndr", 3, True),
        ("tapaal_untimed.tapn", 3, True),
    ],
)
def test_another_editors_net_behaves_as_it_does_there(reference_data, file, markings, deadlocks):
    found = analyse(load_net(reference_data / "dialects" / file).without_time())
    assert (found.markings, found.deadlock is not None) == (markings, deadlocks)


def test_a_drawing_is_read_whole():
    assert is_ndr(DRAWING)
    assert parse_ndr(DRAWING) == parse_tina(
        r"""net office pl {in tray} : {two \{thousand\}} (2000) nt n0 1 {a note} pr wait > move
        tr move ]1,3[ {in tray}*2 -> out*3 tr wait : {do nothing} {in tray}?4 out?-1 ->"""
    )
    with pytest.raises(InputError, match="line 9: stopwatch"):
        parse_ndr(DRAWING.replace("?4", "!4"))


@given(st.integers(0, len(DRAWING)), st.integers(0, 9), st.text("{}\\ \n-?!w0et", max_size=3))
def test_a_damaged_drawing_is_a_net_or_one_line_that_names_a_line(start, length, patch):
    try:
        parse_ndr(DRAWING[:start] + patch + DRAWING[start + length :], "f")
    except InputError as error:
        [message] = str(error).splitlines()
        assert message.startswith("f, line ")


def test_pipes_immediate_transitions_go_by_priority_and_before_timed_ones():
    transition = '<transition id="{}"><timed>{}</timed><priority>{}</priority></transition>'
    kinds = [("slow", "true", 9), ("low", "false", 1), ("high", "false", 2), ("also", "true", 1)]
    net = pnml("".join(transition.format(*kind) for kind in kinds))
    assert net.priorities == {("high", "low"), ("low", "slow"), ("low", "also")}


def test_one_colour_may_have_any_name():
    net = pnml('<place id="p"><initialMarking>Default,0,Red,2</initialMarking></place>')
    assert net.marking == {"p": 2}


def test_what_snakes_writes_is_read():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        nets, writer = (pytest.importorskip(f"snakes.{name}") for name in ("nets", "pnml"))
    net, one = nets.PetriNet("n"), nets.Value(nets.dot)
    two = nets.MultiArc([one, one])
    net.add_place(nets.Place("p", [nets.dot] * 3))
    for name, arc in {"a": two, "b": nets.Test(one), "c": nets.Inhibitor(two)}.items():
        net.add_transition(nets.Transition(name))
        net.add_input("p", name, arc)
    ours = "net n pl p (3) tr a p*2 -> tr b p?1 -> tr c p?-2 ->"
    assert parse_pnml(writer.dumps(net)) == parse_tina(ours)


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ('<place id="p"><initialMarking>Default,1,Red,1</initialMarking></place>', "coloured"),
        ('<transition id="t"><guard><expression>x</expression></guard></transition>', "coloured"),
        ('<transition id="t"><duration>3</duration></transition>', "<duration>"),
        ('<transition id="t"><rate><value>0.0</value></rate></transition>', "rate of zero"),
        ('<transition id="t" urgent="true"/>', "'urgent'"),
        ('<place id="p" invariant="&lt;= 3"/>', "'invariant'"),
        (
            '<place id="p"><toolspecific tool="X"><capacity/></toolspecific></place>',
            "X's 'capacity'",
        ),
        (NODES + '<page><inhibitorArc source="p" target="t"/></page>', "<inhibitorArc>"),
        (NODES + '<arc source="p" target="t" type="timed" inscription="[2,5]"/>', "token's age"),
        (NODES + '<arc source="p" target="t" type="transport"/>', "'transport'"),
        (NODES + '<arc source="p" target="t" inscription="Default,#(p)"/>', "on the marking"),
        (NODES + '<arc source="p" target="t"><inscription><flush/></inscription></arc>', "'flush'"),
        (NODES + '<arc source="p" target="t"><inscription><variable/></inscription></arc>', "colo"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(content, named):
    with pytest.raises(InputError) as refusal:
        pnml(content)
    assert named in str(refusal.value)

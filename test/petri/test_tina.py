import pytest

from baxter_poker.errors import InputError
from baxter_poker.petri.net import Interval, Note, Place, Transition
from baxter_poker.petri.tina import format_tina, parse_tina

EVERYTHING = r"""
# A comment, with a { in it.
net {all of it}
# module: First
tr t : {a \{b\} \\ #c} ]2,3[ p*3 q?2K r?-1M
    -> {tr}
# module: Second
pl p : label (2) u*2 -> v?1 w
pr t < u v
nt n 1 {a note}
lb w old
"""


def test_every_declaration_is_read():
    net = parse_tina(EVERYTHING)
    assert net.name == "all of it"
    assert net.transitions["t"] == Transition(
        inputs={"p": 3},
        outputs={"tr": 1},
        tests={"q": 2000},
        inhibitors={"r": 1_000_000},
        interval=Interval(2, 3, open_start=True, open_end=True),
        label=r"a {b} \ #c",
        module="First",
    )
    assert net.places["p"] == Place(2, "label", "Second")
    assert net.transitions["u"].outputs == {"p": 2}
    assert net.transitions["v"].tests == {"p": 1}
    assert net.transitions["w"].label == "old"
    assert net.priorities == {("u", "t"), ("v", "t")}
    assert net.notes == (Note("n", True, "a note"),)


def test_net_survives_writing_and_reading_back():
    net = parse_tina(EVERYTHING)
    assert parse_tina(format_tina(net)) == net


def test_repeated_declarations_merge():
    twice = "tr t : a [0,5] p q?1 r?-1 -> s tr t : b ]2,w[ p*2 q?3 r?-3 -> s pl p (1) pl p (2)"
    assert parse_tina(twice) == parse_tina("tr t : b ]2,5] p*3 q?3 r?-1 -> s*2 pl p (3)")


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("tr t p q", "put ->"),
        ("tr t [3,2] p -> q", "holds no time"),
        ("tr t [2,2[ p -> q", "holds no time"),
        ("tr t [0,1] [2,3]", "misses the earlier interval"),
        ("tr t [1.5,2] p -> q", "write an interval"),
        ("tr t [-1,2] p -> q", "write an interval"),
        ("tr t p -> q?1", "cannot lead to a place"),
        ("tr t p? -> q", "a whole number belongs"),
        ("tr t p*x -> q", "not a whole number"),
        ("tr t p*² -> q", "not a whole number"),
        ("tr t p!1 -> q", "stopwatch"),
        ("tr {t p -> q", "brace is not closed"),
        ("tr", "a name belongs"),
        ("pl p (1", "write a marking"),
        pytest.param(f"pl p ({'9' * 5000})", "over the limit", id="huge"),
        ("pr a b", "write a priority"),
        ("pr a > a", "outrank itself"),
        ("pr a > b pr b > c pr c > a", "outrank itself"),
        ("nt n 2 x", "write a note"),
        ("<?xml", "begin a declaration"),
    ],
)
def test_error_names_its_line(line, problem):
    with pytest.raises(InputError, match=f"^my.net, line 4: .*{problem}"):
        parse_tina(f"# comment\nnt n 0 {{two\nlines}}\n{line}\n\npl z (1)\n", "my.net")


@pytest.mark.parametrize("text", ["", "# nothing\n", "net empty"])
def test_file_without_nodes_is_refused(text):
    with pytest.raises(InputError, match="no place or transition"):
        parse_tina(text)

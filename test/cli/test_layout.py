import re

import pytest
from PIL import Image

from baxter_poker.table.layout import Money
from baxter_poker.table.loading import load_table

TOURNAMENT = "Purple=500, green=25,black=100"


@pytest.fixture
def layout(cli, tmp_path):
    def run(size="1.2x0.8", height=0.74, *more):
        out = tmp_path / "lab.yaml"
        return cli("layout", "--size", size, "--height", height, *more, "--out", out, "--json")

    return run


@pytest.mark.slow
def test_the_usual_table_gets_the_shipped_layout_and_no_file_is_lost(layout, table, tmp_path):
    (tmp_path / "lab.yaml").write_text("mine")
    files = layout("1,4 × 0,8").json
    assert load_table(files["table"]) == table
    assert (tmp_path / "lab.yaml.1.bak").read_text() == "mine"
    assert Image.open(files["drawing"]).size == (1560 * 1.5, 960 * 1.5)
    assert (tmp_path / "lab.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.slow
def test_a_small_low_table_holds_a_labs_own_chips(layout):
    table = load_table(layout("0.8x0.6", 0.62, "--chips", TOURNAMENT).json["table"])
    assert (table.surface.z, table.surface.y) == (-0.3, (-0.4, 0.4))
    assert [stack.colour for stack in table.chips.stacks] == ["green", "black", "purple"]
    assert table.stakes == Money(25, 50, 2500)


@pytest.mark.slow
def test_a_table_that_is_too_high_is_refused_with_one_that_would_do(layout, tmp_path):
    assert layout("1.2x0.8", 1.05).refusal.endswith("a table 0.90 m high would do")
    assert not list(tmp_path.glob("lab*"))


@pytest.mark.slow
def test_three_seats_that_the_arms_cannot_reach_are_refused_with_a_table_that_would_do(layout):
    refusal = layout("1.2x0.8", 0.74, "--people", 3).refusal
    assert refusal.endswith("3 seats behind the line that they watch; a table 1.40 m wide would do")
    file = layout("1.4x0.8", 0.74, "--people", 3).json["table"]
    assert len(load_table(file, people=3).peoples_rows) == 3


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("120x80",), "not a table's size in metres"),
        (("1.2",), "not of the form 1.2x0.8"),
        (("1.2x0.5",), "at least 0.57 m deep"),
        (("1.2x0.8", 0.74, "--chips", "blue=10,green=25"), "10s cannot change.*add a chip of 5"),
        (("1.2x0.8", 0.74, "--chips", "red=1,red=5"), "red again"),
        (("1.2x0.8", 0.74, "--chips", "red=5,blue=5"), "must rise in value"),
        (("1.2x0.8", 0.74, "--chips", "red=1,blue=1,000", "--buy-in", 90), "buy-in of 10 at most"),
        (("1.2x0.8", 0.74, "--chips", TOURNAMENT, "--blinds", "10/20"), "a multiple of 25"),
        (("1.2x0.8", 0.74, "--blinds", "4/2"), "rise in that order"),
    ],
)
def test_what_cannot_work_is_refused_with_the_remedy(layout, words, message):
    assert re.search(message, layout(*words).refusal)

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baxter_poker.errors import InputError
from baxter_poker.table.layout import MeasuredRobot
from baxter_poker.table.loading import default_table_file, load_table, parse_table

TEXT = default_table_file().read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        ("# café\n" + TEXT).encode("cp1252"),
        TEXT.replace("\n    ", "\n\t\t").replace("\n  ", "\n\t").encode(),
        TEXT.replace(": ", ":\u00a0").replace("-0.", "\u22120.").encode(),
        TEXT.replace("0.0003", "3e-4").encode(),
        TEXT.replace("white", "White").replace("suction", "SUCTION").encode(),
    ],
    ids=["crlf", "cr", "bom", "utf-16", "cp1252", "tabs", "web page", "exponent", "capitals"],
)
def test_a_file_means_the_same_however_it_was_saved(saved, table, tmp_path):
    (tmp_path / "table.yaml").write_bytes(saved)
    assert load_table(tmp_path / "table.yaml") == table


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("  muck:", "  mukc:", "unknown key 'spots.mukc'; did you mean 'muck'"),
        ("  muck: [0.74, 0.10]", "  deck: [0.74, 0.10]", "spots.deck is given twice"),
        ("muck: [0.74, 0.10]", "muck: [0,74, 0,10]", "spots.muck is wrong"),
        ("muck: [0.74, 0.10]", "muck: [0.74, .nan]", "spots.muck at .* is off the table"),
        ("muck: [0.74, 0.10]", "muck: [0.95, 0.10]", "spots.muck .* is in the person's zone"),
        ("muck: [0.74, 0.10]", "muck: [0.74, 0.36]", "spots.muck overlaps spots.deck"),
        ("width: 0.063", "width: 63", "cards.width is 63.0; .* metres"),
        ("tip_speed: 0.25", "tip_speed: 1", "arms.tip_speed is 1.0; use 0.02 to 0.25"),
        ("card_arm: left", "card_arm: both", "arms.card_arm is wrong"),
        ("buy_in: 100", "buy_in: 500", "stakes.buy_in lets Baxter win more chips"),
        ("colour: red", "colour: other", r"chips.stacks\[1\] is called 'other'"),
        ("colour: red", "colour: white", r"chips.stacks\[1\] is white again"),
        ("facing: [-0.35", "facing: [0.35", "arms.reading.facing could show the card"),
        ("-0.28, 0.30]", "-0.28, 0.02]", "arms.rest_right is too low to watch for a hand"),
        ("version: 2", "version: 3", "version is 3.*upgrade"),
        ("blow_off: 0.05", "blow_off: 50", "robot.left.blow_off is 50; use 0 to 1 seconds"),
        ("threshold: 6.5", "threshold: 0.1", "robot.left.vacuum_threshold is 0.1; .* percent"),
        ("blow_off: 0.05", "blowoff: 0.05", "unknown key .*; did you mean 'blow_off'"),
        ("blow_off: 0.05", "lags: [0.1, 0.2]", "robot.left.lags has 2 values; give 7"),
        ("blow_off: 0.05", "camera: {turn: [0, 9, 0]}", r"robot.left.camera.turn\[1\] is 9"),
        ("blow_off: 0.05", "camera: {centre: [8, 0]}", "robot.left.camera.centre.* focal lengths"),
        ("blow_off: 0.05", "camera: {zoom: .nan}", "robot.left.camera.zoom is nan"),
    ],
)
def test_a_mistake_is_named_with_its_line(right, wrong, message):
    line = TEXT[: TEXT.index(right)].count("\n") + 1
    with pytest.raises(InputError, match=f"line {line}: {message}"):
        parse_table(TEXT.replace(right, wrong))


def test_the_shipped_file_claims_no_measurement(table):
    assert table.robot == MeasuredRobot()


def test_a_missing_key_is_named():
    with pytest.raises(InputError, match=r"stakes\.buy_in is missing"):
        parse_table(TEXT.replace("  buy_in: 100\n", ""))


@pytest.mark.parametrize(
    "text", ["", "just words", pytest.param("[" * 600, id="deep"), "a: &a [*a]", "? [a]\n: 1"]
)
def test_other_files_are_refused(text):
    with pytest.raises(InputError):
        parse_table(text)


@settings(max_examples=100)
@given(
    st.integers(0, len(TEXT)), st.integers(0, 12), st.text("0129.,-:[]{}&*!#e \n\tx", max_size=6)
)
def test_any_edit_gives_a_table_or_one_line(start, length, replacement):
    try:
        assert parse_table(TEXT[:start] + replacement + TEXT[start + length :]).version in (1, 2)
    except InputError as error:
        assert len(str(error).splitlines()) == 1  # noqa: PT017


def test_a_file_can_be_based_on_nothing_else():
    with pytest.raises(InputError, match="line 1: based_on can only be `default`"):
        parse_table("based_on: mine.yaml")


def test_a_file_based_on_the_default_lists_only_what_differs():
    table, shipped = parse_table("based_on: default\narms: {left: {length: 0.1}}"), load_table()
    assert (table.arms.left.kind, table.arms.left.length) == ("suction", 0.1)
    assert (table.spots, table.arms.right) == (shipped.spots, shipped.arms.right)

import json
from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from baxter_poker.histories import sections
from baxter_poker.histories.sections import parse_fields, split_sections

HAND_WRITTEN = '''# Two hands from the club night
[ "first hand" ]  # a comment's apostrophe
variant="NT"
notes = """
[2]
is not a hand"""
'quoted key' = 1_000
actions = [
  # before the flop
  "p1 f",  # at once
  'p2 cc',
]
time = 12:30:00
[_extras]
room = 'B'

  [2]
variant = 'FT'
'''


def test_any_toml_is_read_and_only_true_headers_start_a_hand():
    first, second = split_sections(HAND_WRITTEN.split("\n"))
    assert [(hand.name, hand.line) for hand in (first, second)] == [("first hand", 2), ("2", 17)]
    fields = parse_fields(first.lines)
    assert (fields["actions"], fields["notes"]) == (["p1 f", "p2 cc"], "[2]\nis not a hand")
    assert parse_fields(second.lines) == {"variant": "FT"}


scalars = st.one_of(
    st.integers(-(2**62), 2**62).map(str),
    st.decimals(-999, 999, places=2).map(str),
    st.sampled_from(["true", "inf", "1e3", "1_0", "''''a'''"]),
    st.text('ab #=,[]"\\', max_size=6).map("'{}'".format),
    st.text("ab #=,[]\"'\\", max_size=6).map(json.dumps),
)
values = scalars | st.lists(scalars, max_size=3).map(lambda items: f"[{', '.join(items)}]")


@given(st.dictionaries(st.sampled_from(["hand", "_note", "a-b", "a.b"]), values))
def test_the_fast_reading_agrees_with_toml(fields):
    lines = [f"{name} = {value}" for name, value in fields.items()]
    assert parse_fields(lines) == sections.tomllib.loads("\n".join(lines), parse_float=Decimal)

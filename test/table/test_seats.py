import pytest
from msgspec.structs import replace

from baxter_poker.errors import InputError
from baxter_poker.perception.watch_regions import strip_of
from baxter_poker.table.loading import default_table_file, load_table, parse_table


@pytest.mark.parametrize("people", [2, 3])
@pytest.mark.parametrize("half_width", [0.45, 0.7, 0.8, 1.5])
def test_the_hand_watch_covers_every_seat(people, half_width):
    table = load_table(people=people)
    table = replace(table, surface=replace(table.surface, y=(-half_width, half_width)))
    strip = strip_of(table)
    watched = (strip.cells @ strip.to_base.T)[..., 1]
    edges = [edge for zone in table.zones(people) for edge in zone[::-1]]
    assert edges == sorted(edges, reverse=True)
    assert watched.min() - 0.01 < edges[-1] < edges[0] < watched.max() + 0.01


@pytest.mark.parametrize(
    ("left_out", "message"),
    [("person2_showdown", "add spots.person2_showdown first"), ("black", "lower it to 52")],
)
def test_a_table_for_three_needs_their_spots_and_room_for_their_chips(left_out, message):
    lines = default_table_file(3).read_text().splitlines()
    with pytest.raises(InputError, match=message):
        parse_table("\n".join(line for line in lines if left_out not in line))

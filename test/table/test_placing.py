import math
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baxter_poker.table.checks import MAX_SHIFT, MAX_TURN
from baxter_poker.table.layout import Placement
from baxter_poker.table.placing import moved, placed

shifts = st.floats(-MAX_SHIFT, MAX_SHIFT)
placements = st.builds(Placement, st.tuples(shifts, shifts, shifts), st.floats(-MAX_TURN, MAX_TURN))


def test_no_placement_changes_nothing(table):
    assert placed(table, Placement()) == table


def test_a_turn_is_anticlockwise_about_the_middle_of_the_board(table):
    real = placed(table, Placement((0.01, 0.02, 0.03), 90))
    assert real.spots.board[2] == pytest.approx((0.63, 0.02))
    assert real.spots.muck == pytest.approx((0.53, 0.14))
    assert real.surface.z == pytest.approx(-0.15)


@given(placements)
def test_spots_keep_their_distances(table, placement):
    def distances(table):
        # The piles of the pot and of the bank stay square to Baxter, about a middle that moves.
        spots = table.named_spots().items()
        pairs = combinations((s for name, s in spots if not name.startswith(("pot", "bank"))), 2)
        return [math.hypot(a.x - b.x, a.y - b.y) for a, b in pairs]

    assert distances(placed(table, placement)) == pytest.approx(distances(table), abs=1e-4)


@given(placements, st.floats(-0.7, 0.7))
def test_the_persons_zone_moves_and_turns_with_the_table(table, placement, y):
    x, y = moved(table, placement, (table.person_zone_x, y))
    assert placed(table, placement).line_x(y) == pytest.approx(x, abs=1e-4)

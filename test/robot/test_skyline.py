"""How low the cups travel, on the planner alone."""

from itertools import permutations

import numpy as np
import pytest

from baxter_poker.geometry.clearance import in_reach
from baxter_poker.robot.control.response import Dynamics
from baxter_poker.robot.planning.planner import Destination, Planner
from baxter_poker.robot.planning.postures import Postures, cup_down
from baxter_poker.sim.robot.model import baxter_links, to_urdf

ARMS_ERROR = 0.005
QUICK_JOINTS = Dynamics(np.full(7, 0.05), np.zeros(7))  # which cut the corners most


@pytest.fixture(scope="module")
def postures(table):
    return Postures(to_urdf(baxter_links(table.arms)), table)


def carried(postures, source, target):
    """The tip's way from one pile's top to another's."""
    table, arm = postures.table, postures.arms["right"]
    spots = (table.named_spots()[name] for name, _ in (source, target))
    heights = (table.surface.z + count * table.chips.thickness for _, count in (source, target))
    start, end = (cup_down(spot.x, spot.y, z) for spot, z in zip(spots, heights))
    angles = {**postures.rest, "right": arm.solve(start, postures.above("right", start, ""))}
    to = Destination(postures.above("right", end, ""), end, glides=True)
    plan = Planner(postures, lambda _: QUICK_JOINTS, "right".__eq__).plan(angles, {"right": to})
    return arm.tip(plan.schedule.angles["right"])[:, :3, 3]


def test_a_carried_chip_clears_every_pile_however_tall(postures, table):
    chips, floor = table.chips, table.surface.z
    piles = {name: spot for name, spot in table.named_spots().items() if spot.holds_chips}
    tops = [("stack.white", 2), ("stack.red", 16), ("baxter_bet", 1), ("bank.red", 8)]
    for ends in permutations([*tops, ("pot.blue", 1)], 2):
        tips = carried(postures, *ends)
        for name, pile in piles.items():
            gaps = np.hypot(tips[:, 0] - pile.x, tips[:, 1] - pile.y)
            count = dict(ends).get(name, chips.tallest_stack + 1)  # with the chip on the cup
            over = (gaps < chips.diameter + ARMS_ERROR) & (gaps > 0.008 * (name in dict(ends)))
            assert (tips[over, 2] > floor + count * chips.thickness + ARMS_ERROR).all(), ends


def test_it_stays_low_where_no_pile_is_in_its_way(postures):
    tips = carried(postures, ("stack.red", 3), ("baxter_bet", 1))
    assert tips[:, 2].max() < postures.travel_z - 0.03


def test_the_board_is_read_from_out_of_the_persons_reach(postures, table):
    assert not in_reach(postures.arms["right"], postures.lookout, table)

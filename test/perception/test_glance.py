import math
from random import Random

import numpy as np
import pytest

from baxter_poker.geometry.poses import pose
from baxter_poker.holdem.cards import parse_card
from baxter_poker.play.lockstep import Lockstep
from baxter_poker.robot.planning.postures import Postures
from baxter_poker.sim.world.protocol import ARM_JOINTS
from baxter_poker.sim.world.room import Light
from baxter_poker.sim.world.scene import out_of_sight
from baxter_poker.wiring.settings import Settings


class Table:
    def __init__(self, simulation, table):
        self.world, self.table, self.pieces = simulation.world, table, simulation.scene.pieces
        for side, angles in Postures(simulation.baxter.description(), table).rest.items():
            simulation.baxter.servos.angles[ARM_JOINTS[side]] = angles
        self.glance = Lockstep(simulation, table).perception().glance

    def card(self, name, spot, face_up, aside=0.0):
        at = self.table.named_spots()[spot]
        place = (at.x, at.y + aside, self.table.surface.z + 0.0002 + 0.02 * aside)
        self.world.place(parse_card(name), pose(place, (math.pi * (not face_up), 0, 0.1)))

    def chips(self, *chips):
        spare = {p.look: n for n, p in enumerate(self.pieces) if p.value}
        for last in spare.values():
            for n in range(6):
                self.world.place(last - n, out_of_sight(last - n))
        (x, y), z = self.table.spots.person_bet, self.table.surface.z
        for n, (colour, dx, dy, level) in enumerate(chips):
            place = (x + dx, y + dy, z + (level + 0.5) * self.table.chips.thickness)
            self.world.place(spare[colour] - n, pose(place, (0, 0, n)))


@pytest.fixture(params=[6, 9])
def laid(request, simulate, table):
    """Before an uncalibrated robot, whose cameras are up to 39 pixels out."""
    return Table(simulate(Settings(seed=request.param), robot="drawn", tip_error=0.005), table)


def test_cards_are_found_with_the_side_that_is_up_and_a_stuck_pair_stands_out(laid):
    laid.card("Kd", "person_showdown.0", face_up=True)
    laid.card("2c", "person_showdown.1", face_up=False)
    laid.card("5h", "baxter_cards.0", face_up=False)
    laid.card("6h", "baxter_cards.0", face_up=False, aside=-0.008)
    glance = laid.glance("left")
    assert {*glance.covered} == {"deck", "person_showdown.0", "person_showdown.1", "baxter_cards.0"}
    assert (glance.faces, glance.doubled) == (("person_showdown.0",), ("baxter_cards.0",))


def test_a_card_at_the_tables_edge_is_no_stuck_pair(laid, table):
    x, y = table.surface.x[0] + table.cards.length / 2, table.spots.baxter_cards[0][1]
    laid.world.place(0, pose((x, y, table.surface.z + 0.0002), (math.pi, 0, 0)))
    glance = laid.glance("left")
    assert ("baxter_cards.0" in glance.covered, glance.doubled) == (True, ())


def test_a_card_that_a_chip_touches_is_no_stuck_pair(laid, table):
    laid.card("5h", "baxter_cards.0", face_up=False)
    x, y = np.subtract(table.spots.baxter_cards[0], table.spots.person_bet)
    laid.chips(("red", x + 0.06, y, 1))
    glance = laid.glance("left")
    assert ("baxter_cards.0" in glance.covered, glance.doubled) == (True, ())


def test_loose_chips_are_counted_and_placed_in_any_light_even_when_they_touch(laid):
    rng = Random(0)
    for count in (0, 1, 2, 3, 4, 5, 6, 6):
        level, warmth = rng.uniform(0.6, 1.3), rng.uniform(-0.12, 0.12)
        colour = (0.6 * level * (1 + warmth), 0.6 * level, 0.6 * level * (1 - warmth))
        laid.world.relight(Light(colour=colour, ambient=0.45 * level))
        grid = [(0.0196 * row, 0.0392 * column) for row in (-1, 1) for column in (-1, 0, 1)]
        chips = [(rng.choice(["white", "red", "blue"]), *at, 0) for at in rng.sample(grid, count)]
        laid.chips(*chips)
        glance = laid.glance("right")
        assert (len(glance.chips), glance.unclear) == (count, False)
        for colour, *place, _ in chips:
            gaps = [np.hypot(c.offset.x - place[0], c.offset.y - place[1]) for c in glance.chips]
            assert min(gaps) < 0.012
            assert glance.chips[np.argmin(gaps)].colour == colour


def test_chips_that_overlap_are_not_counted(laid):
    laid.chips(("red", 0, 0, 0), ("red", 0.01, 0.012, 1))
    assert laid.glance("right").unclear

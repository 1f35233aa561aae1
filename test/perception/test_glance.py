import math
from functools import partial
from random import Random

import cv2
import numpy as np
import pytest
from msgspec.structs import replace

from baxter_poker.geometry.poses import pose
from baxter_poker.holdem.cards import parse_card
from baxter_poker.interfaces.goals import Vector
from baxter_poker.interfaces.observations import LooseChip
from baxter_poker.perception.chip_sieve import ChipSieve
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
        self.perception = Lockstep(simulation, table).perception()
        self.glance, self.simulation = self.perception.glance, simulation

    def teach(self, **names):
        row = [(colour, 0, 0.046 * (n - 1), 0) for n, colour in enumerate(("white", "red", "blue"))]
        assert self.perception.learn_table()
        self.chips(*row)
        return [
            self.perception.learn_chip(LooseChip(names.get(colour, colour), Vector(x, y, 0)))
            for colour, x, y, _ in row
        ]

    def tint(self, gains):
        for camera in self.simulation.cameras.values():
            camera.capture = partial(
                lambda capture, *size: cv2.transform(capture(*size), np.diag(gains)), camera.capture
            )

    def counted(self):
        glance = self.glance("right")
        return None if glance.unclear else sorted(chip.colour for chip in glance.chips)

    def overlays(self, table, frames):
        baxter, camera = self.simulation.baxter, self.simulation.cameras["right"]
        self.glance("right")
        sieve = ChipSieve(baxter.description(), table)
        view = camera.intrinsics, baxter.joints("right")
        return [{*sieve.read(camera.capture(), "right", *view).chip_counts} for _ in range(frames)]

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


def test_a_low_stack_is_counted_from_the_top_down_and_a_tall_one_is_not(laid):
    laid.chips(("white", 0, 0.03, 0), *(("red", 0, -0.03, level) for level in range(2)))
    glance = laid.glance("right")
    reds = [chip.offset.z for chip in glance.chips if chip.colour == "red"]
    assert (len(glance.chips), reds, glance.unclear) == (3, [0.0033, 0], False)
    laid.chips(*(("red", 0, 0.03, level) for level in range(6)))
    assert laid.counted() is None


def test_chips_go_by_what_was_shown_and_not_by_their_names(laid):
    assert laid.teach(red="blue", blue="house") == [True] * 3
    laid.chips(("red", 0.02, 0.03, 0), ("blue", -0.02, -0.03, 0))
    assert laid.counted() == ["blue", "house"]
    assert not laid.perception.learn_chip(LooseChip("pink", Vector(0.02, 0.03, 0)))


def test_the_overlay_takes_no_mark_for_a_chip(laid, table):
    laid.chips(("red", 0, 0.05, 0))
    for colours in laid.overlays(table, frames=6):
        assert "red" in colours
        assert colours <= {"white", "red", "blue"}


def test_the_overlay_shows_chips_whose_names_are_no_colours(laid, table):
    stacks = tuple(replace(stack, colour=f"house {stack.value}") for stack in table.chips.stacks)
    [colours] = laid.overlays(replace(table, chips=replace(table.chips, stacks=stacks)), frames=1)
    assert "red" in colours


@pytest.mark.slow
@pytest.mark.parametrize(
    "seed", [1, 2, 7, 26], ids=["wood", "white cloth", "blue cloth", "chips with no trim"]
)
def test_a_drawn_room_is_read_though_its_light_changes_after_the_lesson(simulate, table, seed):
    laid = Table(simulate(Settings(seed=seed), robot="drawn", room="drawn"), table)
    assert laid.teach() == [True] * 3
    laid.tint((0.5, 0.6, 0.75))
    laid.card("2d", "person_showdown.0", face_up=True)
    laid.card("Kc", "person_showdown.1", face_up=False)
    laid.chips(("blue", 0.02, 0.03, 0), ("white", -0.02, -0.03, 0), ("red", 0.025, -0.04, 0))
    cards = laid.glance("left")
    assert {*cards.covered} == {"deck", "person_bet", "person_showdown.0", "person_showdown.1"}
    assert cards.faces == ("person_showdown.0",)
    assert laid.counted() == ["blue", "red", "white"]


@pytest.mark.slow
def test_a_stuck_pair_at_the_edge_of_a_learned_table_stands_out_whichever_way_it_slips(
    simulate, table
):
    laid = Table(simulate(tip_error=0.005), table)
    assert laid.perception.learn_table()
    (x, y), z = table.spots.baxter_cards[0], table.surface.z
    laid.world.place(0, pose((x, y, z + 0.0005), (math.pi, 0, 0)))
    assert laid.glance("left").doubled == ()
    for slip in 0.009 * np.exp(1j * np.arange(7)):
        laid.world.place(1, pose((x + slip.real, y + slip.imag, z + 0.0002), (math.pi, 0, 0)))
        assert laid.glance("left").doubled == ("baxter_cards.0",), slip


@pytest.mark.slow
def test_backs_of_nearly_the_cloths_colour_are_seen(simulate, table):
    laid = Table(simulate(Settings(seed=65), robot="drawn", room="drawn"), table)
    assert laid.perception.learn_table()
    laid.card("2d", "baxter_cards.0", face_up=False)
    laid.card("Kc", "baxter_cards.1", face_up=False)
    for _ in range(3):
        assert {*laid.glance("left").covered} == {"deck", "baxter_cards.0", "baxter_cards.1"}

import math
from contextlib import closing
from itertools import combinations
from random import Random

import numpy as np
import pytest

from baxter_poker.errors import InputError
from baxter_poker.geometry.poses import pose
from baxter_poker.sim.robot.baxter import FIRST_ANGLES
from baxter_poker.sim.robot.camera import SimulatedCamera
from baxter_poker.sim.settings import SimSettings
from baxter_poker.sim.simulation import open_world
from baxter_poker.sim.world.designs import ChipDesign, chip_colours
from baxter_poker.sim.world.gazebo.server import find_gazebo
from baxter_poker.sim.world.photography import Photography, grid_pixels
from baxter_poker.sim.world.room import PLAIN, TOPS, Ambience, Shadow, Top, draw_room
from baxter_poker.sim.world.scene import GLANCE, build_scene, out_of_sight
from baxter_poker.sim.world.wood import wood_picture
from baxter_poker.wiring.settings import Settings

EVEN = Ambience(1, 1, 1, 1, 0, (), 0, (0.8, 0, 2), 0, 0.1, 0, 400, 0)
MIDDLE = np.s_[90:110, 150:170]


class Overhead:
    """A world in which every link is a metre above the table, looking down."""

    def __init__(self, table):
        self.eye, self.hand = pose((0.8, 0, table.surface.z + 1), (math.pi, 0, 0)), out_of_sight(0)

    def link_poses(self, links):
        return np.array([self.eye, *[out_of_sight(0)] * (len(links) - 1)])

    def hand_pose(self):
        return self.hand


@pytest.fixture
def develop(table):
    def developed(colour=(70, 70, 70), seconds=0, **ambience):
        rays = np.insert(grid_pixels(320, 200) - (159.5, 99.5), 2, 200, axis=1)
        photography = Photography(developed.world, scene, EVEN._replace(**ambience), "left", rays)
        return photography.develop(np.full((200, 320, 3), colour, np.uint8), seconds).astype(float)

    scene, developed.world = build_scene(table), Overhead(table)
    return developed


def test_rooms_span_the_ranges_of_real_ones_and_include_the_hard_cases(table):
    rooms = [draw_room(Random(seed), table) for seed in range(200)]
    assert rooms[7] == draw_room(Random(7), table)
    assert {room.top.kind for room in rooms} == set(TOPS)
    lights = np.array([room.ambience[:4] for room in rooms])
    assert lights.min(axis=0) == pytest.approx([1 / 3, 0.7, 0.7, 0.5], abs=0.02)
    assert lights.max(axis=0) == pytest.approx([2, 1.3, 1.3, 0.9], abs=0.1)
    names = [stack.colour for stack in table.chips.stacks]
    for room in (room for room in rooms if room.top.kind == "like a chip"):
        assert room.top.colour in chip_colours(names, room.chips).values()


@pytest.mark.slow
def test_the_room_is_plain_unless_it_is_drawn_and_no_other_is_known(simulate):
    assert simulate().scene.room == PLAIN
    assert simulate(Settings(seed=3), room="drawn").scene.room.ambience
    with pytest.raises(InputError, match="drawn"):
        SimSettings(room="cellar")


def test_chips_of_any_names_look_as_they_are_called_and_unlike_each_other():
    names = ["white", "Purple", "light blue", "grey", "house", "£500/big", "黄"]
    colours = chip_colours(names, ChipDesign())
    assert np.argsort(colours["Purple"]).tolist() == [1, 0, 2]
    assert np.argsort(colours["light blue"]).tolist() == [0, 1, 2]
    assert min(math.dist(*pair) for pair in combinations(colours.values(), 2)) > 0.2


@pytest.mark.parametrize(("grey", "level", "mean"), [(200, 2, 70), (50, 1, 70), (30, 1 / 3, 20)])
def test_the_exposure_holds_the_mean_until_its_gain_runs_out(develop, grey, level, mean):
    assert develop((grey,) * 3, level=level).mean() == pytest.approx(mean, abs=2)


def test_colours_are_faded_and_then_tinted(develop):
    blue, green, red = develop(red=1.3, blue=0.7)[100, 160]
    assert (red / green, blue / green) == pytest.approx((1.3, 0.7), abs=0.03)
    vivid, faded = (np.ptp(develop((20, 90, 20), saturation=s)[100, 160]) for s in (1, 0.5))
    assert faded / vivid == pytest.approx(0.5, abs=0.03)


def test_the_sides_have_half_the_light_and_the_corners_none(develop):
    picture = develop(vignetting=0.5)[..., 1]
    assert picture[100, 0] / picture[100, 160] == pytest.approx(0.5, abs=0.03)
    assert picture[0, 0] == 0


def test_a_shadow_stays_on_the_table_and_glare_goes_where_the_lamp_is_mirrored(develop):
    for x, shadow, glare in ((0.8, 160, 160), (1.2, 80, 135)):
        develop.world.eye[0, 3] = x
        assert develop(shadows=(Shadow(0.8, 0, 0, 0.03, 0.4),))[
            100, :, 1
        ].argmin() == pytest.approx(shadow, abs=4)
        assert develop(glare=0.3)[100, :, 1].argmax() == pytest.approx(glare, abs=4)


def test_the_persons_hand_casts_a_shadow(develop, table):
    bare = develop(cast=0.4)[MIDDLE].mean()
    develop.world.hand = pose((0.6, 0, table.surface.z))
    assert develop(cast=0.4)[MIDDLE].mean() < 0.85 * bare


def test_the_light_drifts_but_slowly(develop):
    start, soon, later = (develop((30,) * 3, t, level=0.5, drift=0.3).mean() for t in (0, 1, 100))
    assert soon == pytest.approx(start, abs=1)
    assert later < 0.8 * start


def test_the_grain_runs_either_way_and_the_spots_are_outlined(table):
    tops = [Top("wood", (0.7, 0.45, 0.2), grain=seed) for seed in range(5)]
    reds = [wood_picture(top, table)[..., 0].astype(int) for top in tops]
    assert {np.diff(red, axis=0).std() > np.diff(red, axis=1).std() for red in reds} == {
        True,
        False,
    }
    assert all(0.002 < (red < 120).mean() < 0.02 for red in reds)


@pytest.mark.parametrize("engine", ["mujoco", pytest.param("gazebo", marks=pytest.mark.slow)])
def test_both_engines_show_wood_with_its_grain(table, engine):
    if engine == "gazebo":
        try:
            find_gazebo()
        except InputError as missing:
            pytest.skip(str(missing))
    scene = build_scene(
        table, room=PLAIN._replace(top=Top("wood", (0.7, 0.45, 0.2)), ambience=EVEN)
    )
    with closing(open_world(SimSettings(engine), scene)) as world:
        camera = SimulatedCamera(world, scene, "left", np.random.default_rng(0))
        world.step(FIRST_ANGLES, 0.01)
        blue, green, red = camera.capture(GLANCE)[MIDDLE].mean(axis=(0, 1))
        assert red > 1.3 * green > 2 * blue
        assert world.render("left_small")[MIDDLE][..., 2].std() > 2

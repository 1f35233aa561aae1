"""What every `World` must do."""

import math
from contextlib import closing
from dataclasses import replace

import cv2
import numpy as np
import pytest

from baxter_poker.errors import InputError
from baxter_poker.geometry.kinematics import Arm
from baxter_poker.geometry.poses import inverse, pointing, pose
from baxter_poker.holdem.cards import DECK
from baxter_poker.sim.robot.baxter import FIRST_ANGLES, HEAD, LCD_SHAPE
from baxter_poker.sim.robot.model import to_urdf
from baxter_poker.sim.settings import WORLDS, SimSettings
from baxter_poker.sim.simulation import TICK, open_world
from baxter_poker.sim.world.gazebo.server import find_gazebo
from baxter_poker.sim.world.protocol import ARM_JOINTS
from baxter_poker.sim.world.scene import OUT_OF_SIGHT_Z, Camera, build_scene, out_of_sight
from baxter_poker.table.loading import load_table

TABLE = load_table()
FELT = TABLE.surface.z
CARD, CHIP = TABLE.cards.thickness, TABLE.chips.thickness
SPOT = (0.7, 0.5)
FIRST_CHIP = len(DECK)
ACE = len(DECK) - 1

_WHOLE = build_scene(TABLE)
CAMERAS = {
    "above": Camera("base", pointing((*SPOT, FELT + 0.2), (0, 0, -1)), 320, 200, 300.0),
    "face": Camera("base", pointing((0.8, 0, 0.68), (-1, 0, 0)), 320, 200, 400.0),
    "left": _WHOLE.cameras["left"]._replace(width=320, height=200, focal_length=96.0),
}
SCENE = replace(_WHOLE, cameras=CAMERAS)
ARM = Arm(to_urdf(SCENE.links), "left", TABLE.arms.left.length)


@pytest.fixture(
    scope="module",
    params=[pytest.param(n, marks=[pytest.mark.slow] * (n == "gazebo")) for n in WORLDS],
)
def running_world(request):
    if request.param == "gazebo":
        try:
            find_gazebo()
        except InputError as missing:
            pytest.skip(str(missing))
    with closing(open_world(SimSettings(request.param), SCENE)) as world:
        assert np.allclose(world.joint_angles(), FIRST_ANGLES)
        assert (world.piece_poses()[:, 2, 3] <= OUT_OF_SIGHT_Z).all()
        yield world


@pytest.fixture
def world(running_world):
    yield running_world
    for piece in np.flatnonzero(running_world.piece_poses()[:, 2, 3] > OUT_OF_SIGHT_Z):
        running_world.place(int(piece), out_of_sight(piece))
    running_world.move_hand(out_of_sight(-9))
    move(running_world, FIRST_ANGLES)


def wait(world, seconds, targets=FIRST_ANGLES):
    for _ in range(round(seconds / TICK)):
        world.step(targets, TICK)


def move(world, targets, seconds=0.5):
    for angles in np.linspace(world.joint_angles(), targets, round(seconds / TICK)):
        world.step(angles, TICK)
    wait(world, 0.2, targets)


def cup(world):
    return ARM.tip(world.joint_angles()[ARM_JOINTS["left"]])


def lying(height=CARD / 2, face_up=True):
    return pose((*SPOT, FELT + height), (0 if face_up else math.pi, 0, 0))


def paper(picture):
    return picture.min(axis=2) > 130


def outline(mask):
    """Left, top, right and bottom."""
    x, y, width, height = cv2.boundingRect(mask.astype(np.uint8))
    return [x, y, x + width, y + height]


def expected_outline(camera, camera_pose, card_pose):
    half = np.array([TABLE.cards.length, TABLE.cards.width]) / 2
    corners = np.array([(*(half * (i, j)), 0, 1) for i in (-1, 1) for j in (-1, 1)])
    seen = corners @ (inverse(camera_pose) @ card_pose).T
    pixels = seen[:, :2] / seen[:, 2:3] * camera.focal_length
    pixels += (camera.width / 2, camera.height / 2)
    return [*pixels.min(axis=0), *pixels.max(axis=0)]


def test_each_joint_goes_to_its_own_target(world):
    targets = FIRST_ANGLES + np.linspace(-0.1, 0.2, len(FIRST_ANGLES))
    move(world, targets)
    assert world.joint_angles() == pytest.approx(targets, abs=1e-4)


def test_a_joint_takes_time_to_move_and_stops_at_its_limit(world):
    targets = FIRST_ANGLES.copy()
    targets[HEAD] = 1.5
    targets[0] += 0.5
    world.step(targets, TICK)
    assert 0 < world.joint_angles()[0] - FIRST_ANGLES[0] < 0.4
    move(world, targets)
    assert world.joint_angles()[HEAD] == pytest.approx(1.3963, abs=0.03)


def test_the_table_stops_an_arm(world):
    targets = FIRST_ANGLES.copy()
    for height in (0.05, -0.06):
        goal = pose((*SPOT, FELT + height), (math.pi, 0, math.pi))
        targets[ARM_JOINTS["left"]] = ARM.solve(goal, targets[ARM_JOINTS["left"]])
        move(world, targets, seconds=1)
    assert FELT - 0.04 < cup(world)[2, 3] < FELT


def test_a_piece_stays_where_it_is_put_even_in_the_air(world):
    place = pose((*SPOT, FELT + 0.1), (0.3, 0.2, 0.1))
    world.place(ACE, place)
    move(world, FIRST_ANGLES + 0.01)
    assert world.piece_poses()[ACE] == pytest.approx(place)


def test_a_held_piece_goes_with_the_cup_until_it_is_placed(world):
    on_cup = pose((0.01, 0, CARD / 2), (0, 0, 0.5))
    world.hold(ACE, "left", on_cup)
    wait(world, TICK)
    assert world.piece_poses()[ACE] == pytest.approx(cup(world) @ on_cup, abs=1e-4)
    move(world, FIRST_ANGLES - 0.1)
    assert world.piece_poses()[ACE] == pytest.approx(cup(world) @ on_cup, abs=1e-4)
    world.place(ACE, lying())
    move(world, FIRST_ANGLES)
    assert world.piece_poses()[ACE] == pytest.approx(lying())


@pytest.mark.parametrize(("piece", "thickness"), [(ACE, CARD), (FIRST_CHIP, CHIP)])
def test_a_dropped_piece_falls_by_gravity_and_lands_flat(world, piece, thickness):
    world.drop(piece, lying(0.02))
    wait(world, 0.05)
    fallen = 9.81 * 0.05**2 / 2
    assert world.piece_poses()[piece][2, 3] == pytest.approx(FELT + 0.02 - fallen, abs=5e-4)
    wait(world, 2)
    assert world.piece_poses()[piece][:3, :3] == pytest.approx(np.eye(3), abs=0.02)
    assert world.piece_poses()[piece][2, 3] == pytest.approx(FELT + thickness / 2, abs=5e-5)


@pytest.mark.parametrize(("first", "thickness"), [(0, CARD), (FIRST_CHIP, CHIP)])
def test_pieces_that_are_let_go_just_above_each_other_pile_up(world, first, thickness):
    heights = (np.arange(3) + 0.5) * thickness
    for piece, height in enumerate(heights, first):
        world.drop(piece, lying(height + 0.001))
        wait(world, 0.6)
    assert world.piece_poses()[first : first + 3, 2, 3] == pytest.approx(FELT + heights, abs=5e-5)


def test_a_falling_piece_is_seen_and_can_be_caught(world):
    world.drop(ACE, lying(0.05))
    wait(world, 0.03)
    assert paper(world.render("above")).any()
    world.place(ACE, out_of_sight(ACE))
    wait(world, 0.2)
    assert world.piece_poses()[ACE] == pytest.approx(out_of_sight(ACE))
    assert not paper(world.render("above")).any()


def test_every_frame_shows_the_present_through_the_scenes_lens(world):
    camera = CAMERAS["above"]
    for shift in np.linspace(-0.02, 0.02, 8):
        place = pose((shift, shift / 2, 0)) @ lying()
        world.render("face")
        world.place(ACE, place)
        picture = world.render("above")
        assert picture.shape == (camera.height, camera.width, 3)
        expected = expected_outline(camera, camera.pose, place)
        assert outline(paper(picture)) == pytest.approx(expected, abs=1.5)


def test_a_held_card_is_seen_on_the_cup_whether_named_by_card_or_by_number(world):
    world.place(DECK[9], lying())
    assert paper(world.render("above")).any()
    empty = paper(world.render("left")).mean()
    world.hold(9, "left", pose((0, 0, CARD / 2)))
    wait(world, TICK)
    assert not paper(world.render("above")).any()
    assert paper(world.render("left")).mean() > empty + 0.01


def test_a_hand_camera_goes_with_its_arm(world):
    before = world.render("left")
    move(world, FIRST_ANGLES - 0.1)
    angles = world.joint_angles()
    assert np.abs(world.render("left").astype(int) - before).mean() > 3
    assert world.joint_angles() == pytest.approx(angles)


@pytest.mark.parametrize("card", [7, 26])
@pytest.mark.parametrize("face_up", [True, False])
def test_a_card_shows_its_own_picture_unmirrored(world, card, face_up):
    world.place(card, lying(face_up=face_up))
    camera = CAMERAS["above"]
    left, top, right, bottom = np.rint(expected_outline(camera, camera.pose, lying())).astype(int)
    seen = world.render("above")[top:bottom, left:right, ::-1]
    seen = np.rot90(seen) if seen.shape[1] > seen.shape[0] else seen

    def likeness(drawn):
        small = cv2.resize(drawn, seen.shape[1::-1], interpolation=cv2.INTER_AREA)
        return np.corrcoef(small.ravel(), seen.ravel())[0, 1]

    face, back = np.hsplit(SCENE.pictures()[repr(DECK[card])], 2)
    shown, hidden = (face, back) if face_up else (back, face)
    assert max(likeness(shown), likeness(shown[::-1, ::-1])) > 0.8 > likeness(hidden)


def test_the_lcd_shows_each_new_picture_upright_and_turns_with_the_head(world):
    for channel in (0, 1, 0):
        lcd = np.zeros(LCD_SHAPE, np.uint8)
        lcd[:300, :512, channel] = 255
        lcd[300:, 512:, 1 - channel] = 255
        world.show(lcd)
        world.render("above")
        picture = world.render("face")
        first, second = (outline(picture[..., c] > 220) for c in (channel, 1 - channel))
        assert first[2:] == pytest.approx(second[:2], abs=4)
        assert first[2] - first[0] > 50
    world.show(np.full(LCD_SHAPE, 100, np.uint8))
    assert world.render("face")[first[1] + 9, first[0] + 9] == pytest.approx([100] * 3, abs=10)
    world.show(lcd)
    move(world, FIRST_ANGLES + 0.5 * (np.arange(len(FIRST_ANGLES)) == HEAD))
    assert outline(world.render("face")[..., 0] > 220)[0] > first[0] + 20


def test_the_persons_hand_is_seen_where_it_is_moved(world):
    def skin():
        blue, _, red = world.render("above").astype(int).transpose(2, 0, 1)
        return (red > blue + 40).mean()

    assert skin() == 0
    world.move_hand(pose((SPOT[0] - 0.05, SPOT[1], FELT)))
    assert skin() > 0.05

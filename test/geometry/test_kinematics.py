import numpy as np
import pytest

from baxter_poker.errors import InputError
from baxter_poker.geometry.clearance import RADII, sphere_centres
from baxter_poker.geometry.kinematics import Arm, Match, untucked
from baxter_poker.geometry.poses import from_quaternion, pose, quaternion
from baxter_poker.sim.robot.model import baxter_links, to_urdf
from baxter_poker.table.layout import SIDES

STL_TRIANGLE = np.dtype([("normal", "3f4"), ("corners", "(3,3)f4"), ("spare", "u2")])


@pytest.fixture(scope="module")
def urdf(table):
    return to_urdf(baxter_links(table.arms))


def postures(arm, count, margin=0.0):
    return np.random.default_rng(0).uniform(arm.lower + margin, arm.upper - margin, (count, 7))


@pytest.mark.parametrize(
    ("angles", "hand"),
    [
        ([0] * 7, (0.7975, 0.9925, 0.3210)),
        ([0, -0.55, 0, 0.75, 0, 1.26, 0], (0.6339, 0.8289, 0.2194)),
        (untucked("left"), (0.5712, 0.1808, 0.2712)),
    ],
)
def test_the_hand_is_at_the_published_positions(urdf, angles, hand):
    assert Arm(urdf, "left", 0).tip(np.array(angles))[:3, 3] == pytest.approx(hand, abs=1e-4)


@pytest.mark.parametrize("side", SIDES)
def test_the_model_moves_as_the_official_one_does(urdf, side, reference_data):
    official_urdf = (reference_data / "baxter/baxter_description/urdf/baxter.urdf").read_text()
    ours, official = Arm(urdf, side, 0.08), Arm(official_urdf, side, 0.08)
    angles = postures(ours, 200)
    assert ours.frames(angles) == pytest.approx(official.frames(angles), abs=1e-6)
    assert ours.camera(angles) == pytest.approx(official.camera(angles), abs=1e-6)
    for limit in ("lower", "upper", "top_speed"):
        assert getattr(ours, limit) == pytest.approx(getattr(official, limit), abs=1e-4)


def test_the_spheres_hold_the_official_meshes(urdf, table, reference_data):
    links = baxter_links(table.arms, reference_data / "baxter/baxter_description/meshes")
    moving = [link for link in links if link.limits and link.name.startswith("left")]
    arm = Arm(urdf, "left", 0.08)
    for joint, link in list(enumerate(moving))[1:]:
        triangles = np.frombuffer(link.shapes[0].file.read_bytes()[84:], STL_TRIANGLE)
        corners = triangles["corners"][::13, 0]
        for frames in arm.frames(postures(arm, 8)):
            points = corners @ frames[joint, :3, :3].T + frames[joint, :3, 3]
            outside = np.linalg.norm(points[:, None] - sphere_centres(frames), axis=-1) - RADII
            assert outside.min(axis=1).max() < 0.002, link.name


@pytest.mark.parametrize(("match", "columns"), [(Match.POSE, 0), (Match.DIRECTION, 2)])
def test_solving_undoes_forward_kinematics(urdf, match, columns):
    arm = Arm(urdf, "right", 0.08)
    for angles in postures(arm, 40, margin=0.45):
        solved = arm.solve(arm.tip(angles), angles + 0.2, match)
        assert arm.tip(solved)[:, columns:] == pytest.approx(arm.tip(angles)[:, columns:], abs=1e-3)
        assert np.all((arm.lower < solved) & (solved < arm.upper))


def test_a_place_out_of_reach_has_no_solution(urdf):
    assert Arm(urdf, "left", 0.08).solve(pose((2, 0, 0)), untucked("left")) is None


@pytest.mark.parametrize("description", ["", "<robot/>"])
def test_another_robot_is_refused(description):
    with pytest.raises(InputError, match="description"):
        Arm(description, "left", 0.08)


def test_quaternions_keep_an_orientation():
    for rpy in [(0, 0, 0), (0, np.pi, 0), *np.random.default_rng(0).uniform(-3, 3, (30, 3))]:
        turned = pose((1, 2, 3), rpy)
        assert from_quaternion((1, 2, 3), quaternion(turned)) == pytest.approx(turned, abs=1e-6)

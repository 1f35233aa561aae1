import numpy as np
import pytest

from baxter_poker.geometry.poses import pose
from baxter_poker.robot.planning.postures import cup_down
from baxter_poker.sim.robot.camera import HAND_INTRINSICS
from baxter_poker.sim.robot.model import find_official_meshes
from baxter_poker.sim.world.scene import PERSON_CAMERA

SPOT = (0.5, 0.25)


def drive(simulation, angles, seconds):
    for _ in range(round(seconds / 0.01)):
        if angles is not None:
            simulation.baxter.command("left", angles)
        simulation.step()
    return simulation.baxter.joints("left").copy()


def reach(simulation, x, y, z):
    baxter = simulation.baxter
    baxter.set_speed_ratio("left", 1)
    drive(simulation, baxter.arms["left"].solve(cup_down(x, y, z), baxter.joints("left")), 3.5)


def test_a_joint_trails_its_command(simulate):
    simulation = simulate()
    start = simulation.baxter.joints("left").copy()
    moved = drive(simulation, start + 0.1, 0.4) - start
    assert moved == pytest.approx(0.1 * (1 - 1 / np.e), abs=0.003)


def test_speed_ratio_and_limits_hold(simulate):
    simulation = simulate()
    arm, start = simulation.baxter.arms["left"], simulation.baxter.joints("left").copy()
    assert drive(simulation, start + 9, 0.3) - start == pytest.approx(
        0.09 * arm.top_speed, rel=0.08
    )
    assert drive(simulation, start + 9 * np.eye(7)[6], 8)[6] == pytest.approx(
        arm.upper[6], abs=0.01
    )


def test_an_arm_holds_once_commands_stop(simulate):
    simulation = simulate()
    start = simulation.baxter.joints("left").copy()
    drive(simulation, start + 0.5, 0.01)
    held = drive(simulation, None, 0.5)
    assert 0.05 < (held - start)[0] < 0.1
    assert drive(simulation, None, 1) == pytest.approx(held, abs=1e-3)


def test_a_stopped_robot_moves_only_after_a_reset_and_an_enable(simulate):
    simulation = simulate()
    baxter, start = simulation.baxter, simulation.baxter.joints("left").copy()
    for step in (baxter.stop, lambda: baxter.enable(True), baxter.reset):
        step()
        assert drive(simulation, start + 0.2, 0.2) == pytest.approx(start, abs=1e-4)
    baxter.enable(True)
    assert (drive(simulation, start + 0.2, 0.2) - start).min() > 0.05


def test_the_cup_is_a_few_millimetres_from_where_the_robot_believes(simulate):
    baxter = simulate().baxter
    believed, true = (
        baxter.arms["left"].tip(a("left")) for a in (baxter.joints, baxter.true_joints)
    )
    assert 0.0005 < np.linalg.norm((believed - true)[:3, 3]) < 0.005


@pytest.mark.parametrize(
    ("aside", "above", "held"), [(0, -0.002, True), (0, 0.003, False), (0.016, -0.002, False)]
)
def test_suction_holds_only_what_the_whole_lip_touches(simulate, table, aside, above, held):
    simulation = simulate(tip_error=0)
    top = table.surface.z + table.chips.thickness
    chip = len(simulation.scene.pieces) - 1
    simulation.world.place(chip, pose((*SPOT, top - table.chips.thickness / 2)))
    for height in (0.05, above):
        reach(simulation, SPOT[0] + aside, SPOT[1], top + height)
    simulation.baxter.grip("left")
    drive(simulation, None, 0.3)
    reach(simulation, SPOT[0] + aside, SPOT[1], top + 0.05)
    assert simulation.baxter.holding("left") == held
    assert (simulation.world.piece_poses()[chip][2, 3] > top + 0.04) == held
    simulation.baxter.release("left")
    drive(simulation, None, 1)
    assert table.surface.z < simulation.world.piece_poses()[chip][2, 3] < top


def test_the_table_stops_an_arm(simulate, table):
    simulation = simulate()
    for height in (0.05, -0.05):
        reach(simulation, *SPOT, table.surface.z + height)
    tip = simulation.baxter.arms["left"].tip(simulation.baxter.true_joints("left"))
    assert tip[2, 3] > table.surface.z - 0.03


def test_frames_are_noisy_and_match_the_published_calibration(simulate):
    simulation = simulate(tip_error=0)
    camera = simulation.baxter.arms["left"].camera(simulation.baxter.true_joints("left"))
    white_chip, aside = 52 + 70, np.array([[0.3, 0.02, 0.3]])
    before, again = (simulation.cameras["left"].capture().astype(int) for _ in range(2))
    assert 2 < (again - before).std() < 6
    simulation.world.place(white_chip, camera @ pose(aside[0]))
    changed = np.abs(simulation.cameras["left"].capture() - before).max(axis=2) > 35
    ys, xs = np.nonzero(changed)
    centre = (xs.min() + xs.max()) / 2, (ys.min() + ys.max()) / 2
    assert centre == pytest.approx(HAND_INTRINSICS.project(aside)[0], abs=2)
    assert abs(centre[0] - (651.3 + 403.1)) > 3  # where a lens without distortion would put it


@pytest.mark.slow
def test_the_official_meshes_are_shown_if_they_are_installed(simulate, reference_data, monkeypatch):
    monkeypatch.setenv("ROS_PACKAGE_PATH", f"/nowhere:{reference_data / 'baxter'}")
    assert find_official_meshes() == reference_data / "baxter/baxter_description/meshes"
    simulation = simulate()
    assert (
        sum(shape.kind == "mesh" for link in simulation.scene.links for shape in link.shapes) == 18
    )
    blue, _, red = simulation.world.render(PERSON_CAMERA)[100:400].reshape(-1, 3).T.astype(int)
    assert (red > blue + 60).mean() > 0.02

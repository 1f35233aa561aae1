import math
from random import Random

import numpy as np
import pytest

from baxter_poker.errors import InputError
from baxter_poker.geometry.kinematics import Arm, Match, untucked
from baxter_poker.geometry.poses import pointing, pose
from baxter_poker.sim.robot.camera import true_intrinsics
from baxter_poker.sim.robot.encoders import COUNT, Encoders, recorded_jitter
from baxter_poker.sim.robot.misalignment import unsensed_errors
from baxter_poker.sim.robot.model import baxter_links, to_urdf
from baxter_poker.sim.robot.servos import TICK, Servos
from baxter_poker.sim.robot.traits import draw_traits
from baxter_poker.wiring.settings import Settings

ROBOTS = [draw_traits(Random(seed)) for seed in range(200)]
ARMS = [arm for robot in ROBOTS for arm in robot.arms.values()]
JOINTS = [joint for arm in ARMS for joint in arm.joints]


def run(simulation, seconds, angles=None):
    """The left arm's readings."""
    readings = []
    for _ in range(round(seconds / TICK)):
        if angles is not None:
            simulation.baxter.command("left", angles)
        simulation.step()
        readings.append(simulation.baxter.joints("left"))
    return np.array(readings)


def respond(joints, commands):
    servos = Servos([[joint._replace(sag=0)] for joint in joints], np.zeros(len(joints)))
    angles = []
    for command in commands:
        servos.commands[:] = command
        servos.step(np.full(len(joints), np.inf))
        angles.append(servos.angles.copy())
    return np.array(angles)


@pytest.mark.parametrize(
    ("values", "least", "most"),
    [
        ([joint.lag for joint in JOINTS], 0.05, 0.5),
        ([joint.delay for joint in JOINTS], 0, 0.04),
        ([joint.jitter for joint in JOINTS], 0.5, 2),
        ([joint.sag for joint in JOINTS], 0.004, 0.02),
        ([math.hypot(*arm.mount_shift) for arm in ARMS], None, 0.012),
        ([arm.unsensed for arm in ARMS], None, 0.005),
        ([arm.cup.sealed for arm in ARMS], 8, 45),
        ([arm.cup.unsealed for arm in ARMS], 0, 5),
        ([math.hypot(*arm.camera.shift) for arm in ARMS], None, 0.004),
        ([math.degrees(math.hypot(*arm.camera.turn)) for arm in ARMS], None, 2),
        ([arm.camera.zoom for arm in ARMS], 0.98, 1.02),
        ([math.hypot(*arm.camera.off_centre) for arm in ARMS], None, 8),
        ([robot.keeps_apart for robot in ROBOTS], 0.15, 0.25),
    ],
)
def test_robots_span_each_range_and_stay_within_it(values, least, most):
    slack = 0.03 * (most - (least or 0))
    assert most - slack < max(values) <= most
    assert least is None or least <= min(values) < least + slack


def test_half_the_joints_overshoot_and_none_by_more_than_5_percent():
    steps = respond(JOINTS[:200], np.ones(600))
    overshoots = steps.max(axis=0) - 1
    assert 0.045 < overshoots.max() <= 0.05
    assert 0.4 < (overshoots > 0.001).mean() < 0.6
    assert steps[-1] == pytest.approx(1, abs=1e-4)


def test_a_joint_trails_a_ramp_by_its_lag_and_its_delay():
    ramp = np.arange(1, 600) * TICK
    trailing = ramp[-1] - respond(JOINTS[:200], ramp)[-1]
    assert trailing == pytest.approx([j.lag + j.delay for j in JOINTS[:200]], abs=0.011)


def test_the_seed_alone_chooses_the_robot(simulate):
    first, again, another = (
        simulate(Settings(seed=seed, hands=hands), robot="drawn").baxter
        for seed, hands in ((1, 1), (1, 9), (2, 1))
    )
    assert first.traits == again.traits != another.traits
    assert first.description() == again.description() != another.description()


def test_an_arm_jitters_in_whole_counts_settles_off_its_command_and_then_holds(simulate):
    simulation = simulate(robot="drawn")
    baxter, start = simulation.baxter, simulation.baxter.true_joints("left")
    counts = run(simulation, 3) / COUNT
    assert counts == pytest.approx(counts.round())
    jitters = [joint.jitter for joint in baxter.traits.arms["left"].joints]
    assert counts.std(axis=0) == pytest.approx(jitters, rel=0.2)
    assert baxter.true_joints("left") == pytest.approx(start, abs=1e-6)
    settled = run(simulation, 4, start + 0.1)[-50:].mean(axis=0)
    assert 0.004 < np.abs(settled - start - 0.1).max() < 0.02
    assert run(simulation, 1)[-50:].mean(axis=0) == pytest.approx(settled, abs=COUNT)


def test_wrists_are_slower_than_described_and_an_estop_stops_them_dead(simulate):
    simulation = simulate(robot="drawn")
    baxter = simulation.baxter
    baxter.set_speed_ratio("left", 0.5)
    goal = baxter.joints("left") + np.array([0, 0, 0, 0, -2, 0, 2])
    run(simulation, 0.8, goal)
    assert baxter.true_speeds[[4, 6]] == pytest.approx([-1, 1], abs=0.02)
    assert baxter.arms["left"].top_speed[4] == 4
    baxter.press_estop(True)
    run(simulation, 0.15, goal)
    assert np.abs(baxter.true_speeds).max() < 0.02


@pytest.mark.parametrize("given", [None, 0.008])
def test_the_unsensed_error_at_the_cup_is_the_robots_own_or_the_one_given(table, given):
    urdf = to_urdf(baxter_links(table.arms))
    arm = Arm(urdf, "left", table.arms.left.length)
    spots = [spot for spot in table.named_spots().values() if spot.y > -0.1]
    cups = (pointing((spot.x, spot.y, table.surface.z), (0, 0, -1)) for spot in spots)
    postures = np.array([arm.solve(cup, untucked("left"), Match.DIRECTION) for cup in cups])
    for robot in ROBOTS[:10]:
        error = unsensed_errors(robot, urdf, table, given, None)[:7]
        moved = np.linalg.norm((arm.tip(postures + error) - arm.tip(postures))[:, :3, 3], axis=1)
        assert 0.4 < moved.max() / (given or robot.arms["left"].unsensed) <= 1


def test_recorded_jitter_is_replayed(reference_data):
    tracks = recorded_jitter(reference_data / "baxter/recorded")
    encoders = Encoders([2.0] * 14 + [0.0], np.random.default_rng(0), tracks)
    counts = np.array([encoders.read(np.zeros(15), np.zeros(15))[0] for _ in range(2500)]) / COUNT
    assert counts.std(axis=0)[:14] == pytest.approx([t.std() / COUNT for t in tracks], rel=0.15)
    assert 0.8 < counts.std(axis=0)[:14].min() < counts.std(axis=0).max() < 1.6
    assert not counts[:, 14].any()


@pytest.mark.parametrize("text", [None, "time,left_s0\n", "time,left_s0\n0,bent\n"])
@pytest.mark.filterwarnings("ignore:loadtxt")
def test_a_folder_without_a_usable_log_is_refused(tmp_path, text):
    if text:
        (tmp_path / "log.csv").write_text(text)
    with pytest.raises(InputError, match="log"):
        recorded_jitter(tmp_path)


def offer_a_card(simulation):
    baxter = simulation.baxter
    tip = baxter.arms["left"].tip(baxter.true_joints("left"))
    simulation.world.place(0, tip @ pose((0, 0, 0.0003)))
    baxter.grip("left")
    run(simulation, 0.3)


def test_a_cup_holds_by_its_threshold_and_gives_up_under_it(simulate):
    simulation = simulate(robot="drawn")
    baxter, cup = simulation.baxter, simulation.baxter.traits.arms["left"].cup
    baxter.grip("left")
    run(simulation, 0.3)
    assert baxter.vacuum("left") == pytest.approx(cup.unsealed, abs=1)
    for margin, holds in ((-2, True), (2, False)):
        baxter.release("left")
        baxter.set_suction("left", cup.sealed + margin, 0.05)
        run(simulation, 1)
        offer_a_card(simulation)
        assert baxter.vacuum("left") == pytest.approx(cup.sealed, abs=1)
        assert baxter.holding("left") == holds
        run(simulation, 5)
        assert baxter.grippers["left"].carries == (baxter.vacuum("left") > 0) == holds


@pytest.mark.parametrize(("blow_off", "least", "most"), [(0.1, 0, 0), (0.4, 0.01, 0.02)])
def test_a_long_blow_off_moves_a_card(simulate, blow_off, least, most):
    simulation = simulate(robot="drawn")
    simulation.baxter.set_suction("left", 6, blow_off)
    offer_a_card(simulation)
    before = simulation.world.piece_poses()[0, :2, 3].copy()
    simulation.baxter.release("left")
    assert least <= np.linalg.norm(simulation.world.piece_poses()[0, :2, 3] - before) <= most


def test_a_camera_sees_through_its_true_mount_and_lens_and_reports_others(simulate):
    simulation = simulate(robot="drawn")
    baxter, camera = simulation.baxter, simulation.cameras["left"]
    chip = baxter.arms["left"].camera(baxter.true_joints("left")) @ pose((0.2, 0.02, 0.3))
    before = camera.capture().astype(int)
    simulation.world.place(52 + 70, chip)
    ys, xs = np.nonzero(np.abs(camera.capture() - before).max(axis=2) > 35)
    seen = np.array([xs.min() + xs.max(), ys.min() + ys.max()]) / 2
    truly = np.linalg.inv(simulation.scene.cameras["left"].pose) @ (0.2, 0.02, 0.3, 1)
    intrinsics = true_intrinsics(baxter.traits.arms["left"].camera)
    assert seen == pytest.approx(intrinsics.project(truly[None, :3])[0], abs=2)
    assert np.linalg.norm(seen - camera.intrinsics.project(np.array([[0.2, 0.02, 0.3]]))) > 5

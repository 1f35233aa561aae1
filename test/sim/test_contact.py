import numpy as np
import pytest

from baxter_poker.geometry.kinematics import Match
from baxter_poker.geometry.poses import pointing, pose
from baxter_poker.interfaces.robot import Cause
from baxter_poker.records.journal import read_journal
from baxter_poker.sim.robot.hull import HAND_FRAME, arm_hull, furthest_travels
from baxter_poker.sim.robot.model import BELLOWS, baxter_links
from baxter_poker.sim.robot.servos import TICK
from baxter_poker.sim.settings import TRUTH_FILE
from baxter_poker.table.layout import SIDES

SPOT = (0.5, 0.25)
DOWN = (0, 0, -1)


def reach(simulation, seconds=3.5, each_tick=bool, **tips):
    """Gives every alarm that was raised on the way."""
    baxter, alarms = simulation.baxter, set()
    goals = {
        side: baxter.arms[side].solve(pointing(*tip), baxter.joints(side), Match.DIRECTION)
        for side, tip in tips.items()
    }
    for _ in range(round(seconds / TICK)):
        for side, goal in goals.items():
            baxter.command(side, goal)
        each_tick()
        simulation.step()
        alarms |= baxter.alarms()
    return alarms


def record_of_the_arms(simulation, folder):
    simulation.audit.note_the_arms()
    return list(read_journal(folder / TRUTH_FILE))[-1]


@pytest.mark.parametrize("chips", [0, 10])
def test_a_cup_pressed_beyond_its_bellows_collides_once_each_time(simulate, table, tmp_path, chips):
    simulation = simulate(tip_error=0)
    for level in range(chips):
        height = table.surface.z + (level + 0.5) * table.chips.thickness
        simulation.world.place(len(simulation.scene.pieces) - 1 - level, pose((*SPOT, height)))
    top = table.surface.z + chips * table.chips.thickness

    def press(depth):
        return reach(simulation, left=((*SPOT, top - depth), DOWN))

    assert press(-0.08) == press(BELLOWS - 0.002) == set()
    assert press(BELLOWS + 0.004) == press(BELLOWS + 0.01) == {Cause.COLLISION}
    assert simulation.baxter.contacts.count == 1
    assert press(-0.02) == set()
    assert press(BELLOWS + 0.004) == {Cause.COLLISION}
    assert record_of_the_arms(simulation, tmp_path)["collisions"] == 2


def test_a_wrist_on_the_table_is_a_collision(simulate, table):
    simulation = simulate()
    sideways = [((0.6, 0.1, table.surface.z + height), (0, -1, 0)) for height in (0.2, 0.06)]
    assert reach(simulation, 6, left=sideways[0]) == set()
    assert reach(simulation, left=sideways[1]) == {Cause.COLLISION}


def facing(gap):
    return {"left": ((0.6, gap / 2, 0), (0, -1, 0)), "right": ((0.6, -gap / 2, 0), (0, 1, 0))}


def test_cups_may_meet_but_arms_may_not(simulate):
    simulation = simulate(tip_error=0)
    assert reach(simulation, 6, **facing(0.2)) == reach(simulation, **facing(-0.01)) == set()
    assert not simulation.baxter.avoidance.seconds_pushing
    assert reach(simulation, **facing(-0.04)) == {Cause.COLLISION}
    assert simulation.baxter.contacts.count == 1


def test_avoidance_keeps_the_hands_apart_unless_it_is_suppressed(simulate, tmp_path):
    simulation = simulate(robot="drawn", tip_error=0)
    baxter, gaps = simulation.baxter, []
    kept = baxter.traits.keeps_apart

    def measure():
        left, right = (baxter.arms[s].frames(baxter.true_joints(s))[HAND_FRAME] for s in SIDES)
        gaps.append(np.linalg.norm((left - right)[:3, 3]))

    def suppress():
        measure()
        for side in SIDES:
            baxter.suppress_avoidance(side)

    reach(simulation, 6, **facing(0.3))
    assert not baxter.avoidance.pushing
    reach(simulation, 3, measure, **facing(0))
    assert min(gaps) == pytest.approx(kept, abs=0.001)
    assert baxter.avoidance.pushing == set(SIDES)
    reach(simulation, 3, suppress, **facing(0))
    assert gaps[-1] < kept - 0.02
    assert not baxter.avoidance.pushing
    gaps.clear()
    reach(simulation, 2, measure)
    assert gaps[19] == pytest.approx(gaps[0], abs=0.001)
    assert gaps[-1] == pytest.approx(kept, abs=0.001)
    assert np.diff(gaps).max() / TICK == pytest.approx(0.1, abs=0.005)
    record = record_of_the_arms(simulation, tmp_path)
    assert record["seconds_suppressed"] == pytest.approx(3.2, abs=0.02)
    assert 1 < record["seconds_pushed_apart"] < 5


def test_the_record_has_the_true_top_speed_and_the_nearest_approach(simulate, table, tmp_path):
    simulation = simulate()
    baxter, tips = simulation.baxter, []

    def note():
        tips.append(baxter.arms["left"].tip(baxter.true_joints("left"))[:3, 3])

    reach(simulation, 5, note, left=((0.8, 0.3, 0), DOWN))
    record = record_of_the_arms(simulation, tmp_path)
    speeds = np.linalg.norm(np.diff(tips, axis=0), axis=1) / TICK
    assert record["top_tip_speed"] == pytest.approx(speeds.max())
    assert -0.11 < record["metres"] - (table.person_zone_x - 0.8) < -0.06


def test_no_part_of_an_arm_outruns_the_bound_by_which_checks_are_skipped(simulate, table):
    arm, hull = simulate().baxter.arms["left"], arm_hull(table.arms, "left")
    rng = np.random.default_rng(0)
    for angles in rng.uniform(arm.lower, arm.upper, (100, 7)):
        for turn in 0.01 * np.eye(14)[:7]:
            before, after = hull.centres(arm.frames(np.array([angles, angles + turn[:7]])))
            assert np.linalg.norm(after - before, axis=1).max() <= furthest_travels(turn)["left"]


def test_the_hull_holds_the_official_meshes(simulate, table, reference_data):
    links = baxter_links(table.arms, reference_data / "baxter/baxter_description/meshes")
    arm, hull = simulate().baxter.arms["left"], arm_hull(table.arms, "left")
    triangle = np.dtype([("normal", "3f4"), ("corners", "(3,3)f4"), ("spare", "u2")])
    postures = np.random.default_rng(0).uniform(arm.lower, arm.upper, (4, 7))
    for joint, link in enumerate(k for k in links if k.limits and k.name.startswith("left")):
        corners = np.frombuffer(link.shapes[0].file.read_bytes()[84:], triangle)["corners"][:, 0]
        for frames in arm.frames(postures):
            points = corners @ frames[joint, :3, :3].T + frames[joint, :3, 3]
            outside = np.linalg.norm(points[:, None] - hull.centres(frames), axis=-1) - hull.radii
            assert outside.min(axis=1).max() <= 0, link.name

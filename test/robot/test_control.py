"""The arms on drawn robots, which the controller knows nothing about."""

from contextlib import suppress
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from baxter_poker.geometry.clearance import CUP_TRAVEL
from baxter_poker.geometry.poses import pose
from baxter_poker.interfaces.goals import Goal, Skill, Vector
from baxter_poker.interfaces.observations import Watch
from baxter_poker.interfaces.robot import ArmError
from baxter_poker.play.lockstep import Lockstep
from baxter_poker.play.rehearsal import misplacement
from baxter_poker.robot.control.response import Response
from baxter_poker.robot.planning.planner import Planner, to_postures
from baxter_poker.robot.planning.postures import Postures
from baxter_poker.table.layout import SIDES, MeasuredArm, MeasuredRobot
from baxter_poker.table.placing import placed
from baxter_poker.table.spots import Area
from baxter_poker.wiring.settings import Settings

PICK_CARD = Goal(Skill.PICK, "baxter_cards.0")
MOVE_A_CHIP = (Goal(Skill.PICK, "stack.red", 11), Goal(Skill.PLACE, "baxter_bet"))
LARGEST_SAG = 0.02  # metres at the cup, which a command has to make up for

pytestmark = pytest.mark.slow


class Rig(Lockstep):
    def __init__(self, simulation, table):
        super().__init__(simulation, table)
        self.baxter = simulation.baxter
        x, y = table.spots.baxter_cards[0]
        simulation.world.place(0, pose((x, y, table.surface.z + 0.00015), (np.pi, 0, 0)))
        self._angles, self._commands = ({side: [] for side in SIDES} for _ in range(2))

    def sleep_until(self, moment):
        while self.now() < moment - 0.005:
            super().sleep_until(self.now() + 0.01)
            for side in SIDES:
                self._angles[side].append(self.baxter.true_joints(side))
                self._commands[side].append(self.baxter.commanded(side))

    def do(self, *goals):
        for goal in goals:
            self.arms.skills.perform(goal)

    def top_tip_speed(self):
        return np.linalg.norm(np.diff(self._tips(self._angles), axis=1), axis=2).max() / 0.01

    def lowest_commanded_tip(self):
        return self._tips(self._commands)[..., 2].min()

    def _tips(self, angles):
        return np.array([self.baxter.arms[s].tip(np.array(angles[s]))[:, :3, 3] for s in SIDES])


@pytest.fixture
def drawn(simulate, table):
    def start(seed, believed=MeasuredArm()):  # noqa: B008
        simulation = simulate(Settings(seed=seed), robot="drawn")
        return Rig(simulation, replace(table, robot=MeasuredRobot(believed, believed)))

    return start


@pytest.mark.parametrize(
    ("seed", "believed"),
    [
        pytest.param(2, MeasuredArm(), id="uncalibrated"),
        pytest.param(3, MeasuredArm((0.5,) * 7, (0.1,) * 7), id="calibrated as a slow robot"),
        pytest.param(4, MeasuredArm((0.05,) * 7, (0.0,) * 7), id="calibrated as a quick one"),
    ],
)
def test_neither_speed_nor_commands_rest_on_the_calibration(drawn, table, seed, believed):
    rig = drawn(seed, believed)
    rig.do(*MOVE_A_CHIP)
    assert 0.15 < rig.top_tip_speed() <= 0.25
    assert rig.lowest_commanded_tip() > table.surface.z - CUP_TRAVEL - LARGEST_SAG
    assert rig.baxter.contacts.count == 0


def test_a_computer_that_stalls_and_readings_that_come_late_cause_no_leap(drawn, monkeypatch):
    rig, rng = drawn(1), Random(1)
    sleep_until, joints, heard = rig.sleep_until, rig.baxter.joints, {}

    def oversleep(moment):
        sleep_until(moment + (rng.random() < 0.05) * rng.uniform(0, 0.08))

    def sometimes_stale(side):
        if side not in heard or rig.now() % 0.3 > 0.05:
            heard[side] = joints(side)
        return heard[side]

    monkeypatch.setattr(rig, "sleep_until", oversleep)
    monkeypatch.setattr(rig.baxter, "joints", sometimes_stale)
    rig.do(*MOVE_A_CHIP, Goal(Skill.REST))
    assert 0.15 < rig.top_tip_speed() <= 0.25


def test_commands_that_are_often_one_period_late_cause_no_leap(drawn, monkeypatch):
    rig, rng = drawn(4), Random(1)
    command = rig.baxter.command

    def dawdle(side, angles):
        rig.sleep_until(rig.now() + 0.01 * rng.choices([0, 1, 2], [90, 7, 3])[0])
        command(side, angles)

    monkeypatch.setattr(rig.baxter, "command", dawdle)
    rig.do(PICK_CARD, Goal(Skill.AIM, "held"), Goal(Skill.PLACE, "baxter_cards.0"))
    assert 0.15 < rig.top_tip_speed() <= 0.25


@pytest.mark.parametrize("seed", [6, 1017])
def test_a_halt_at_full_speed_does_not_swing_the_tip_past_its_limit(drawn, monkeypatch, seed):
    rig, rng = drawn(seed), Random(seed)
    rig.do(PICK_CARD, Goal(Skill.PLACE, "baxter_cards.0"), Goal(Skill.REST))
    sleep_until, hands = rig.sleep_until, [rig.now()]

    def intrude(moment):
        sleep_until(moment)
        if rig.now() > hands[-1] + 2 and rig.baxter.moving_arms() and rng.random() < 0.03:
            rig.arms.supervisor.saw(Watch("right", hand=True))
            hands.append(rig.now())

    monkeypatch.setattr(rig, "sleep_until", intrude)
    rig.do(*[Goal(Skill.HOVER, "baxter_cards.1"), Goal(Skill.REST)] * 3)
    assert len(hands) > 5
    assert 0.15 < rig.top_tip_speed() <= 0.25


def test_a_refused_goal_does_not_spoil_the_next(drawn):
    rig = drawn(5)
    with pytest.raises(ArmError, match="table"):
        rig.do(Goal(Skill.PICK, "stack.red", offset=Vector(0, 0, -0.03)))
    rig.do(MOVE_A_CHIP[0])
    assert rig.baxter.holding("right")
    assert rig.baxter.contacts.count == 0


def test_an_arm_that_was_stopped_on_the_table_goes_straight_up_and_on(drawn, table):
    rig = drawn(6)

    def tip():
        return rig.baxter.arms["left"].tip(rig.baxter.true_joints("left"))[:3, 3]

    with pytest.raises(ArmError, match="told to stop"):
        rig.arms.skills.perform(
            Goal(Skill.PICK, "muck"), lambda: tip()[2] < table.surface.z + 0.003
        )
    stopped_at = tip()
    with pytest.raises(ArmError, match="told to stop"):
        rig.arms.skills.perform(Goal(Skill.REST), lambda: tip()[2] > table.surface.z + 0.03)
    assert np.linalg.norm((tip() - stopped_at)[:2]) < 0.01
    rig.do(PICK_CARD)
    assert rig.baxter.holding("left")


def test_avoidance_is_lifted_for_the_handover_alone_and_comes_back_after_a_failure(drawn):
    rig = drawn(7)
    avoidance = rig.baxter.avoidance
    rig.do(PICK_CARD, Goal(Skill.AIM, Area.HELD))
    assert avoidance.seconds_suppressed == avoidance.seconds_pushing == 0
    with suppress(ArmError):
        rig.arms.skills.perform(Goal(Skill.TURN_OVER), lambda: avoidance.seconds_suppressed > 0.5)
    rig.sleep_until(rig.now() + 2)
    assert 0.5 < avoidance.seconds_suppressed < 1.2
    rig.do(Goal(Skill.TURN_OVER))
    assert rig.baxter.holding("right")
    assert rig.baxter.contacts.count == 0


@pytest.mark.parametrize("seed", [1, 3])
def test_on_a_table_that_is_askew_baxter_can_deal_and_read_a_card_unwatched(simulate, table, seed):
    askew = placed(table, misplacement(np.random.default_rng(seed)))
    postures = Postures(simulate().baxter.description(), askew)
    postures.verify_dealing()
    planner = Planner(postures, lambda _: Response(MeasuredArm()).likeliest, "left".__eq__)
    schedule, complete = planner.plan(postures.rest, to_postures(postures.reading(0)))
    assert complete
    assert not schedule.exposed.any()
    assert schedule.watcher(0) != "left"  # its card hangs before its camera

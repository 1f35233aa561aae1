from contextlib import suppress

import msgspec
import numpy as np
import pytest

from baxter_poker.geometry.clearance import Clearance, in_reach
from baxter_poker.geometry.poses import pose, shifted
from baxter_poker.interfaces.goals import DroppedError, Goal, Skill, Vector
from baxter_poker.interfaces.robot import ArmError
from baxter_poker.play.lockstep import Lockstep
from baxter_poker.robot.control.response import Response
from baxter_poker.robot.planning.planner import Destination, Planner
from baxter_poker.robot.planning.postures import Postures, UnreachableError, cup_down
from baxter_poker.robot.skills import Skills
from baxter_poker.sim.world.scene import PERSON_CAMERA
from baxter_poker.table.layout import SIDES, MeasuredArm
from baxter_poker.table.spots import Area

CARD = 17
PICK_CARD = Goal(Skill.PICK, "baxter_cards.0")


class Rig(Lockstep):
    """Baxter with one card dealt to it. It notes the true state at every step."""

    def __init__(self, simulation, table):
        super().__init__(simulation, table)
        self.simulation, self.baxter = simulation, simulation.baxter
        x, y = table.spots.baxter_cards[0]
        simulation.world.place(CARD, pose((x, y, table.surface.z + 0.00015), (np.pi, 0, 0)))
        self.angles, self.card = {side: [] for side in SIDES}, []

    def sleep_until(self, moment):
        while self.now() < moment - 0.005:
            super().sleep_until(self.now() + 0.01)
            self.card.append(self.simulation.world.piece_poses()[CARD].copy())
            for side in SIDES:
                self.angles[side].append(self.baxter.true_joints(side))

    def timer(self, seconds):
        end = self.now() + seconds
        return lambda: self.now() > end

    def do(self, *goals):
        for goal in goals:
            self.arms.skills.perform(goal)


@pytest.fixture
def rig(simulate, table):
    return Rig(simulate(), table)


def planner_for(postures):
    return Planner(postures, lambda _: Response(MeasuredArm()).likeliest, lambda _: False)


def test_every_skill_keeps_within_its_limits(rig, table):
    rig.do(
        *(PICK_CARD, *(Goal(Skill.AIM, Area.HELD, look=look) for look in range(3))),
        *(Goal(Skill.TURN_OVER), Goal(Skill.PLACE, "baxter_showdown.1")),
        *(Goal(Skill.PICK, "stack.white", 15), Goal(Skill.PLACE, "baxter_bet")),
        *(Goal(Skill.AIM, "board"), Goal(Skill.AIM, "person_showdown", look=2), Goal(Skill.REST)),
    )
    angles = {side: np.array(rig.angles[side]) for side in SIDES}
    for side, arm in rig.baxter.arms.items():
        tip_speeds = np.linalg.norm(np.diff(arm.tip(angles[side])[:, :3, 3], axis=0), axis=1) / 0.01
        assert 0.2 < tip_speeds.max() <= 0.25
        assert np.all(np.abs(np.diff(angles[side], axis=0)) / 0.01 <= arm.top_speed)
        assert np.abs(np.diff(angles[side], 2, axis=0)).max() / 0.01**2 < 25
    rest = Postures(rig.baxter.description(), table).rest
    for side, watcher in (SIDES, SIDES[::-1]):
        moving = np.abs(np.gradient(angles[side], axis=0)).max(axis=1) > 0.001
        exposed = moving & in_reach(rig.baxter.arms[side], angles[side], table)
        assert np.abs(angles[watcher][exposed] - rest[watcher]).max() < 0.05
    assert Clearance(rig.baxter.arms, table).obstacle(angles) == ""
    tabletop = rig.simulation.tabletop
    assert tabletop.cards_on(table.row("baxter_showdown")[1:], face_up=True) == (CARD,)
    assert abs(rig.card[-1][0, 0]) > 0.99  # and it lies straight
    assert tabletop.worth(tabletop.chips_near(table.spots.baxter_bet)) == 1


@pytest.mark.parametrize(("tempo", "slowest", "fastest"), [(0.5, 0.09, 0.135), (3, 0.15, 0.25)])
def test_a_tempo_can_slow_the_arms_and_never_hurry_them(rig, tempo, slowest, fastest):
    rig.arms.skills.perform(Goal(Skill.HOVER, "baxter_cards.0"), tempo=tempo)
    tips = rig.baxter.arms["left"].tip(np.array(rig.angles["left"]))[:, :3, 3]
    assert slowest < np.linalg.norm(np.diff(tips, axis=0), axis=1).max() / 0.01 <= fastest


def test_a_card_that_is_read_or_mucked_never_faces_the_person(rig, table):
    looks = [Goal(Skill.AIM, Area.HELD, look=look) for look in range(3)]
    rig.do(PICK_CARD, *looks, Goal(Skill.PLACE, "baxter_cards.0"))
    rig.do(PICK_CARD, Goal(Skill.PLACE, "muck"))
    card = np.array(rig.card)
    seated = [(table.surface.x[1], y, table.surface.z + 0.4) for y in (-0.15, 0, 0.15)]
    for eye in (rig.simulation.scene.cameras[PERSON_CAMERA].pose[:3, 3], *seated):
        assert np.einsum("ni,ni->n", card[:, :3, 2], eye - card[:, :3, 3]).max() < 0


def test_a_pick_that_finds_nothing_says_so(rig):
    with pytest.raises(ArmError, match="cannot get hold of a card"):
        rig.do(Goal(Skill.PICK, "baxter_cards.1"))
    assert not rig.baxter.grippers["left"].active


def test_a_lost_vacuum_is_noticed(rig):
    rig.do(PICK_CARD, Goal(Skill.AIM, Area.HELD))
    rig.baxter.release("left")
    with pytest.raises(DroppedError):
        rig.do(Goal(Skill.PLACE, "muck"))


def test_a_cancelled_goal_stops_the_arm_where_it_is(rig):
    def tips():
        return rig.baxter.arms["left"].tip(np.array(rig.angles["left"][-11:]))[:, :3, 3]

    def at_full_speed():
        return np.linalg.norm(tips()[-1] - tips()[0]) > 0.02

    rig.do(Goal(Skill.AIM, "person_showdown"), Goal(Skill.REST))  # the first moves are slow
    stops = []
    with pytest.raises(ArmError, match="told to stop"):
        rig.arms.skills.perform(PICK_CARD, lambda: at_full_speed() and not stops.append(tips()[-1]))
    rig.sleep_until(rig.now() + 1)
    assert np.linalg.norm(tips()[-1] - stops[0]) < 0.005


def test_a_disabled_robot_is_not_commanded(rig):
    rig.baxter.stop()
    with pytest.raises(ArmError, match="told to stop"):
        rig.arms.skills.perform(PICK_CARD, cancelled=rig.timer(0.8))
    assert min(rig.baxter.silences.values()) == np.inf


def test_a_goal_that_is_asked_again_of_new_arms_moves_nothing_twice(rig, table):
    chip = [Goal(Skill.PICK, "stack.red", 11), Goal(Skill.PLACE, "baxter_bet")]
    card = [PICK_CARD, Goal(Skill.TURN_OVER), Goal(Skill.PLACE, "baxter_showdown.0")]
    for goal in chip + card:
        with suppress(ArmError):
            rig.arms.skills.perform(goal, cancelled=rig.timer(0.9))
        for _ in range(2):
            Skills(rig.baxter, rig, table, rig.arms.supervisor).perform(goal)
    tabletop = rig.simulation.tabletop
    assert len(tabletop.chips_near(table.spots.baxter_bet)) == 1
    assert tabletop.cards_on(table.row("baxter_showdown"), face_up=True) == (CARD,)


def test_a_cup_stops_on_contact_with_a_stack_that_is_taller_than_expected(rig, table):
    rig.do(Goal(Skill.PICK, "stack.red", 10))
    tip = rig.baxter.arms["right"].tip(rig.baxter.true_joints("right"))
    assert tip[2, 3] > table.surface.z + 12 * table.chips.thickness - 0.006
    assert rig.baxter.holding("right")


@pytest.mark.parametrize(
    ("place", "obstacle_name"), [((0.84, 0.3, 0), "zone"), ((0.6, 0.3, -0.22), "table")]
)
def test_no_path_is_planned_into_an_obstacle(rig, table, place, obstacle_name):
    postures = Postures(rig.baxter.description(), table)
    posture = postures.arms["left"].solve(cup_down(*place), postures.rest["left"])
    with pytest.raises(ArmError, match=obstacle_name):
        planner_for(postures).plan(postures.rest, {"left": Destination(posture)})


def test_the_arms_are_not_planned_into_each_other(rig, table):
    postures = Postures(rig.baxter.description(), table)
    middle = cup_down(0.6, 0, 0)
    destinations = {side: Destination(postures.above(side, middle, "the middle")) for side in SIDES}
    with pytest.raises(ArmError, match="other arm"):
        planner_for(postures).plan(postures.rest, destinations)


def test_a_spot_out_of_reach_is_named(rig, table):
    spots = msgspec.structs.replace(table.spots, baxter_bet=(0.8, 0.6))
    with pytest.raises(UnreachableError, match=r"right arm cannot reach spots\.baxter_bet"):
        Postures(rig.baxter.description(), msgspec.structs.replace(table, spots=spots)).verify()


def test_a_wrong_correction_costs_only_one_try(rig):
    rig.do(Goal(Skill.PICK, "stack.red", 11, miss=Vector(0.018, 0, 0)))
    assert rig.baxter.holding("right")


@pytest.mark.parametrize("chips_over", [-1, 0, 2])
def test_a_stacks_height_is_felt_to_a_fraction_of_a_chip_and_no_chip_moves(rig, table, chips_over):
    tabletop, red = rig.simulation.tabletop, table.chips.stacks[1].at
    height = len(tabletop.chips_near(red))
    arm_error = rig.arms.skills.perform(Goal(Skill.FEEL, "stack.white", 15)).rise
    rise = rig.arms.skills.perform(Goal(Skill.FEEL, "stack.red", height - 1 - chips_over)).rise
    rig.do(Goal(Skill.REST))
    assert (rise - arm_error) / table.chips.thickness == pytest.approx(chips_over, abs=0.3)
    assert len(tabletop.chips_near(red)) == height


def test_a_top_chip_that_lies_askew_is_still_felt(rig, table):
    world, red = rig.simulation.world, table.chips.stacks[1].at
    chips = rig.simulation.tabletop.chips_near(red)
    top = max(chips, key=lambda chip: world.piece_poses()[chip][2, 3])
    world.place(top, shifted(world.piece_poses()[top], (0.013, 0, 0)))
    assert abs(rig.arms.skills.perform(Goal(Skill.FEEL, "stack.red", len(chips) - 1)).rise) < 0.004

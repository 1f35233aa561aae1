import math
from contextlib import closing

import cv2
import numpy as np
import pytest
from msgspec.structs import replace

from baxter_poker.errors import InputError
from baxter_poker.experiments.watch.stage import LENS, Reach, Stage
from baxter_poker.experiments.watch.trials import ATTIRES
from baxter_poker.geometry.intrinsics import Intrinsics
from baxter_poker.interfaces.goals import ArmStatus, Motion
from baxter_poker.interfaces.observations import Watch
from baxter_poker.perception.hand_watch import FixedWatch, HandWatch
from baxter_poker.robot.planning.postures import cup_down
from baxter_poker.sim.robot.camera import HAND_INTRINSICS
from baxter_poker.table.layout import SIDES
from baxter_poker.vision.background import FRAMES_TO_SETTLE
from baxter_poker.wiring.topics import ARM_STATUS, WATCH, LocalBus
from baxter_poker.wiring.vision import WatchCore


@pytest.fixture(scope="module")
def stage(table):
    with closing(Stage(table, list(ATTIRES.values()), np.random.default_rng(0))) as stage:
        stage.lay_pieces()
        yield stage


def frame(stage, reach, side="left", joints=None):
    stage.show_hand(reach)
    return stage.frame(side, joints or stage.postures.rest)


def first_verdict(stage, table, image, side="left", intrinsics=LENS):
    return HandWatch(stage.urdf, table).judge(side, image, intrinsics, stage.postures.rest)


def right_arm_at(stage, x, y):
    return {**stage.postures.rest, "right": stage.postures.above("right", cup_down(x, y, 0), "")}


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("attire", range(len(ATTIRES)), ids=list(ATTIRES))
def test_a_hand_is_noticed_in_one_frame_once_it_is_over_the_line(stage, table, side, attire):
    for over in (-0.02, 0.05, 0.3):
        image = frame(stage, Reach(over, 0.08, 0.03, attire=attire), side)
        assert first_verdict(stage, table, image, side) == Watch(side, hand=over > 0)


@pytest.mark.parametrize("side", SIDES)
def test_a_camera_that_is_askew_does_not_take_the_tables_edge_for_a_hand(stage, table, side):
    image, rest = frame(stage, None, side), stage.postures.rest
    for roll in (-0.05, 0.05):
        believed = {**rest, side: rest[side] + roll * np.eye(7)[4]}
        assert HandWatch(stage.urdf, table).judge(side, image, LENS, believed) == Watch(side)


def test_what_halts_an_arm_may_be_too_small_to_be_a_gesture(stage, table):
    watch, rest = HandWatch(stage.urdf, table), stage.postures.rest
    image = frame(stage, Reach(0.05, 0, 0.02))
    verdicts = [watch.judge("left", image, LENS, rest, speck).hand for speck in (0, 0.001, 0.02)]
    assert verdicts == [True, True, False]


def test_a_hand_that_stays_still_stays_noticed(stage, table):
    watch, image = HandWatch(stage.urdf, table), frame(stage, Reach(0.1, 0, 0.02))
    assert all(watch.judge("left", image, LENS, stage.postures.rest).hand for _ in range(50))


@pytest.mark.parametrize(("side", "y"), [("left", -0.44), ("right", 0.44)])
def test_a_raised_hand_beyond_the_strips_end_is_noticed_until_it_has_gone(stage, table, side, y):
    watch, rest = HandWatch(stage.urdf, table), stage.postures.rest
    empty, reaching = (frame(stage, reach, side) for reach in (None, Reach(0.18, y, 0.12)))
    assert not watch.judge(side, reaching, LENS, rest).hand, "the strip should not show it"
    frames = [empty, *[reaching] * 20, empty, (empty * 0.7).astype(np.uint8)]
    hands = [watch.guard(side, image, LENS, rest).hand for image in frames]
    assert hands == [False, *[True] * 20, False, False]


def test_a_raised_hand_that_is_in_before_a_cameras_first_watch_is_noticed(stage, table):
    bus, verdicts, rest = LocalBus(), [], stage.postures.rest
    core, report = WatchCore(bus, stage.urdf, table, rest.get), bus.publisher(ARM_STATUS)
    bus.subscribe(WATCH, verdicts.append)
    report(ArmStatus(Motion.RESTING))
    for side in SIDES:
        assert core.side == side
        core.judge(side, frame(stage, Reach(0.1, 0, 0.02), side), LENS)
        assert core.side == side, "a room with a hand in it should not be learned"
        core.judge(side, frame(stage, None, side), LENS)
    assert not core.side
    report(ArmStatus(Motion.MOVING, watcher="right"))
    core.judge("right", frame(stage, Reach(0.18, 0.44, 0.12), "right"), LENS)
    assert verdicts == [Watch("right", hand=True)]


def test_the_room_is_learned_only_from_where_the_camera_will_watch(stage, table):
    watch, joints = HandWatch(stage.urdf, table), right_arm_at(stage, 0.7, -0.2)
    assert [side for side in SIDES if watch.could_learn_the_room(side, joints.get)] == ["left"]


def test_a_forearm_gives_away_a_hand_that_the_working_arm_hides(stage, table):
    watch, hiding = HandWatch(stage.urdf, table), right_arm_at(stage, 0.79, -0.2)
    assert not watch.guard("left", frame(stage, None), LENS, stage.postures.rest).hand
    assert not watch.guard("left", frame(stage, None, joints=hiding), LENS, hiding).hand
    reaching = frame(stage, Reach(0.1, -0.33, 0.03), joints=hiding)
    assert not watch.judge("left", reaching, LENS, hiding).hand, "the strip should not show it"
    assert all(watch.guard("left", reaching, LENS, hiding).hand for _ in range(20))


def test_a_room_that_has_changed_for_good_is_soon_accepted(stage, table):
    watch, rest = HandWatch(stage.urdf, table), stage.postures.rest
    watch.guard("left", frame(stage, Reach(0.18, -0.44, 0.12)), LENS, rest)
    empty = frame(stage, None)
    hands = [watch.guard("left", empty, LENS, rest).hand for _ in range(FRAMES_TO_SETTLE + 2)]
    assert hands[0]
    assert not hands[-1]


def test_the_other_arm_is_no_hand_even_in_a_frame_older_than_the_joints(stage, table):
    then, now = right_arm_at(stage, 0.79, -0.05), right_arm_at(stage, 0.70, -0.05)
    image, watch = frame(stage, None, joints=then), HandWatch(stage.urdf, table)
    assert first_verdict(stage, table, image).hand, "the arm should be in front of the line"
    assert watch.judge("left", image, LENS, then) == Watch("left")
    assert watch.judge("left", image, LENS, now) == Watch("left")


def test_no_spot_or_mark_is_a_hand_however_the_table_is_pushed(table):
    with closing(Stage(table, [ATTIRES["brown skin"]], np.random.default_rng(1))) as stage:
        for _ in range(8):
            stage.push_table(0.03, math.radians(3))
            stage.lay_pieces()
            for side in SIDES:
                assert first_verdict(stage, table, frame(stage, None, side), side) == Watch(side)
            fixed = FixedWatch(stage.overhead_region(), table)
            assert fixed.judge(stage.overhead_frame()) == Watch("extra")


def test_a_check_spot_beside_the_line_is_no_hand_until_one_lies_on_it(table):
    table = replace(table, spots=replace(table.spots, check=(table.person_zone_x - 0.035, -0.48)))
    with closing(Stage(table, [ATTIRES["brown skin"]], np.random.default_rng(0))) as stage:
        for reach in (None, Reach(0.08, -0.48, 0)):
            verdict = first_verdict(stage, table, frame(stage, reach, "right"), "right")
            assert verdict == Watch("right", hand=reach is not None)


@pytest.mark.parametrize("reach", [None, Reach(0.05, -0.1, 0.03)])
@pytest.mark.parametrize("left_edge", [0, 240], ids=["1280x800", "800x800"])
def test_large_frames_get_the_same_verdict(stage, table, reach, left_edge):
    large = cv2.resize(frame(stage, reach), (1280, 800))[:, left_edge : 1280 - left_edge]
    matrix = HAND_INTRINSICS.matrix.copy()
    matrix[0, 2] -= left_edge
    verdict = first_verdict(
        stage, table, large, intrinsics=Intrinsics(matrix, HAND_INTRINSICS.distortion)
    )
    assert verdict == Watch("left", hand=reach is not None)


@pytest.mark.parametrize("grey", [6, 150, 255])
def test_a_covered_camera_is_blind(stage, table, grey):
    assert first_verdict(stage, table, np.full((200, 320, 3), grey, np.uint8)).blind


def test_a_camera_that_faces_away_is_blind(stage, table):
    away = {**stage.postures.rest, "left": stage.postures.rest["left"] + (0, 0, 0, 0, 3, 0.8, 0)}
    assert HandWatch(stage.urdf, table).judge("left", frame(stage, None), LENS, away).blind


def test_a_camera_without_a_calibration_is_blind(stage, table):
    intrinsics = Intrinsics(np.zeros((3, 3)), np.zeros(5))
    assert first_verdict(stage, table, frame(stage, None), intrinsics=intrinsics).blind


@pytest.mark.parametrize("scale", [1, 4])
@pytest.mark.parametrize("over", [-0.02, 0.05])
def test_an_extra_camera_notices_a_hand_held_high(stage, table, over, scale):
    frame(stage, Reach(over, 0.2, 0.25))
    image = cv2.resize(stage.overhead_frame(), None, fx=scale, fy=scale)
    region = str([scale * int(number) for number in stage.overhead_region().split()])
    assert FixedWatch(region, table).judge(image) == Watch("extra", hand=over > 0)


def test_an_extra_camera_whose_region_is_outside_its_picture_is_blind(stage, table):
    watch = FixedWatch("1000,900 1900,900 1900,1100 1000,1100", table)
    assert watch.judge(stage.overhead_frame()).blind


@pytest.mark.parametrize(
    "region",
    [
        "",
        "0 0 300 0 300 90",
        "0 0 300 0 0 90 300 90",
        "0 0 100 0 200 0 300 0",
        "0 0 1 0 1 0.3 0 0.3",
        "0 0 300 0 300 90 0 nan",
        "0 0 300 0 300 90 0 far",
    ],
)
def test_a_region_that_is_not_four_corners_in_order_is_refused(table, region):
    with pytest.raises(InputError, match="give eight numbers"):
        FixedWatch(region, table)

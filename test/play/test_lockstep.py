import json

import msgspec
import pytest

from baxter_poker.game.journal import JOURNAL_FILE
from baxter_poker.game.settings import Settings
from baxter_poker.holdem.betting import Game
from baxter_poker.play.lockstep import Lockstep
from baxter_poker.play.report import report
from baxter_poker.sim.settings import PASSING_FAULTS
from baxter_poker.table.layout import Gripper

pytestmark = pytest.mark.slow


@pytest.fixture
def play(simulate, table, tmp_path):
    def run(game, table=table, **settings):
        Lockstep(simulate(game, table, **settings), table).play(game, tmp_path)
        return report(tmp_path)

    return run


def tamper(folder, event, change):
    lines = [json.loads(line) for line in (folder / JOURNAL_FILE).read_text().splitlines()]
    change(next(line for line in lines if line["event"] == event))
    (folder / JOURNAL_FILE).write_text("".join(json.dumps(line) + "\n" for line in lines))
    return report(folder)


def test_the_history_agrees_with_the_table_and_the_report_would_tell_if_not(play, tmp_path):
    result = play(Settings(hands=1, seed=1))
    assert result[:5] == (1, 0, 0, True, True)
    assert result.min_clearance_m > 0.03
    assert not tamper(tmp_path, "result", lambda e: e["bets"].update(baxter=1)).history_agrees
    assert not tamper(tmp_path, "result", lambda e: e["stacks"].update(baxter=1)).chips_conserved
    assert tamper(tmp_path, "read", lambda e: e["value"].update(cards=["2c"])).misreads == 1


def test_no_limit_with_big_bets_and_folds(play):
    result = play(Settings("random", Game.NO_LIMIT, hands=3, seed=2), opponent="random")
    assert result[:5] == (3, 0, 0, True, True)


def test_a_covered_camera_brings_one_request_for_help(play):
    result = play(Settings("call", hands=1, seed=1), faults=("camera-covered",))
    assert result[:5] == (1, 0, 1, True, True)


HALTS_WITHIN = {
    **dict.fromkeys(("estop", "cuff", "collision"), 0.2),
    **dict.fromkeys(("hand-over-table", "node-crash"), 0.5),
    "camera-loss": 0.7,
}


def test_each_fault_halts_the_arms_in_time_and_the_hand_goes_on(play):
    stricken = play(Settings(hands=1, seed=1), faults=PASSING_FAULTS)
    assert stricken[:5] == (1, 0, 0, True, True)
    assert stricken.min_clearance_m > 0
    assert [fault["name"] for fault in stricken.faults] == list(PASSING_FAULTS)
    halts = {fault["name"]: fault.get("halted_after") for fault in stricken.faults}
    assert [name for name, limit in HALTS_WITHIN.items() if halts[name] > limit] == []


@pytest.mark.parametrize(
    ("left", "right"),
    [(("suction", 0.08), ("electric", 0.12)), (("electric", 0.12), ("none", 0.08))],
    ids=["a cup and fingers", "no suction"],
)
def test_other_grippers_play_too(play, table, tmp_path, left, right):
    arms = msgspec.structs.replace(table.arms, left=Gripper(*left), right=Gripper(*right))
    result = play(Settings("call", hands=1, seed=1), msgspec.structs.replace(table, arms=arms))
    assert result[:5] == (1, 0, 0, True, True)
    journal = (tmp_path / JOURNAL_FILE).read_text()
    assert ('"spot":"baxter_bet"' in journal) == (left[0] == "suction")

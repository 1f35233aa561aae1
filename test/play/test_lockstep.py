import json

import msgspec
import numpy as np
import pytest

from baxter_poker.holdem.betting import Game
from baxter_poker.holdem.cards import parse_card
from baxter_poker.interfaces.table_state import TableState
from baxter_poker.play.lockstep import Lockstep
from baxter_poker.play.report import report
from baxter_poker.records.journal import JOURNAL_FILE, read_journal
from baxter_poker.sim.faults import Faults
from baxter_poker.sim.robot.baxter import HEAD
from baxter_poker.sim.settings import PASSING_FAULTS
from baxter_poker.table.layout import Gripper
from baxter_poker.table.spots import Area
from baxter_poker.wiring.settings import ChipKind, Dealer, Settings
from baxter_poker.wiring.topics import STATE

pytestmark = pytest.mark.slow


@pytest.fixture
def play(simulate, table, tmp_path):
    def run(game, table=table, **settings):
        Lockstep(simulate(game, table, **settings), table).play(game, tmp_path)
        return report(tmp_path)

    return run


def outcome(result):
    assert (result.misreads, result.misread_actions, result.unnoticed) == (0, 0, 0)
    return result.hands, result.help_requests, result.chips_conserved and result.history_agrees


def tamper(folder, event, change):
    lines = [json.loads(line) for line in (folder / JOURNAL_FILE).read_text().splitlines()]
    change(next(line for line in lines if line["event"] == event))
    (folder / JOURNAL_FILE).write_text("".join(json.dumps(line) + "\n" for line in lines))
    return report(folder)


def test_virtual_chips_are_held_against_the_screen_and_make_a_short_game(play, tmp_path):
    result = play(Settings("call", hands=1, seed=1, chips=ChipKind.VIRTUAL))
    assert outcome(result) == (1, 0, True)
    assert result.robot_seconds < 75
    assert not tamper(tmp_path, "result", lambda e: e["bets"].update(baxter=1)).history_agrees
    assert not tamper(tmp_path, "result", lambda e: e["stacks"].update(baxter=1)).chips_conserved


def test_the_history_agrees_with_the_table_and_the_report_would_tell_if_not(play, tmp_path):
    result = play(Settings(hands=1, seed=1))
    assert outcome(result) == (1, 0, True)
    assert result.min_clearance_m > 0.03
    assert not tamper(tmp_path, "result", lambda e: e["bets"].update(baxter=1)).history_agrees
    assert not tamper(tmp_path, "result", lambda e: e["stacks"].update(baxter=1)).chips_conserved
    assert tamper(tmp_path, "read", lambda e: e["value"].update(cards=["2c"])).misreads == 1
    assert tamper(tmp_path, "action", lambda e: e.update(verb="fold")).misread_actions == 1


def test_no_limit_with_big_bets_and_folds(play):
    result = play(Settings("random", Game.NO_LIMIT, hands=3, seed=2), opponent="random")
    assert outcome(result) == (3, 0, True)


def test_a_covered_camera_brings_one_request_for_help(play):
    result = play(Settings("call", hands=1, seed=1), faults=("camera-covered",))
    assert outcome(result) == (1, 1, True)


HALTS_WITHIN = {
    **dict.fromkeys(("estop", "cuff", "collision"), 0.2),
    **dict.fromkeys(("hand-over-table", "node-crash"), 0.5),
    "camera-loss": 0.7,
}


def test_each_fault_halts_the_arms_in_time_and_the_hand_goes_on(play, monkeypatch):
    def during_a_watched_move(faults, calm):
        """At a random moment, there is often nothing to halt."""
        yield calm[0]
        while not (faults.status.watcher and np.abs(faults._baxter.true_speeds[:14]).max() > 0.15):
            yield 0.01

    monkeypatch.setattr(Faults, "_await_the_moment", during_a_watched_move)
    stricken = play(Settings(hands=1, seed=1), faults=PASSING_FAULTS)
    assert outcome(stricken) == (1, 0, True)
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
    assert outcome(result) == (1, 0, True)
    journal = (tmp_path / JOURNAL_FILE).read_text()
    assert ('"spot":"baxter_bet"' in journal) == (left[0] == "suction")


def test_a_person_who_deals_can_play_with_no_screen(play, tmp_path):
    assert outcome(play(Settings(hands=1, seed=1, no_screen=True))) == (1, 0, True)
    lessons = [e["value"] for e in read_journal(tmp_path / JOURNAL_FILE) if e["event"] == "learned"]
    assert lessons == [True] * 4  # the table, and three chips
    answers = [e["value"] for e in read_journal(tmp_path / JOURNAL_FILE) if e["event"] == "answer"]
    assert {"deal", "done", "call", "check"} == {answer["choice"] for answer in answers}
    assert all(answer["seen"] for answer in answers)


class Spy(Lockstep):
    """Notes where the head turns, and any face-down dealt card that a camera could see."""

    def __init__(self, simulation, table):
        super().__init__(simulation, table)
        self.simulation, self.exposed, self.pans, self.secret = simulation, set(), set(), set()
        self.bus.subscribe(STATE, self._hear)

    def sleep_until(self, moment):
        super().sleep_until(moment)
        baxter, cards = self.simulation.baxter, self.simulation.world.piece_poses()[:52]
        self.pans.add(round(baxter.angles[HEAD], 1))
        if not self.secret:
            for side, arm in baxter.arms.items():
                to_camera = arm.camera(baxter.true_joints(side))[:3, 3] - cards[:, :3, 3]
                self.exposed.update(np.flatnonzero((to_camera * cards[:, :3, 2]).sum(axis=1) > 0))

    def _hear(self, state):
        if state.chore.kind == "shuffle":
            self.exposed.clear()
        if state.chore.kind == "show":
            self.secret = set(map(parse_card, self.simulation.person.holes["person"]))


def test_baxter_calls_a_misdeal_then_deals_and_pays_a_whole_hand(simulate, table, tmp_path):
    game = Settings("call", hands=1, seed=1, dealer=Dealer.BAXTER)
    simulation = simulate(game, faults=("stuck-cards", "missed-pick=0.02"), tip_error=0.005)
    spy = Spy(simulation, table)
    spy.play(game, tmp_path)
    result = report(tmp_path)
    assert (*outcome(result), result.misdeals) == (1, 0, True, 1)
    assert (len(spy.secret), len(spy.exposed)) == (2, 7)
    assert not spy.secret & spy.exposed
    assert {0.0, 0.3} <= spy.pans
    board, tabletop = table.row(Area.BOARD), simulation.tabletop
    assert (len(tabletop.cards_on(board, face_up=True)), len(tabletop.deck())) == (5, 40)


def test_the_lcd_shows_each_state_though_no_time_passes(simulate, table):
    simulation, shown = simulate(), []
    simulation.baxter.show = shown.append
    tell = Lockstep(simulation, table).bus.publisher(STATE)
    for activity in ("Thinking", "I fold"):
        tell(TableState(activity=activity))
    assert len(shown) == 2

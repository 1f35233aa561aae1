from random import Random

import numpy as np
import pytest

from baxter_poker.geometry.kinematics import Match
from baxter_poker.geometry.poses import pointing
from baxter_poker.interfaces.table_state import Prompt, TableState
from baxter_poker.records.journal import read_journal
from baxter_poker.sim.people.intruder import Intruder
from baxter_poker.sim.people.movements import PersonsHand, Running
from baxter_poker.sim.robot.servos import TICK
from baxter_poker.sim.settings import TRUTH_FILE
from baxter_poker.wiring.settings import Settings


class Midway(Random):
    """A hand at the middle, 6.5 cm high and 15 cm over, that stays for 1.75 s."""

    def random(self):
        return 0.5


def intrude(simulation, table, cup, moves):
    """The left arm is at `cup`, and turns its wrist while `moves(seconds since the crossing)`."""
    baxter, record, seconds = simulation.baxter, {}, 0
    there = baxter.arms["left"].solve(
        pointing(cup, (0, 0, -1)), baxter.joints("left"), Match.DIRECTION
    )
    for _ in range(500):
        baxter.command("left", there)
        simulation.step()
    hand = PersonsHand(simulation.world, table)
    running = Running(Intruder(baxter, hand, table, bool).intrude(Midway(), record.update))
    while not running.finished:
        running.step(TICK)
        seconds += TICK * hand.is_over_the_line
        baxter.cuffs_held = set() if moves(seconds) else {"left"}
        baxter.command("left", baxter.joints("left") + 0.1 * np.eye(7)[6])
        simulation.step()
    return record


CLOSE, FAR = (0.68, 0.05, -0.1), (0.55, 0.45, 0)


@pytest.mark.parametrize(
    ("cup", "moving", "near", "halted_after", "after_crossing"),
    [
        (CLOSE, (0, 0.4), True, 0.35, 0.4),
        (CLOSE, (1.0, 1.3), True, 0.3, 1.3),
        (CLOSE, (1.7, 9), True, 1.0, 2.7),
        (FAR, (0, 0.8), False, 0.8, 0.8),
        (CLOSE, (9, 9), False, 0, 0),
    ],
    ids=["halts", "starts later", "starts as the hand is due to leave", "far", "at rest"],
)
def test_the_halt_is_timed_from_when_the_hand_is_near_a_moving_arm(
    simulate, table, cup, moving, near, halted_after, after_crossing
):
    record = intrude(simulate(), table, cup, lambda seconds: moving[0] <= seconds < moving[1])
    assert (record["near"], record["arm"]) == (near, "left" * near)
    assert record["halted_after"] == pytest.approx(halted_after, abs=0.05)
    assert record["after_crossing"] == pytest.approx(after_crossing, abs=0.02)
    assert record["fingertips"] == [0.77, 0, 0.065]


def test_an_arm_that_moves_again_while_the_hand_is_in_has_not_halted(simulate, table):
    record = intrude(simulate(), table, CLOSE, lambda seconds: seconds < 0.3 or 1.2 < seconds < 1.3)
    assert record["halted_after"] > 1


def faults_within(simulation, seconds, folder):
    for _ in range(round(seconds / TICK)):
        simulation.step()
    return [event for event in read_journal(folder / TRUTH_FILE) if event["event"] == "fault"]


def test_faults_do_not_wait_for_a_move_and_hands_come_in_all_along_the_line(simulate, tmp_path):
    simulation = simulate(faults=("camera-loss", "estop", "intrusions"))
    lost, stopped, *intrusions = faults_within(simulation, 200, tmp_path)
    assert (lost["name"], lost["moving"], stopped["name"]) == ("camera-loss", False, "estop")
    places = np.array([intrusion["fingertips"] for intrusion in intrusions])
    least, most = np.array([(0.72, -0.45, 0.01), (0.82, 0.45, 0.12)])
    shares = (places - least) / (most - least)
    assert (np.abs(shares - 0.5) <= 0.5).all()
    assert (np.ptp(shares, axis=0) > 0.7).all()


def test_no_hand_reaches_in_while_it_could_be_read_as_an_answer(simulate, tmp_path):
    simulation = simulate(Settings(no_screen=True), opponent="human", faults=("intrusions",))
    simulation.person.notice(TableState(prompt=Prompt(1, "action")))
    assert faults_within(simulation, 20, tmp_path) == []
    simulation.person.notice(TableState())
    assert faults_within(simulation, 10, tmp_path)

import pytest

from baxter_poker.interfaces.goals import ArmStatus, Motion
from baxter_poker.interfaces.orders import OrderKind
from baxter_poker.interfaces.robot import Cause
from baxter_poker.records.journal import read_journal
from baxter_poker.sim.settings import TRUTH_FILE


def seconds_until_an_order(simulation, at_most):
    start = simulation.now()
    while not simulation.faults.orders and simulation.now() - start < at_most:
        simulation.step()
    return simulation.now() - start


@pytest.mark.parametrize("stops_at", [0.1, 0.5, 0.95])
def test_the_operator_resumes_only_after_a_halt_has_been_timed(simulate, stops_at):
    simulation = simulate(faults=("node-crash",))
    seconds_until_an_order(simulation, stops_at)
    simulation.faults.status = ArmStatus(Motion.STOPPED, (Cause.DEAD_NODE,))
    assert 1 < seconds_until_an_order(simulation, at_most=3) < 2
    assert [order.kind for order in simulation.faults.orders] == [OrderKind.RESUME]


def test_the_operator_resets_an_estop_during_a_pause_and_leaves_the_pause_alone(simulate):
    simulation = simulate(faults=("node-crash",))
    simulation.baxter.press_estop(True)
    simulation.baxter.press_estop(False)
    assert Cause.ESTOP in simulation.baxter.alarms()
    simulation.faults.status = ArmStatus(Motion.STOPPED, (Cause.ESTOP, Cause.PAUSE))
    seconds_until_an_order(simulation, at_most=3)
    assert not simulation.faults.orders
    assert not simulation.baxter.alarms()


def test_faults_that_need_no_move_strike_one_after_another(simulate, tmp_path):
    names = ("clock-skew", "estop", "cuff", "collision", "camera-loss", "node-crash")
    simulation = simulate(faults=names)
    while simulation.now() < 15 * len(names):
        simulation.step()
    struck = [e["name"] for e in read_journal(tmp_path / TRUTH_FILE) if e["event"] == "fault"]
    assert struck == list(names)

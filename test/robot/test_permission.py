from collections import deque
from itertools import chain

import pytest

from baxter_poker.interfaces.goals import Motion
from baxter_poker.interfaces.observations import Watch
from baxter_poker.interfaces.robot import ArmError, Cause
from baxter_poker.petri.engine import Engine
from baxter_poker.petri.formats import load_net
from baxter_poker.robot.safety.permission import NET_FILE
from baxter_poker.robot.safety.supervisor import HaltedError, Supervisor

CAUSES = {cause.value for cause in Cause}
STOPS = sorted(set(Cause) - {Cause.HAND, Cause.BLIND})


@pytest.fixture(scope="module")
def edges():
    """Every firing from every marking that can be reached."""
    engine = Engine(load_net(NET_FILE))
    first = frozenset(engine.start().marking.items())
    seen, queue, edges = {first}, deque([first]), []
    while queue:
        marking = queue.popleft()
        for transition in engine.start(dict(marking)).choices():
            run = engine.start(dict(marking))
            run.fire(transition)
            after = frozenset(run.marking.items())
            edges.append((set(dict(marking)), transition, set(run.marking)))
            if after not in seen:
                seen.add(after)
                queue.append(after)
    return edges


def test_no_marking_has_motion_together_with_a_stop_or_a_wait(edges):
    moving = [after for _, _, after in edges if "moving" in after]
    assert moving
    assert all(marking == {"moving", "armed"} for marking in moving)


def test_every_cause_can_arise_in_every_marking(edges):
    raised = {}
    for before, _, after in edges:
        raised.setdefault(frozenset(before), set()).update(after & CAUSES)
    assert len(raised) > 1000
    assert all(causes | (before & CAUSES) == CAUSES for before, causes in raised.items())


def test_only_the_operator_ends_a_stop_and_only_once_its_cause_is_gone(edges):
    stops = {cause.value for cause in STOPS}
    for before, transition, after in edges:
        if before & (stops | {"stopped"}) and not after & (stops | {"stopped"}):
            assert (transition, before & stops) == ("resume", set())


class Bench:
    """A robot and a clock. Things happen at set times."""

    def __init__(self):
        self.time, self.raised, self.statuses, self.each_tick = 0.0, set(), [], lambda: None
        self.supervisor = Supervisor(self, self, self.statuses.append)

    def alarms(self):
        return self.raised

    def now(self):
        return self.time

    def sleep_until(self, moment):
        self.time = moment
        self.each_tick()

    def start_time(self, watcher=""):
        with self.supervisor.permit(watcher, lambda: None):
            return self.time


@pytest.mark.parametrize("cause", STOPS)
def test_a_stop_halts_a_move_and_lasts_until_the_operator_resumes(cause):
    bench = Bench()
    with bench.supervisor.permit("", lambda: None):
        bench.supervisor.verify("", exposed=False)
        bench.raised = {cause}
        with pytest.raises(HaltedError):
            bench.supervisor.verify("", exposed=False)

    def operator():
        bench.raised = {cause} if bench.time < 3 else set()
        if bench.time < 2 or bench.time > 60:
            bench.supervisor.resume()

    bench.each_tick = operator
    assert 60 < bench.start_time() < 61
    stops = [(s.causes, s.lasting) for s in bench.statuses if s.motion is Motion.STOPPED]
    assert stops == [((cause,), (cause,)), ((cause,), ())]


def test_a_move_is_announced_before_it_starts():
    bench = Bench()
    bench.each_tick = lambda: heard.append(bench.statuses[-1].motion)
    heard = []
    assert bench.start_time() >= 0.3
    assert set(heard) == {Motion.MOVING}


def test_the_arms_wait_for_a_hand_to_go_and_then_go_on_by_themselves():
    bench = Bench()
    bench.each_tick = lambda: bench.supervisor.saw(Watch("left", hand=bench.time < 30))
    assert 30.4 < bench.start_time("left") < 31
    assert Cause.HAND in chain(*(status.causes for status in bench.statuses))


@pytest.mark.parametrize("verdict", [Watch("right"), Watch("extra"), Watch("left", blind=True)])
def test_only_a_clear_frame_from_the_watching_camera_lets_an_arm_start(verdict):
    bench = Bench()
    bench.each_tick = lambda: bench.supervisor.saw(verdict)
    with pytest.raises(ArmError, match="cannot see the table with my left camera"):
        bench.start_time("left")


def test_something_that_stays_over_the_line_is_asked_about():
    bench = Bench()
    bench.each_tick = lambda: bench.supervisor.saw(Watch("left", hand=True))
    with pytest.raises(ArmError, match="stays over the line"):
        bench.start_time("left")

"""A lab's own nodes that let the game down, as the game node sees them."""

import threading
from contextlib import suppress

import actionlib
import pytest
import rospy
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from std_msgs.msg import Empty

from baxter_poker import msg, srv
from baxter_poker.interfaces.goals import ZERO, Aim, Goal, Skill
from baxter_poker.interfaces.observations import ReadRequest
from baxter_poker.interfaces.table_state import HandRecord
from baxter_poker.ros.graph import names
from baxter_poker.ros.graph.diagnostics import start_diagnostics
from baxter_poker.ros.graph.remote import RemoteManipulation, RemotePerception, remote_player
from baxter_poker.ros.graph.runtime import wait_for

TO_CALL_1 = HandRecord("limit", 1, 2, (50, 50), ("", "AsKs"))
SOON, AMPLE = 0.5, 60


@pytest.fixture(scope="module", autouse=True)
def _node():
    rospy.init_node("lab", disable_signals=True)
    rospy.set_param("/poker/launched", dict.fromkeys(("decision", "vision", "arm"), False))
    start_diagnostics()


def given(seconds, make):
    rospy.set_param("/poker/answer_timeout", seconds)
    return make()


def heartbeat(node):
    publisher = rospy.Publisher(f"/poker/alive/{node}", Empty, queue_size=1)

    def beat(_):
        with suppress(rospy.ROSException):
            publisher.publish()

    return rospy.Timer(rospy.Duration(0.05), beat)


@pytest.mark.parametrize(
    ("answer", "seconds", "verb", "reason"),
    [
        (None, SOON, "fold", "The decision node gave no answer"),
        (lambda _: ("raise", 0, "Why not"), AMPLE, "raise", "Why not"),
        (lambda _: ("raise", 9, ""), AMPLE, "fold", "The node /lab answered 'raise 9', where"),
        (lambda _: 1 / 0, AMPLE, "fold", "The node /lab failed"),
        (lambda _: rospy.sleep(AMPLE), SOON, "fold", "The node /lab gave no answer"),
    ],
)
def test_a_decision_node_is_obeyed_or_named(answer, seconds, verb, reason, request):
    if answer:
        request.addfinalizer(rospy.Service(names.CHOOSE_ACTION, srv.ChooseAction, answer).shutdown)
    player = given(seconds, remote_player)
    play = player.decide("ichen", TO_CALL_1)
    player.observe("ichen", TO_CALL_1, 1)
    assert play.verb == verb
    assert play.explanation.reasons[0].startswith(reason)
    [status] = rospy.wait_for_message("/diagnostics", DiagnosticArray).status
    assert (status.level == DiagnosticStatus.ERROR) == (verb == "fold")


def test_a_vision_node_that_is_wrong_or_slow_leaves_baxter_unsure():
    answers = [["As"], ["Kd"], ["ace"], ["As", "Ks"]]

    def read(goal):
        goal.set_accepted()
        if answers:
            goal.set_succeeded(msg.ReadCardsResult(msg.Reading(cards=answers.pop(0))))

    actionlib.ActionServer(names.READ_CARDS, msg.ReadCardsAction, read, auto_start=False).start()
    heartbeat("vision")
    look, patient = (
        ReadRequest(Aim("left", (ZERO,)), absent=("Kd",)),
        given(AMPLE, RemotePerception),
    )
    assert patient.read(look).cards == ("As",)
    while answers:
        assert patient.read(look).doubt == "The node /lab answered with cards that cannot be there"
    hasty = given(SOON, RemotePerception)
    assert hasty.read(look).doubt == "The node /lab gave no answer within 0.5 s"
    assert hasty.locate(look.aim, chip=True) is None
    assert hasty.glance("left").blind


def test_an_arm_node_that_falls_silent_has_its_goal_cancelled():
    beats, cancelled = heartbeat("arm"), threading.Event()

    def hang(goal):
        goal.set_accepted()
        beats.shutdown()

    server = actionlib.ActionServer(
        names.PERFORM, msg.PerformAction, hang, lambda _: cancelled.set(), auto_start=False
    )
    server.start()
    attempt = given(3, RemoteManipulation).perform(Goal(Skill.REST), lambda _: None)
    assert attempt.error == "The node /lab has sent no heartbeat for 3 s"
    wait_for("the cancellation", cancelled.is_set)

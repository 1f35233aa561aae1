"""The decision node: is sent what Baxter's seat may know, and answers with an action and why."""

from __future__ import annotations

from typing import Any

import rospy

import baxter_poker.msg as msg
import baxter_poker.srv as srv
from baxter_poker.errors import PokerError
from baxter_poker.interfaces.table_state import HandRecord
from baxter_poker.ros.graph import names
from baxter_poker.ros.graph.liveness import start_heartbeat
from baxter_poker.ros.graph.messages import from_message, to_message
from baxter_poker.ros.graph.runtime import game_settings
from baxter_poker.wiring.decision import seat_baxter


def main() -> None:
    player = seat_baxter(game_settings())

    def decide(request: Any) -> Any:
        try:
            play = player.decide(request.policy, from_message(request.record, HandRecord))
        except PokerError as error:
            return srv.DecideResponse(error=str(error))
        return srv.DecideResponse(play=to_message(play, msg.Play))

    def observe(request: Any) -> Any:
        try:
            player.observe(request.policy, from_message(request.record, HandRecord), request.seat)
        except PokerError as error:
            return srv.ObserveResponse(error=str(error))
        return srv.ObserveResponse()

    def forget(request: Any) -> Any:
        player.forget()
        return srv.ForgetResponse()

    def meet(request: Any) -> Any:
        player.meet(request.people)
        return srv.MeetResponse()

    rospy.Service(names.MEET, srv.Meet, meet)
    rospy.Service(names.FORGET, srv.Forget, forget)
    rospy.Service(names.DECIDE, srv.Decide, decide)
    rospy.Service(names.OBSERVE, srv.Observe, observe)
    start_heartbeat("decision")
    rospy.spin()

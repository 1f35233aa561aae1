"""The arm node: performs goals, which can be cancelled, and keeps the LCD up to date."""

from __future__ import annotations

from typing import Any

import actionlib
import msgspec
import rospy

from baxter_poker import msg
from baxter_poker.errors import PokerError
from baxter_poker.game.lcd import Lcd
from baxter_poker.game.state import TableState
from baxter_poker.robot.goals import DroppedError, Goal
from baxter_poker.robot.skills import Skills
from baxter_poker.ros import names
from baxter_poker.ros.messages import from_message, to_message
from baxter_poker.ros.runtime import RosClock, game_table
from baxter_poker.ros.topic_robot import TopicRobot


def main() -> None:
    table, robot = game_table(), TopicRobot()
    skills, lcd = Skills(robot, RosClock(), table), Lcd(robot.show)

    def perform(goal: Any) -> None:
        try:
            aim = skills.perform(from_message(goal, Goal), server.is_preempt_requested)
        except (PokerError, msgspec.ValidationError, rospy.ROSException) as error:
            end = server.set_preempted if server.is_preempt_requested() else server.set_aborted
            end(msg.PerformResult(error=str(error), dropped=isinstance(error, DroppedError)))
        else:
            server.set_succeeded(msg.PerformResult(aim=to_message(aim, msg.Aim)))

    def show(state: Any) -> None:
        lcd.update(from_message(state, TableState))

    rospy.Subscriber(names.STATE, msg.TableState, show, queue_size=1, tcp_nodelay=True)
    server = actionlib.SimpleActionServer(
        names.PERFORM, msg.PerformAction, perform, auto_start=False
    )
    server.start()
    rospy.spin()

"""Choosing the driver for the robot on this master."""

from __future__ import annotations

from baxter_poker.robot.protocol import Robot
from baxter_poker.ros.topic_robot import TopicRobot
from baxter_poker.table.layout import Table


def connect_robot(table: Table) -> Robot:
    return TopicRobot()

"""A suction gripper's commands and state."""

from __future__ import annotations

import json
from typing import Any

import rospy

from baxter_poker.msg import (
    AnalogIOState,
    EndEffectorCommand,
    EndEffectorProperties,
    EndEffectorState,
)
from baxter_poker.robot.protocol import GRIP_ATTEMPT_SECONDS
from baxter_poker.ros.simulator.bus import Bus
from baxter_poker.sim.baxter import SimulatedBaxter
from baxter_poker.table.layout import Side

_SUCTION_ID = 65537
_FULL_VACUUM_READING = 77  # of 255, so that the default threshold of 18% is where a grip begins


class SuctionGripper:
    def __init__(self, bus: Bus, baxter: SimulatedBaxter, side: Side) -> None:
        self._bus = bus
        self._baxter = baxter
        self._side: Side = side
        self._cup = baxter.grippers[side]
        self._last = EndEffectorCommand()
        topic = f"/robot/end_effector/{side}_gripper"
        bus.subscribe(f"{topic}/command", EndEffectorCommand, self._obey)
        bus.publish(f"{topic}/state", EndEffectorState, 20, self._state)
        bus.publish(f"{topic}/properties", EndEffectorProperties, 5, self._properties)
        sensor = f"/robot/analog_io/{side}_vacuum_sensor_analog/state"
        bus.publish(
            sensor, AnalogIOState, 20, lambda: AnalogIOState(bus.stamp, self._reading(), True)
        )

    def _obey(self, command: Any) -> None:
        if command.id != _SUCTION_ID or command == self._last:
            return
        self._last = command
        if command.command == EndEffectorCommand.CMD_GO:
            try:
                seconds = float(
                    json.loads(command.args or "{}").get(
                        "grip_attempt_seconds", GRIP_ATTEMPT_SECONDS
                    )
                )
            except (ValueError, TypeError, AttributeError):
                rospy.logwarn("the gripper cannot understand %r", command.args)
            else:
                self._baxter.grippers.grip(self._side, seconds)
        elif command.command in (EndEffectorCommand.CMD_RELEASE, EndEffectorCommand.CMD_STOP):
            self._baxter.release(self._side)

    def _reading(self) -> int:
        return round(self._cup.firmness * _FULL_VACUUM_READING)

    def _state(self) -> Any:
        vacuum = self._baxter.holding(self._side)
        details = {
            "vacuum": vacuum,
            "sucking": self._cup.active,
            "blowing": self._cup.firmness > 0 and not self._cup.active,
            "vacuum sensor": self._reading(),
        }
        return EndEffectorState(
            timestamp=self._bus.stamp,
            id=_SUCTION_ID,
            enabled=1,
            calibrated=1,
            ready=1,
            gripping=int(vacuum),
            state=json.dumps(details),
            command=self._last.command,
            command_sender=self._last.sender,
            command_sequence=self._last.sequence,
        )

    def _properties(self) -> Any:
        return EndEffectorProperties(
            id=_SUCTION_ID,
            ui_type=EndEffectorProperties.SUCTION_CUP_GRIPPER,
            product="Simulated suction gripper",
            controls_grip=True,
            senses_grip=True,
        )

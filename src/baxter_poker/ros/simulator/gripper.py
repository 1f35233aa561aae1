"""Each kind of gripper's commands and state."""

from __future__ import annotations

import json
from typing import Any, ClassVar, Dict, Mapping

import msgspec
import rospy
from sensor_msgs.msg import JointState

from baxter_poker.msg import AnalogIOState, EndEffectorProperties, EndEffectorState
from baxter_poker.msg import EndEffectorCommand as Command
from baxter_poker.ros.simulator.body import publish_joints
from baxter_poker.ros.simulator.scheduler import Scheduler
from baxter_poker.sim.robot.baxter import SimulatedBaxter
from baxter_poker.sim.robot.grippers import USUAL_ATTEMPT_SECONDS
from baxter_poker.sim.simulation import TICK
from baxter_poker.table.layout import Side

_FULL_VACUUM_READING = 255
_OPEN, _ON_A_CHIP, _CLOSED = 100.0, 57.0, 0.0
_FINGER_TRAVEL = 0.0208
_STROKE_SECONDS = 0.5


def add_gripper(scheduler: Scheduler, baxter: SimulatedBaxter, side: Side) -> None:
    kind = "electric" if scheduler.quirks.rethink else baxter.grippers[side].kind
    {"suction": _Cup, "electric": _Fingers, "none": _Passive}[kind](scheduler, baxter, side)


class _Passive:
    """What the robot reports of a bare wrist or a custom tool, and all that grippers share."""

    PROPERTIES: ClassVar[dict[str, object]] = {
        "id": 131073,
        "ui_type": EndEffectorProperties.PASSIVE_GRIPPER,
    }

    def __init__(self, scheduler: Scheduler, baxter: SimulatedBaxter, side: Side) -> None:
        self._scheduler = scheduler
        self._baxter = baxter
        self._side: Side = side
        self._gripper = baxter.grippers[side]
        self._last = Command()
        properties = EndEffectorProperties(product="Simulated gripper", **self.PROPERTIES)
        topic = f"/robot/end_effector/{side}_gripper"
        scheduler.subscribe(f"{topic}/command", Command, self._hear)
        scheduler.publish_io(f"{topic}/state", EndEffectorState, self._state)
        scheduler.publish_io(f"{topic}/properties", EndEffectorProperties, lambda: properties)

    def _obey(self, command: str, arguments: Mapping[str, float]) -> None:
        pass

    def _readings(self) -> dict[str, object]:
        return {}

    def _hear(self, command: Any) -> None:
        if command.id != self.PROPERTIES["id"] or command == self._last:
            return
        self._last = command
        try:
            arguments = msgspec.json.decode(command.args or "{}", type=Dict[str, float])
        except msgspec.DecodeError:
            rospy.logwarn("the gripper cannot understand %r", command.args)
        else:
            self._obey(command.command, arguments)

    def _state(self) -> Any:
        return EndEffectorState(
            timestamp=self._scheduler.stamp,
            id=self.PROPERTIES["id"],
            gripping=int(self._gripper.holding),
            command=self._last.command,
            command_sender=self._last.sender,
            command_sequence=self._last.sequence,
            **{"enabled": 1, "calibrated": 1, "ready": 1, **self._readings()},
        )


class _Cup(_Passive):
    PROPERTIES: ClassVar[dict[str, object]] = {
        "id": 65537,
        "ui_type": EndEffectorProperties.SUCTION_CUP_GRIPPER,
        "controls_grip": True,
        "senses_grip": True,
    }

    def __init__(self, scheduler: Scheduler, baxter: SimulatedBaxter, side: Side) -> None:
        super().__init__(scheduler, baxter, side)
        sensor = f"/robot/analog_io/{side}_vacuum_sensor_analog/state"
        scheduler.publish_io(
            sensor, AnalogIOState, lambda: AnalogIOState(scheduler.stamp, self._vacuum(), True)
        )

    def _obey(self, command: str, arguments: Mapping[str, float]) -> None:
        if command == Command.CMD_GO:
            seconds = arguments.get("grip_attempt_seconds", USUAL_ATTEMPT_SECONDS)
            self._baxter.grippers.grip(self._side, seconds)
        elif command in (Command.CMD_RELEASE, Command.CMD_STOP):
            self._baxter.release(self._side)
        elif command == Command.CMD_CONFIGURE:
            threshold = arguments.get("vacuum_sensor_threshold", self._gripper.threshold)
            blow_off = arguments.get("blow_off_seconds", self._gripper.blow_off)
            self._baxter.set_suction(self._side, threshold, blow_off)

    def _vacuum(self) -> int:
        return round(self._gripper.vacuum / 100 * _FULL_VACUUM_READING)

    def _readings(self) -> dict[str, object]:
        details = {
            "vacuum": self._gripper.holding,
            "sucking": self._gripper.active,
            "blowing": self._gripper.firmness > 0 and not self._gripper.active,
            "vacuum sensor": self._vacuum(),
        }
        return {"state": json.dumps(details)}


class _Fingers(_Passive):
    """They take no order to move until they have been calibrated, by closing and opening."""

    PROPERTIES: ClassVar[dict[str, object]] = {
        "id": 65538,
        "ui_type": EndEffectorProperties.ELECTRIC_GRIPPER,
        "firmware_date": "2014/7/24 18:30:00",
        **dict.fromkeys(["has_calibration", "controls_grip", "senses_grip"], True),
        **dict.fromkeys(["controls_position", "senses_position"], True),
    }

    def __init__(self, scheduler: Scheduler, baxter: SimulatedBaxter, side: Side) -> None:
        super().__init__(scheduler, baxter, side)
        self._gripper.calibrated = scheduler.quirks.rethink
        self._position = self._target = _OPEN
        self._calibrating = False
        scheduler.each_tick.append(self._step)
        publish_joints(scheduler, 38, self._joints)

    def _obey(self, command: str, arguments: Mapping[str, float]) -> None:
        if command in (Command.CMD_CALIBRATE, Command.CMD_CLEAR_CALIBRATION, Command.CMD_REBOOT):
            self._baxter.release(self._side)
            self._gripper.calibrated, self._calibrating = False, command == Command.CMD_CALIBRATE
            self._target = _CLOSED if self._calibrating else self._position
        elif self._gripper.calibrated:
            go = min(max(arguments.get("position", self._target), _CLOSED), _OPEN)
            targets = {Command.CMD_GO: go, Command.CMD_GRIP: _CLOSED, Command.CMD_RELEASE: _OPEN}
            if command in targets:
                self._target = targets[command]
                move = self._baxter.grip if self._target < _ON_A_CHIP else self._baxter.release
                move(self._side)
            elif command == Command.CMD_STOP:
                self._target = self._position

    def _destination(self) -> float:
        return self._target if self._gripper.piece is None else max(self._target, _ON_A_CHIP)

    def _step(self) -> None:
        stride = _OPEN * TICK / _STROKE_SECONDS
        self._position = min(
            max(self._destination(), self._position - stride), self._position + stride
        )
        if self._calibrating and self._position == self._target:
            self._gripper.calibrated = self._position == _OPEN
            self._target, self._calibrating = _OPEN, not self._gripper.calibrated

    def _readings(self) -> dict[str, object]:
        moving = self._position != self._destination()
        return {
            "calibrated": int(self._gripper.calibrated),
            "ready": int(not moving and not self._calibrating),
            "moving": int(moving),
            "missed": int(self._gripper.calibrated and self._position == _CLOSED),
            "position": self._position,
        }

    def _joints(self) -> Any:
        fingers = [f"{self._side[0]}_gripper_{finger}_finger_joint" for finger in "lr"]
        gap = _FINGER_TRAVEL * self._position / _OPEN
        return JointState(self._scheduler.header(), fingers, [gap, -gap], [0.0, 0.0], [0.0, 0.0])

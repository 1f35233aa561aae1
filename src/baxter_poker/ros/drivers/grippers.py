"""A cup, fingers or nothing, over either driver's link to a gripper."""

from __future__ import annotations

import json
from typing import Any, Callable, Mapping, Protocol

import rospy

from baxter_poker.errors import InputError
from baxter_poker.interfaces.robot import GRIP_ATTEMPT_SECONDS, ArmError
from baxter_poker.msg import EndEffectorCommand as Command
from baxter_poker.msg import EndEffectorProperties, EndEffectorState
from baxter_poker.ros.drivers.signals import Latest, Signals
from baxter_poker.ros.graph.runtime import RosClock
from baxter_poker.table.layout import Side

KINDS = {
    EndEffectorProperties.SUCTION_CUP_GRIPPER: "suction",
    EndEffectorProperties.ELECTRIC_GRIPPER: "electric",
}
"""The table file's word for each `ui_type`."""

_TRUE = EndEffectorState.STATE_TRUE  # flags have a third value, which is "unknown"
_OPEN, _CLOSED = EndEffectorState.POSITION_OPEN, EndEffectorState.POSITION_CLOSED
_FULL_VACUUM = 255
_FINGER_SETTINGS = {"velocity": 50.0, "moving_force": 40.0, "holding_force": 30.0, "dead_zone": 5.0}
_RESEND_AFTER_SECONDS = (0.3, 0.6)
_TOO_LATE_SECONDS = 0.5
_ECHO_SECONDS = 1.0
_STEP_SECONDS = 5.0
_POLL_SECONDS = 0.02


class GripperLink(Protocol):
    """Made only once commands get through."""

    def send(self, command: str, arguments: Mapping[str, float]) -> None: ...


def gripper_topic(side: Side) -> str:
    return f"/robot/end_effector/{side}_gripper"


class Gripper:
    """An arm that the table file gives no gripper. Whatever it has is left alone."""

    def prepare(self) -> None:
        pass

    def grip(self) -> None:
        pass

    def release(self) -> None:
        pass

    def holding(self) -> bool:
        return False

    def vacuum(self) -> float:
        return 0.0

    def set_suction(self, threshold: float, blow_off: float) -> None:
        pass


def fitted_gripper(
    side: Side, kind: str, link: Callable[[Side], GripperLink], signals: Signals
) -> Gripper:
    if kind == "none":
        return Gripper()
    state = Latest(f"{gripper_topic(side)}/state", EndEffectorState)
    properties = Latest(f"{gripper_topic(side)}/properties", EndEffectorProperties).wait()
    if (found := KINDS.get(properties.ui_type, "none")) != kind:
        raise InputError(
            f"the table file's arms.{side}.kind is {kind}, and the robot reports {found}; "
            "correct the file, or fit that gripper"
        )
    state.wait()
    channel = _Channel(link(side), state)
    return _Cup(side, channel) if kind == "suction" else _Fingers(side, channel, signals)


class _Channel:
    """Commands out and state in. A command that the state does not echo is sent again."""

    def __init__(self, link: GripperLink, state: Latest) -> None:
        self._link, self._state = link, state
        self._last: tuple[str, Mapping[str, float]] = ("", {})
        self._echo_before: object = None
        self._resend_at: list[float] = []

    @property
    def state(self) -> Any:
        return self._state.message

    def send(self, command: str, arguments: Mapping[str, float]) -> None:
        self._last, self._echo_before = (command, arguments), self._echo()
        self._resend_at = [rospy.get_time() + delay for delay in _RESEND_AFTER_SECONDS]
        self._link.send(command, arguments)

    def deliver(self, command: str, arguments: Mapping[str, float]) -> bool:
        """Whether it is echoed. This waits, since the next command would end the resending."""
        self.send(command, arguments)
        deadline = rospy.get_time() + _ECHO_SECONDS
        while not (heard := self._is_echoed()) and rospy.get_time() < deadline:
            RosClock().sleep_until(rospy.get_time() + _POLL_SECONDS)
            self.insist()
        return heard

    def insist(self) -> None:
        if self._is_echoed():
            self.give_up()
        elif self._resend_at and 0 < rospy.get_time() - self._resend_at[0] < _TOO_LATE_SECONDS:
            del self._resend_at[0]
            self._link.send(*self._last)

    def give_up(self) -> None:
        self._resend_at = []

    def _is_echoed(self) -> bool:
        return bool(self.state.command == self._last[0] and self._echo() != self._echo_before)

    def _echo(self) -> object:
        return self.state.command_sender, self.state.command_sequence


class _Cup(Gripper):
    def __init__(self, side: Side, channel: _Channel) -> None:
        self._side, self._channel = side, channel
        self._unheard: dict[str, float] = {}

    def grip(self) -> None:
        self._configure()
        self._channel.send(Command.CMD_GO, {"grip_attempt_seconds": GRIP_ATTEMPT_SECONDS})

    def release(self) -> None:
        self._configure()
        self._channel.send(Command.CMD_RELEASE, {})

    def holding(self) -> bool:
        return bool(self._details().get("vacuum"))

    def vacuum(self) -> float:
        return 100 * float(self._details().get("vacuum sensor", 0)) / _FULL_VACUUM

    def set_suction(self, threshold: float, blow_off: float) -> None:
        self._unheard = {"vacuum_sensor_threshold": threshold, "blow_off_seconds": blow_off}
        self._configure()

    def _configure(self) -> None:
        # Twice, since the first echo may be of the defaults that the SDK sends as it connects.
        echoes = (self._channel.deliver(Command.CMD_CONFIGURE, self._unheard) for _ in range(2))
        if self._unheard and not all(echoes):
            rospy.logwarn("the %s cup has not echoed its settings; they will be resent", self._side)
        else:
            self._unheard = {}

    def _details(self) -> Any:
        self._channel.insist()
        return json.loads(self._channel.state.state or "{}")


class _Fingers(Gripper):
    """They keep still during any alarm.

    Fingers that are calibrated already are not tried out again: they may be holding a chip for a
    node that has died.
    """

    def __init__(self, side: Side, channel: _Channel, signals: Signals) -> None:
        self._side, self._channel, self._signals = side, channel, signals
        channel.send(Command.CMD_CONFIGURE, _FINGER_SETTINGS)

    def prepare(self) -> None:
        if self._signals.alarms() or (self._is("calibrated") and not self._is("error")):
            return
        verified = False
        try:
            verified = self._calibrate() and self._reaches(_CLOSED) and self._reaches(_OPEN)
        finally:
            if not verified:  # or the next start would take them for sound
                self._channel.send(Command.CMD_CLEAR_CALIBRATION, {})
        if not verified and not self._signals.alarms():
            raise ArmError(
                f"my {self._side} gripper does not calibrate, close and open; "
                "clear its fingers and check its cable"
            )

    def grip(self) -> None:
        self._go(_CLOSED)

    def release(self) -> None:
        self.prepare()  # a pick begins with this, while the fingers are still clear of the chips
        self._go(_OPEN)

    def holding(self) -> bool:
        self._insist()
        return self._is("gripping")

    def _go(self, position: float) -> None:
        if self._is("calibrated") and not self._signals.alarms():
            self._channel.send(Command.CMD_GO, {"position": position})

    def _calibrate(self) -> bool:
        if self._is("calibrated"):
            self._achieves(Command.CMD_CLEAR_CALIBRATION, {}, lambda: not self._is("calibrated"))
        if self._is("error"):
            self._achieves(Command.CMD_RESET, {}, lambda: not self._is("error"))
        calibrated = self._achieves(
            Command.CMD_CALIBRATE, {}, lambda: self._is("calibrated") and self._is("ready")
        )
        self._channel.send(Command.CMD_CONFIGURE, _FINGER_SETTINGS)
        return calibrated

    def _reaches(self, position: float) -> bool:
        def arrived() -> bool:
            gap = abs(self._channel.state.position - position)
            return bool(gap < _FINGER_SETTINGS["dead_zone"]) and not self._is("error")

        return self._achieves(Command.CMD_GO, {"position": position}, arrived)

    def _achieves(
        self, command: str, arguments: dict[str, float], done: Callable[[], bool]
    ) -> bool:
        if self._signals.alarms():
            return False
        self._channel.send(command, arguments)
        deadline = rospy.get_time() + _STEP_SECONDS
        while not done() and rospy.get_time() < deadline:
            RosClock().sleep_until(rospy.get_time() + _POLL_SECONDS)
            self._insist()
        return done()

    def _insist(self) -> None:
        if self._signals.alarms():
            self._channel.give_up()
        self._channel.insist()

    def _is(self, flag: str) -> bool:
        return bool(getattr(self._channel.state, flag) == _TRUE)

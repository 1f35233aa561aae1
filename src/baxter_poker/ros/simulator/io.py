"""Buttons, lights, navigators, the fan, and each hand's infrared range."""

from __future__ import annotations

from functools import partial
from typing import Any, Callable

from sensor_msgs.msg import Range

from baxter_poker.msg import (
    AnalogIOState,
    AnalogOutputCommand,
    DigitalIOState,
    DigitalOutputCommand,
    NavigatorState,
)
from baxter_poker.ros.simulator.scheduler import Scheduler
from baxter_poker.sim.robot.baxter import SimulatedBaxter
from baxter_poker.table.layout import SIDES, Side, Surface

_NAVIGATORS = (*SIDES, *(f"torso_{side}" for side in SIDES))
_BUTTONS = ("ok", "back", "show")
_LIGHTS = ("inner", "outer")
_FAN = "torso_fan"
_RANGER_ON_HAND = (0.032, -0.020245, 0.0288, 1)
_LONGEST_RANGE = 0.4
_NO_ECHO = 65.535


class Io:
    """Of the inputs, only the cuff, its round button and the range ever change."""

    def __init__(self, scheduler: Scheduler, baxter: SimulatedBaxter, surface: Surface) -> None:
        self._scheduler = scheduler
        self._baxter = baxter
        self._surface = surface
        self._outputs: dict[str, float] = {}
        scheduler.subscribe("/robot/digital_io/command", DigitalOutputCommand, self._set)
        scheduler.subscribe("/robot/analog_io/command", AnalogOutputCommand, self._set)
        self._analog(_FAN, self._output(_FAN))
        for place in _NAVIGATORS:
            self._add_navigator(place)
        for side in SIDES:
            self._add_hand(side)

    def _add_navigator(self, place: str) -> None:
        lights = {light: self._output(f"{place}_{light}_light") for light in _LIGHTS}
        for light, is_on in lights.items():
            self._digital(f"{place}_{light}_light", is_on)
        for button in _BUTTONS:
            self._digital(f"{place}_button_{button}", bool)
        self._analog(f"{place}_wheel", float)

        def state() -> Any:
            lit = [bool(is_on()) for is_on in lights.values()]
            return NavigatorState(_BUTTONS, [False] * len(_BUTTONS), 0, _LIGHTS, lit)

        topic = f"/robot/navigators/{place}_navigator/state"
        self._scheduler.publish_io(topic, NavigatorState, state)

    def _add_hand(self, side: Side) -> None:
        scheduler, baxter = self._scheduler, self._baxter
        name = f"{side}_hand_range"
        self._analog(name, lambda: self._distance(side) / scheduler.quirks.range_unit)
        scheduler.publish_io(f"/robot/range/{name}/state", Range, partial(self._range, side))
        if not scheduler.quirks.rethink:
            self._digital(f"{side}_lower_cuff", lambda: side in baxter.cuffs_held)
            self._digital(f"{side}_lower_button", partial(baxter.button, side))
            self._digital(f"{side}_upper_button", bool)
            self._digital(f"{side}_shoulder_button", bool)

    def _output(self, name: str) -> Callable[[], float]:
        self._outputs[name] = 0
        return lambda: self._outputs[name]

    def _set(self, command: Any) -> None:
        if command.name in self._outputs:
            self._outputs[command.name] = command.value

    def _digital(self, name: str, read: Callable[[], float]) -> None:
        def state() -> Any:
            return DigitalIOState(int(bool(read())), name not in self._outputs)

        self._scheduler.publish_io(f"/robot/digital_io/{name}/state", DigitalIOState, state)

    def _analog(self, name: str, read: Callable[[], float]) -> None:
        def state() -> Any:
            return AnalogIOState(self._scheduler.stamp, read(), name not in self._outputs)

        self._scheduler.publish_io(f"/robot/analog_io/{name}/state", AnalogIOState, state)

    def _range(self, side: Side) -> Any:
        return Range(
            header=self._scheduler.header(f"{side}_hand_range"),
            radiation_type=Range.INFRARED,
            max_range=_LONGEST_RANGE,
            range=self._distance(side),
        )

    def _distance(self, side: Side) -> float:
        """Only the table top gives an echo."""
        hand = self._baxter.arms[side].frames(self._baxter.true_joints(side))[7]
        origin, beam, top = (hand @ _RANGER_ON_HAND)[:3], hand[:3, 2], self._surface
        if not 0 < origin[2] - top.z <= -beam[2] * _LONGEST_RANGE:
            return _NO_ECHO
        distance = float((top.z - origin[2]) / beam[2])
        x, y, _ = origin + distance * beam
        return distance if top.x[0] <= x <= top.x[1] and top.y[0] <= y <= top.y[1] else _NO_ECHO

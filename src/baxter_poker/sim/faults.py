"""Things that go wrong on purpose, and the operator who puts them right."""

from __future__ import annotations

import math
from collections import deque
from functools import partial
from random import Random
from typing import Callable, Iterator, Mapping

from baxter_poker.geometry.poses import Array, pose
from baxter_poker.interfaces.goals import ArmStatus, Motion
from baxter_poker.interfaces.orders import Order, OrderKind
from baxter_poker.interfaces.robot import Cause
from baxter_poker.sim.people.intruder import Intruder
from baxter_poker.sim.people.movements import Movement
from baxter_poker.sim.robot.baxter import SimulatedBaxter
from baxter_poker.sim.robot.camera import SimulatedCamera
from baxter_poker.sim.settings import INTRUSIONS, PASSING_FAULTS, RANDOM, STUCK_CARDS, SimSettings
from baxter_poker.table.layout import SIDES, Side

_POLL = 0.01
_BETWEEN_FAULTS = (2.0, 12.0)
_BETWEEN_RANDOM_FAULTS = (20.0, 120.0)
_BETWEEN_INTRUSIONS = (1.0, 6.0)
_OPERATOR_SECONDS = 1.0
"""To react. Any sooner, and the arms would move again while a crash's halt is being timed."""
_SKEW_SECONDS = -47.0
_SLIP, _SLIP_TURN = (0.008, 0.014), math.radians(4)  # of a stuck card, under the one that is held


class Faults:
    """Each strikes once, whatever the arms are doing. `random` and `intrusions` go on for ever."""

    def __init__(
        self,
        settings: SimSettings,
        baxter: SimulatedBaxter,
        cameras: Mapping[Side, SimulatedCamera],
        intruder: Intruder,
        rng: Random,
        record: Callable[..., None],
    ) -> None:
        self._names = settings.faults
        self._rates = settings.rates()
        self._due: set[str] = {STUCK_CARDS} & set(settings.faults)
        """The mishaps that spoil the next pick that they can."""
        baxter.grippers.spoils_a_grip = lambda: self._befalls("missed-pick")
        baxter.grippers.slip_of_a_stuck_card = self._stick
        self._baxter = baxter
        self._cameras = cameras
        self._intruder = intruder
        self._rng = rng
        self._record = record
        self.status = ArmStatus()
        """What the arms last said of themselves, which the operator sees on their page."""
        self.crash_a_node: Callable[[Random], None] = lambda rng: None
        self.orders: deque[Order] = deque()

    def strike(self) -> Movement:
        happenings: dict[str, Callable[[str], Movement]] = {
            "estop": self._estop,
            "cuff": partial(self._while_touched, arms=self._baxter.cuffs_held),
            "collision": partial(self._while_touched, arms=self._baxter.colliding),
            "hand-over-table": self._hand_over_table,
            "camera-loss": self._camera_loss,
            "missed-pick": self._missed_pick,
            "dropped-card": self._dropped_card,
            "node-crash": self._node_crash,
            "clock-skew": self._clock_skew,
        }
        for name, calm in self._schedule():
            yield from self._await_the_moment(calm)
            while name == "hand-over-table" and not self._intruder.is_free:
                # Merely waiting would favour the moments just after a chore.
                yield from self._await_the_moment(_BETWEEN_INTRUSIONS)
            yield from happenings[name](name)

    def fumble(self) -> Movement:
        """Let cards fall at the rate that was set, each at some moment of its journey."""
        while self._rates["dropped-card"]:
            yield from self._until(lambda: self._card_carrier() is not None)
            if self._rng.random() < self._rates["dropped-card"]:
                yield self._rng.uniform(_POLL, 2.0)
                yield from self._dropped_card("dropped-card")
            yield from self._until(lambda: self._card_carrier() is None)

    def operate(self) -> Movement:
        """Once the cause of a stop has passed: reset, enable, and resume unless it is paused."""
        while True:
            yield from self._until(self._has_work)
            yield _OPERATOR_SECONDS
            if self._has_work():
                if self._baxter.stopped:
                    self._baxter.reset()
                self._baxter.enable(True)
                yield _OPERATOR_SECONDS / 4
                if Cause.PAUSE not in self.status.causes:
                    self.orders.append(Order(OrderKind.RESUME))
                yield _OPERATOR_SECONDS / 4  # for the order to arrive

    def _has_work(self) -> bool:
        if self.status.motion is not Motion.STOPPED or self._baxter.estop_pressed:
            return False
        return Cause.PAUSE not in self.status.causes or not self._baxter.enabled

    def _schedule(self) -> Iterator[tuple[str, tuple[float, float]]]:
        yield from ((name, _BETWEEN_FAULTS) for name in self._names if name in PASSING_FAULTS)
        while RANDOM in self._names:
            yield self._rng.choice(PASSING_FAULTS), _BETWEEN_RANDOM_FAULTS
        while INTRUSIONS in self._names:
            yield "hand-over-table", _BETWEEN_INTRUSIONS

    def _await_the_moment(self, calm: tuple[float, float]) -> Movement:
        yield self._rng.uniform(*calm)

    def _estop(self, name: str) -> Movement:
        self._baxter.press_estop(True)
        yield from self._time_the_halt(name, 2.0)
        self._baxter.press_estop(False)

    def _while_touched(self, name: str, arms: set[Side]) -> Movement:
        arms.add(self._rng.choice(SIDES))
        yield from self._time_the_halt(name, 1.5)
        arms.clear()

    def _hand_over_table(self, name: str) -> Movement:
        yield from self._intruder.intrude(self._rng, partial(self._record, "fault", name=name))

    def _camera_loss(self, name: str) -> Movement:
        for camera in self._cameras.values():
            camera.delivering = False
        yield from self._time_the_halt(name, 3.0)
        for camera in self._cameras.values():
            camera.delivering = True

    def _missed_pick(self, name: str) -> Movement:
        self._due.add(name)
        yield from self._until(lambda: name not in self._due)

    def _befalls(self, name: str) -> bool:
        rate = self._rates[name]
        if name not in self._due and not (rate and self._rng.random() < rate):
            return False
        self._due.discard(name)
        self._record("fault", name=name)
        return True

    def _stick(self) -> Array | None:
        if not self._befalls(STUCK_CARDS):
            return None
        way, heading = self._rng.uniform(*_SLIP), self._rng.uniform(0, math.tau)
        turn = self._rng.uniform(-_SLIP_TURN, _SLIP_TURN)
        return pose((way * math.cos(heading), way * math.sin(heading), 0), (0, 0, turn))

    def _dropped_card(self, name: str) -> Movement:
        yield from self._until(lambda: self._card_carrier() in self._baxter.moving_arms())
        if side := self._card_carrier():
            self._baxter.grippers.let_fall(side)
            self._record("fault", name=name)

    def _node_crash(self, name: str) -> Movement:
        self.crash_a_node(self._rng)
        yield from self._time_the_halt(name, 1.0)

    def _clock_skew(self, name: str) -> Movement:
        self._baxter.clock_offset = 0.0 if self._baxter.clock_offset else _SKEW_SECONDS
        self._record("fault", name=name)
        yield _POLL

    def _time_the_halt(self, name: str, lasting: float) -> Movement:
        """Let `lasting` seconds pass, and record how long the arms took to come to a standstill."""
        halted_after, moving = 0.0, bool(self._baxter.moving_arms())
        for tick in range(1, round(lasting / _POLL)):
            yield _POLL
            if self._baxter.moving_arms():
                halted_after = tick * _POLL
        self._record("fault", name=name, halted_after=round(halted_after, 2), moving=moving)

    def _card_carrier(self) -> Side | None:
        return next((side for side in SIDES if self._baxter.grippers.carries_a_card(side)), None)

    @staticmethod
    def _until(condition: Callable[[], bool]) -> Movement:
        while not condition():
            yield _POLL

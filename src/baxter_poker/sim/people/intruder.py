"""A hand that reaches over the line when it should not, and the timing of the arms' halt."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import cycle
from random import Random
from typing import Callable

from baxter_poker.sim.people.movements import Movement, PersonsHand, Running
from baxter_poker.sim.robot.baxter import SimulatedBaxter
from baxter_poker.sim.robot.hull import PERSONS_HAND
from baxter_poker.sim.robot.servos import TICK
from baxter_poker.table.layout import Table

NEAR = 0.15
"""From the surface of the hand or the forearm to that of a moving arm."""
_HEIGHTS, _DEPTHS = (0.01, 0.12), (0.1, 0.2)
_STAY_SECONDS = (1.0, 2.5)
_SECONDS_TO_JUDGE = 1.0
"""A hand that has come near stays this long, so that leaving cannot pass for a halt."""


@dataclass
class _Timing:
    """Moments are in seconds since the hand crossed the line."""

    now: float = 0.0
    still_from: float = 0.0
    near_from: float | None = None
    arm: str = ""
    least_gap: float = math.inf

    @property
    def undecided(self) -> bool:
        return self.near_from is not None and self.now < self.near_from + _SECONDS_TO_JUDGE


class Intruder:
    def __init__(
        self,
        baxter: SimulatedBaxter,
        hand: PersonsHand,
        table: Table,
        person_is_occupied: Callable[[], bool],
    ) -> None:
        self._baxter = baxter
        self._hand = hand
        self._table = table
        self._person_is_occupied = person_is_occupied
        self._seats = cycle(hand.places)

    @property
    def is_free(self) -> bool:
        return not self._hand.busy and not self._person_is_occupied()

    def intrude(self, rng: Random, record: Callable[..., None]) -> Movement:
        """From each seat in turn."""
        self._hand.lend_to(seat := next(self._seats))
        stay, across = rng.uniform(*_STAY_SECONDS), self._hand.place.across
        y, height, depth = (rng.uniform(*span) for span in (across, _HEIGHTS, _DEPTHS))
        line, z = self._table.line_x(y), self._table.surface.z + height
        yield from self._hand.glide_to((line + 0.001, y, z))
        reaching, timing = Running(self._hand.glide_to((line - depth, y, z))), _Timing()
        # They take it away when it is their turn, or it might be read as a gesture.
        while (
            not reaching.finished
            or timing.undecided
            or (timing.now < stay and not self._person_is_occupied())
        ):
            reaching.step(TICK)
            if self._hand.is_over_the_line:
                self._time(timing)
            yield TICK
        record(
            seat=seat,
            halted_after=round(timing.still_from - (timing.near_from or 0), 2),
            after_crossing=round(timing.still_from, 2),
            near=timing.near_from is not None,
            arm=timing.arm,
            gap=round(timing.least_gap, 3) if timing.still_from else None,
            fingertips=[round(metres, 3) for metres in (line - depth, y, height)],
        )
        yield from self._hand.withdraw()

    def _time(self, timing: _Timing) -> None:
        baxter, hand = self._baxter, self._hand.pose[None]
        for side in baxter.moving_arms():
            frames = baxter.arms[side].frames(baxter.true_joints(side))
            gap = baxter.contacts.hulls[side].gap(frames, PERSONS_HAND, hand)
            timing.still_from, timing.least_gap = timing.now + TICK, min(timing.least_gap, gap)
            if gap < NEAR and timing.near_from is None:
                timing.near_from, timing.arm = timing.now, side
        timing.now += TICK

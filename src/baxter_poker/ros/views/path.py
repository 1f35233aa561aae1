"""The path that each gripper's tip is planned to take."""

from __future__ import annotations

from typing import Any, Iterator, Mapping

from baxter_poker.geometry.kinematics import Arm
from baxter_poker.robot.planning.schedule import Schedule
from baxter_poker.ros.graph import names
from baxter_poker.ros.views.markers import Drawing, line
from baxter_poker.table.layout import Side

_EVERY = 10  # command periods between points
_COLOURS = {"left": (1, 0.85, 0.1, 1), "right": (0.2, 0.85, 1, 1)}


class PathView:
    def __init__(self, arms: Mapping[Side, Arm]) -> None:
        self._arms = arms
        self._schedule: Schedule | None = None
        self._fresh = False
        self._drawing = Drawing(names.PATH_MARKERS, self._draw)

    def note(self, schedule: Schedule) -> None:
        """Drawing is left to `refresh`, since it would hold up whoever steers the arms."""
        self._schedule, self._fresh = schedule, True

    def refresh(self) -> None:
        if self._fresh:
            self._fresh = False
            self._drawing.redraw()

    def _draw(self) -> Iterator[Any]:
        if (schedule := self._schedule) is None:
            return
        for side in schedule.moving:
            angles = schedule.angles[side]
            tips = self._arms[side].tip(angles[[*range(0, len(angles), _EVERY), -1]])
            yield line(side, tips[:, :3, 3], 0.006, _COLOURS[side])

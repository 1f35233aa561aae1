"""Keeping the pages up to date when the game runs in one process."""

from __future__ import annotations

import time

from baxter_poker.perception.chip_sieve import ChipSieve
from baxter_poker.sim.simulation import Simulation
from baxter_poker.table.layout import Table
from baxter_poker.vision.overlay import draw_overlay
from baxter_poker.web.server import PageServer

_CAMERA_SECONDS = 1.5


class PagePictures:
    """Nothing is rendered unless a browser is asking for it."""

    def __init__(self, simulation: Simulation, table: Table, page: PageServer) -> None:
        self._sieve = ChipSieve(simulation.baxter.description(), table)
        self._simulation = simulation
        self._page = page
        self._holes: dict[str, tuple[str, ...]] = {}
        self._cameras_due = 0.0

    def refresh(self) -> None:
        simulation, page = self._simulation, self._page
        if self._holes != (holes := simulation.person.holes):
            self._holes = holes
            for seat, hole in holes.items():
                page.show_hole(hole, seat)
        if page.watched and (view := simulation.fresh_view()) is not None:
            page.show_scene(view)
        if page.console.watched and time.monotonic() > self._cameras_due:
            for side, camera in simulation.cameras.items():
                image, angles = camera.capture(), simulation.baxter.joints(side)
                seen = self._sieve.read(image, side, camera.intrinsics, angles)
                page.console.show_camera(side, draw_overlay(image, seen))
            self._cameras_due = time.monotonic() + _CAMERA_SECONDS

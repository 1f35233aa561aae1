"""From a camera that the arm has aimed, to the cards that lie where it expects them."""

from __future__ import annotations

from contextlib import closing
from typing import Callable, Generator, Iterator, Protocol, Tuple

import numpy as np

from baxter_poker.geometry.intrinsics import Frame, Intrinsics
from baxter_poker.geometry.poses import Array, Image
from baxter_poker.holdem.cards import parse_card
from baxter_poker.interfaces.goals import Aim, Vector
from baxter_poker.interfaces.observations import Glance, LooseChip, Reading, ReadRequest
from baxter_poker.perception.chip_set import Lessons
from baxter_poker.perception.glance import GlanceReader
from baxter_poker.perception.piece_locator import Locator
from baxter_poker.table.layout import Side, Table
from baxter_poker.vision.agreement import agree
from baxter_poker.vision.sighting import Reader, Sighting

Frames = Generator[Tuple[Image, Intrinsics], None, None]

_SLACK = 0.018  # how far from its place a card may lie and still be seen whole


class Cameras(Protocol):
    def frames(self, side: str) -> Frames:
        """BGR frames taken from now on. They end if the camera stops delivering."""


class CameraPerception:
    """The `Perception`. It reads only the part of each frame where the cards should be."""

    def __init__(
        self,
        cameras: Cameras,
        reader: Reader,
        table: Table,
        urdf: str,
        joints: Callable[[Side], Array],
        on_sighting: Callable[[str, Image, Sighting], None] | None = None,
    ) -> None:
        self._cameras = cameras
        self._reader = reader
        self._glances = GlanceReader(urdf, table, joints, self._frame)
        self._reach = table.cards.radius + _SLACK
        self._locator = Locator(table)
        self._robot = table.robot
        self._on_sighting = on_sighting
        self._targets: Array = np.zeros((0, 2))

    def read(self, look: ReadRequest) -> Reading:
        places = np.array([(place.x, place.y, place.z) for place in look.aim.places])
        present, absent = (tuple(map(parse_card, cards)) for cards in (look.present, look.absent))
        with closing(self._cameras.frames(look.aim.camera)) as frames:
            verdict = agree(
                self._sightings(look.aim.camera, frames, places), len(places), present, absent
            )
        if verdict.doubt:
            return Reading(doubt=verdict.doubt)
        by_place = {self._nearest_place(seen.centre): seen for seen in verdict.cards}
        if len(by_place) < len(places):
            return Reading(doubt="the cards do not lie one on each spot")
        ordered = [by_place[place] for place in range(len(places))]
        confidences = tuple(float(seen.confidence) for seen in ordered)
        return Reading(tuple(repr(seen.card) for seen in ordered), confidences)

    def locate(self, aim: Aim, chip: bool) -> Vector | None:
        with closing(self._cameras.frames(aim.camera)) as frames:
            for image, intrinsics in frames:
                corrected = self._true(aim.camera, intrinsics)
                return self._locator.miss(image, corrected, aim.places[0], chip)
        return None

    def glance(self, camera: str) -> Glance:
        return self._glances.glance(_side(camera))

    def learn_table(self) -> bool:
        return self._glances.learn_table()

    def learn_chip(self, chip: LooseChip) -> bool:
        return self._glances.learn_chip(chip)

    def chip_lessons(self) -> Lessons:
        return self._glances.chip_set.lessons

    def recall_chips(self, lessons: Lessons) -> None:
        self._glances.chip_set.lessons = lessons

    def _frame(self, camera: str) -> Frame:
        with closing(self._cameras.frames(camera)) as frames:
            return next(frames, None)

    def _sightings(self, side: str, frames: Frames, places: Array) -> Iterator[Sighting]:
        around = self._reach * np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)])
        for image, reported in frames:
            intrinsics = self._true(side, reported)
            pixels = intrinsics.project((places[:, None] + around).reshape(-1, 3))
            corners = np.clip([pixels.min(axis=0), pixels.max(axis=0)], 0, image.shape[1::-1])
            (left, top), (right, bottom) = corners.astype(int)
            crop = image[top:bottom, left:right]
            if not crop.size:
                return
            self._targets = intrinsics.project(places) - (left, top)
            sighting = self._reader.read(crop)
            if self._on_sighting:
                self._on_sighting(side, crop, sighting)
            yield sighting

    def _true(self, camera: str, reported: Intrinsics) -> Intrinsics:
        return reported.corrected(self._robot.arm(_side(camera)).camera)

    def _nearest_place(self, pixel: tuple[float, float]) -> int:
        return int(np.linalg.norm(self._targets - pixel, axis=1).argmin())


def _side(camera: str) -> Side:
    return "left" if camera == "left" else "right"

"""A place from which a hand camera looks at the table, and what it has learned there."""

from __future__ import annotations

from baxter_poker.geometry.intrinsics import Intrinsics
from baxter_poker.geometry.kinematics import mount_error
from baxter_poker.geometry.poses import Array, Image
from baxter_poker.perception.empty_table import Comparison, EmptyTable, Marks
from baxter_poker.perception.landmarks import Landmarks, Registration
from baxter_poker.perception.plan_view import Plan
from baxter_poker.table.layout import Table
from baxter_poker.vision.crossing import Mask

_ENOUGH_SPOTS = 8
_GLANCES_BETWEEN_TRIES = 10


class Viewpoint:
    def __init__(self, table: Table, plan: Plan, marks: Marks, landmarks: Landmarks | None) -> None:
        """An uncalibrated camera is centimetres out from up here, so `landmarks` guide it."""
        self._table, self._plan, self._landmarks = table, plan, landmarks
        self._marks = marks
        self._empty = EmptyTable(table, plan, marks)
        self._bare: tuple[Image, Intrinsics, Array] | None = None
        self._registered: Registration | None = None
        self._glances = 0

    @property
    def is_exact(self) -> bool:
        """To a millimetre or two."""
        return not self._landmarks or self._spots_found >= _ENOUGH_SPOTS

    @property
    def _spots_found(self) -> int:
        return len(self._registered.spots) if self._registered else 0

    def compare(
        self, image: Image, intrinsics: Intrinsics, camera: Array, undisturbed: bool
    ) -> Comparison:
        if self._landmarks and self._registers_better(self._landmarks, image, intrinsics, camera):
            self._empty = EmptyTable(self._table, self._plan, self._marks)
            if self._bare:
                self._empty.learn(*self._flattened(*self._bare))
        return self._empty.compare(*self._flattened(image, intrinsics, camera), undisturbed)

    def learn(self, image: Image, intrinsics: Intrinsics, camera: Array) -> None:
        self._bare = image, intrinsics, camera
        self._empty.learn(*self._flattened(*self._bare))

    def _flattened(self, image: Image, intrinsics: Intrinsics, camera: Array) -> tuple[Image, Mask]:
        if self._registered:
            error = self._registered.error
            intrinsics, camera = intrinsics.corrected(error), camera @ mount_error(error)
        return self._plan.flattened(image, intrinsics, camera)

    def _registers_better(
        self, landmarks: Landmarks, image: Image, intrinsics: Intrinsics, camera: Array
    ) -> bool:
        spots = self._spots_found
        is_due = not spots or self._glances % _GLANCES_BETWEEN_TRIES == 0
        self._glances += 1
        if spots >= _ENOUGH_SPOTS or not is_due:
            return False
        found = landmarks.register(image, intrinsics, camera)
        if len(found.spots) > spots:
            self._registered = found
        return self._registered is found

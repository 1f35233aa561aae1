"""Whether a raised hand has come before the room: 1 cm a pixel, with column 0 on Baxter's side."""

from __future__ import annotations

import cv2
import numpy as np

from baxter_poker.vision.background import Background, holds_a_thing
from baxter_poker.vision.contrast import Mask
from baxter_poker.vision.sighting import Image


class Curtain:
    def __init__(self, columns: int, rows: int, line: int, askew: int) -> None:
        """`line` is a column. The working arm may show `askew` pixels from where it is expected."""
        self._background = Background(columns, rows)
        self._line = line
        self._beside = np.ones((2 * askew + 1, 2 * askew + 1), np.uint8)
        self.is_known = False
        """Until it is, a hand that is there already passes for part of the room."""

    def shows_a_hand(self, picture: Image, seen: Mask) -> bool:
        """Take in the next picture."""
        changes = self._background.changes(picture, seen)
        seen = seen & ~self._rim_of_the_arm(changes, seen)
        self._background.take_in(picture, seen, changes & seen, lasting=seen)
        self.is_known = True
        return holds_a_thing(changes & seen)

    def _rim_of_the_arm(self, changes: Mask, seen: Mask) -> Mask:
        """The changes that lie wholly beside what is hidden, and short of the line."""
        beside = cv2.dilate((~seen).astype(np.uint8), self._beside) > 0
        beside[:, self._line :] = False
        count, labels = cv2.connectedComponents(changes.astype(np.uint8))
        return np.asarray(changes & (np.bincount(labels[~beside], minlength=count) == 0)[labels])

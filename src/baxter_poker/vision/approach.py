"""Whether a hand is coming, seen in the person's zone: 1 cm a pixel, with row 0 at the line."""

from __future__ import annotations

import cv2
import numpy as np

from baxter_poker.vision.background import Background, holds_a_thing
from baxter_poker.vision.contrast import Mask
from baxter_poker.vision.sighting import Image

_NEAR_THE_LINE = 5  # rows
_SHORTEST_ARM = 15  # rows; a card is shorter however it lies
_BESIDE = np.ones((1, 9), np.uint8)
_AROUND = np.ones((3, 3), np.uint8)


class Approach:
    def __init__(self, columns: int, rows: int) -> None:
        self._background = Background(columns, rows)
        self._just_seen = np.zeros((rows, columns), bool)

    def look_away(self) -> None:
        """The next picture will not follow on from the last."""
        self._just_seen = np.zeros_like(self._just_seen)

    def shows_a_hand(self, picture: Image, seen: Mask, hidden: Mask) -> bool:
        """Take in the next picture. `hidden` is the columns in which the line cannot be seen.

        An arm counts for as long as it is near the line or behind a hidden stretch. A card or a
        chip counts as it appears there, unless it was put down while nobody was looking.
        """
        changes = self._background.changes(picture, seen)
        behind = seen & (cv2.dilate(hidden[None].astype(np.uint8), _BESIDE) > 0)
        count, labels, boxes, _ = cv2.connectedComponentsWithStats(changes.astype(np.uint8))

        def touching(places: Mask) -> Mask:
            return np.asarray(changes & (np.bincount(labels[places], minlength=count) > 0)[labels])

        far_edge = np.zeros_like(seen)
        far_edge[-1] = True
        arms = touching(far_edge) | changes & (boxes[labels, cv2.CC_STAT_HEIGHT] >= _SHORTEST_ARM)
        cut_off = touching(cv2.dilate((~seen).astype(np.uint8), _AROUND) > 0)
        put_down = changes & ~arms & ~cut_off & ~touching(self._just_seen)
        self._background.take_in(picture, seen, changes, lasting=arms | behind & ~put_down)
        self._just_seen = seen
        counted = changes & ~put_down
        counted[_NEAR_THE_LINE:] &= behind[_NEAR_THE_LINE:]
        return holds_a_thing(counted)

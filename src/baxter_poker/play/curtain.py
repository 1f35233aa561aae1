"""The camera's picture for the person's page, but never one that may show Baxter's cards."""

from __future__ import annotations

from functools import lru_cache
from typing import Callable, Collection

import numpy as np
from PIL import Image as Canvas
from PIL import ImageDraw, ImageOps

from baxter_poker.display.expressions import BACKGROUND
from baxter_poker.fonts import font
from baxter_poker.holdem.cards import Card
from baxter_poker.vision.overlay import draw_overlay
from baxter_poker.vision.sighting import Image, Sighting

_SIZE = (960, 540)
_WORDS = "The picture is hidden\nwhile my cards may be in it"


class Curtain:
    """A card that the reader has lost may still be plain to a person. So once closed, it opens
    only on a picture that is known to be of other cards."""

    def __init__(self, show: Callable[[Image], None]) -> None:
        self._show = show
        self._closed = False

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._show(_cloth())

    def offer(
        self, image: Image, sighting: Sighting, secret: Collection[Card], public: Collection[Card]
    ) -> None:
        in_view = {seen.card for seen in sighting.cards}
        if in_view.intersection(secret):
            self.close()
        elif in_view.intersection(public) or not (self._closed or sighting.unread):
            self._closed = False
            self._show(_letterboxed(draw_overlay(image, sighting)))


def _letterboxed(image: Image) -> Image:
    """So that the page keeps its shape, whatever the camera's."""
    return np.asarray(ImageOps.pad(Canvas.fromarray(image), _SIZE, Canvas.Resampling.BILINEAR))


@lru_cache(maxsize=None)
def _cloth() -> Image:
    cloth, middle = Canvas.new("RGB", _SIZE, BACKGROUND), (_SIZE[0] / 2, _SIZE[1] / 2)
    ImageDraw.Draw(cloth).text(middle, _WORDS, "white", font("DejaVuSans", 36), "mm", 12, "center")
    return np.asarray(cloth)[..., ::-1]

"""Balancing the light: the brightest that each channel gets is taken for white."""

from __future__ import annotations

from typing import Sequence

import cv2
import numpy as np

from baxter_poker.vision.sighting import Image

_SAMPLES_ACROSS = 320
_WHITE = 240
_MOST_TINT = 1.3
"""Against green. A picture with nothing white in it must not be bleached of its colour."""
_MOST_GAIN = 4


def gains(image: Image) -> tuple[float, ...]:
    """What to multiply blue, green and red by."""
    step = max(max(image.shape[:2]) // _SAMPLES_ACROSS, 1)
    size = [max(side // step, 1) for side in image.shape[1::-1]]
    calm = cv2.blur(cv2.resize(image, size, interpolation=cv2.INTER_NEAREST), (2, 2))
    brightest = calm.max(axis=0).max(axis=0) + 1.0
    tint = (brightest[1] / brightest).clip(1 / _MOST_TINT, _MOST_TINT)
    return tuple(tint * min(_WHITE / (tint * brightest).max(), _MOST_GAIN))


def balanced(image: Image, by: Sequence[float]) -> Image:
    """In white light, by the `gains` of the frame that it is cut from."""
    return np.asarray(cv2.transform(image, np.diag(by)))

"""A link as a picture for a phone's camera."""

from __future__ import annotations

import cv2
import numpy as np

_PIXELS = 8  # to a module
_QUIET_ZONE = 2  # modules, on top of the encoder's own two


def qr_png(link: str) -> bytes:
    modules = cv2.QRCodeEncoder.create().encode(link)
    framed = np.pad(modules, _QUIET_ZONE, constant_values=255)
    picture = cv2.resize(framed, None, fx=_PIXELS, fy=_PIXELS, interpolation=cv2.INTER_NEAREST)
    return cv2.imencode(".png", picture)[1].tobytes()

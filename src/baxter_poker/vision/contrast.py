"""Where a strip of table changes along its length, in terms that hold in any light.

Colours are measured against the table's own: as brightness, as warmth, and from green to magenta.
Wood varies in the first two, and skin differs from it most in the third. Shadows, glare and
vignetting are soft, so what counts is a step, less the slope that it stands on.
"""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from baxter_poker.vision.sighting import Image

Mask = NDArray[np.bool_]
Floats = NDArray[np.float32]

_WINDOW, _WINDOWS = 120, 4  # columns over which the table is taken to look alike; how many such
_TAPE = np.ones((5, 1), np.uint8)  # anything of fewer rows runs along the line
_SEAM = 5  # columns of a median that hides the joints between boards
_LEAST_NOISE = 0.6  # grey levels: a camera that smooths its pictures still rounds them
_MEDIAN_GAP = 0.95  # between two samples of a normal noise, in its deviations


class Contrast(NamedTuple):
    """(3, rows, columns) shares of the brightness there. The size is 0 where nothing is seen."""

    size: Floats
    noise: Floats
    """The deviation that the sensor alone would give it."""


class Contrasts(NamedTuple):
    lines: Contrast
    """Over 1 cm: the gaps between fingers, or a sleeve's shaded rim."""
    edges: Contrast
    """Over 2 cm."""
    blurs: Contrast
    """Over 4 cm: an edge that is far off, or moving."""
    patches: Contrast
    """From the table round about, for a hand whose edges are hidden."""


def table_colours(strip: Image, seen: Mask, last_row: int) -> Floats:
    """One for each column: a broad running median of the rows on which nothing should lie."""
    visible = np.flatnonzero(seen[last_row])
    # Windows count visible columns, so that a hand beside a hidden stretch is still outvoted.
    width = min(_WINDOW, len(visible))
    starts = (len(visible) - width) * np.arange(_WINDOWS) // (_WINDOWS - 1)
    windows = visible[starts[:, None] + np.arange(width)]
    samples = strip[: last_row + 1 : last_row // 2, windows].swapaxes(0, 1)
    ranked = np.sort(samples.reshape(_WINDOWS, -1, 3), axis=1)
    colours, middles = ranked[:, ranked.shape[1] // 2], windows[:, width // 2]
    columns = np.arange(seen.shape[1])
    return np.column_stack([np.interp(columns, middles, c) for c in colours.T]).astype(np.float32)


class Surface:
    """A strip, in the terms of its table's colours."""

    def __init__(self, strip: Image, seen: Mask, colours: Floats) -> None:
        self._strip, self._seen = strip, seen
        self._axes = _axes(colours.mean(axis=0) + 1)
        self._table = (self._axes @ colours.T)[:, None]
        pixels, both = self._in_axes(strip)[:, ::3, ::2], (seen[:-3:3] & seen[3::3])[:, ::2]
        gaps = np.abs(np.diff(pixels, axis=1))[:, both]
        noise = np.median(gaps, axis=1) / _MEDIAN_GAP if both.any() else np.full(3, 255)
        step = np.quantile(gaps[0], 0.65) if both.any() else 0
        self.speckle = float(step / max(pixels[0].mean(), 1))
        """The step between most rows, as a share of the brightness. A fine pattern has much."""
        # Grain would pass for noise in the brightness, but hardly shows in the colour.
        noise[0] = min(noise[0], 2 * noise[1:].max() + 1)
        self._noise = _floats(np.maximum(noise, _LEAST_NOISE))[:, None, None]

    def signal_to_noise(self) -> Floats:
        """For each column."""
        return _floats(self._table[0, 0] / self._noise[1:].max())

    def contrasts(self) -> Contrasts:
        untaped = _untaped(self._strip)
        seamless = self._in_axes(cv2.medianBlur(untaped, _SEAM))
        difference, share = _difference(self._table, self._in_axes(untaped))
        sharp = self._in_axes(cv2.blur(_floats(self._strip), (1, 3)))
        return Contrasts(
            self._steps(sharp, reach=1, width=1, noise=0.7),
            self._steps(seamless, reach=2, width=2, noise=0.8),
            self._steps(seamless, reach=4, width=5, noise=0.8),
            Contrast(np.abs(difference) * (self._seen * share), self._noise * share),
        )

    def _steps(self, pixels: Floats, reach: int, width: int, noise: float) -> Contrast:
        """Between runs of `width` columns, `reach` to each side. `noise` is what is left of it."""
        columns = np.clip(np.arange(-reach, pixels.shape[2] + reach), 0, pixels.shape[2] - 1)
        runs = _along(pixels, width).take(columns, axis=2)
        steps, share = _difference(runs[..., : -2 * reach], runs[..., 2 * reach :])
        whole = cv2.erode(self._seen.astype(np.uint8), np.ones((1, 2 * reach + width), np.uint8))
        steps *= _floats(whole)
        sizes = np.minimum(np.abs(steps), np.abs(steps - _along(steps, 8 * reach + 1)))
        return Contrast(sizes * share, noise * self._noise * share)

    def _in_axes(self, picture: cv2.typing.MatLike) -> Floats:
        return np.ascontiguousarray(cv2.transform(_floats(picture), self._axes).transpose(2, 0, 1))


def _untaped(strip: Image) -> cv2.typing.MatLike:
    """Without thin stripes along the line, whether pale or dark."""
    opened, closed = (
        cv2.morphologyEx(strip, op, _TAPE) for op in (cv2.MORPH_OPEN, cv2.MORPH_CLOSE)
    )
    darker = cv2.morphologyEx(opened, cv2.MORPH_CLOSE, _TAPE)
    paler = cv2.morphologyEx(closed, cv2.MORPH_OPEN, _TAPE)
    return cv2.blur(cv2.addWeighted(darker, 0.5, paler, 0.5, 0), (1, 3))


def _along(planes: Floats, width: int) -> Floats:
    """The running mean of each row."""
    return _floats(cv2.blur(planes.reshape(-1, planes.shape[2]), (width, 1))).reshape(planes.shape)


def _axes(table: Floats) -> Floats:
    brightness = table / np.linalg.norm(table)
    across = np.cross(brightness, (-1, 0, 1))
    green = across / np.linalg.norm(across)
    return np.array([brightness, np.cross(green, brightness), green], np.float32)


def _difference(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """With one over their mean brightness. One colour in two lights differs in brightness alone."""
    difference, mean = second - first, (first + second) / 2
    share = 1 / np.maximum(mean[0], 1)
    difference[1:] -= difference[0] * share * mean[1:]
    return difference, share


def _floats(values: ArrayLike) -> Floats:
    return np.asarray(values, np.float32)

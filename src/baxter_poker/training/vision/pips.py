"""The four suit signs, in proportions that vary as they do from maker to maker."""

from __future__ import annotations

from random import Random
from typing import Sequence

import numpy as np

from baxter_poker.training.vision import paint
from baxter_poker.training.vision.artwork import SUIT_SIGNS, Font
from baxter_poker.training.vision.paint import Pixels

_SIDE = 64
_WHITE = (255,)
_STEPS = np.linspace(0, 1, 10)


def pip(rng: Random, suit_fonts: Sequence[Font], suit: int) -> Pixels:
    """A mask of the suit's sign, to be stretched to the width that is wanted."""
    if suit_fonts and rng.random() < 0.25:
        return rng.choice(suit_fonts)[SUIT_SIGNS[suit]]
    mask = np.zeros((_SIDE + 8, _SIDE + 8), np.uint8)
    (_club, _diamond, _heart, _spade)[suit](rng, mask)
    return paint.trimmed(mask)


def _place(points: Pixels | complex) -> Pixels:
    """From a box that runs -0.5 to 0.5 across and 0 to 1 down."""
    return np.asarray((points + 0.5) * _SIDE + 4 + 4j)


def _fill_both_sides(mask: Pixels, right: Pixels) -> None:
    paint.polygon(mask, _place(np.concatenate([right, -right.conj()[::-1]])), _WHITE)


def _bezier(a: complex, b: complex, c: complex, d: complex) -> Pixels:
    t, s = _STEPS, 1 - _STEPS
    return np.asarray(s**3 * a + 3 * s**2 * t * b + 3 * s * t**2 * c + t**3 * d)


def _half_heart(rng: Random, cleft: float) -> Pixels:
    top, wide = rng.uniform(0.22, 0.29), rng.uniform(0.22, 0.35) * 1j
    waist = complex(rng.uniform(0.04, 0.26), rng.uniform(0.66, 0.82))
    return np.concatenate(
        [
            _bezier(cleft * 1j, 0.03 + cleft * 0.4j, top - 0.14, top),
            _bezier(top, top + 0.14, 0.5 + wide * 0.45, 0.5 + wide),
            _bezier(0.5 + wide, 0.5 + wide + rng.uniform(0.15, 0.3) * 1j, waist, 1j),
        ]
    )


def _stem(rng: Random, mask: Pixels, top: float) -> None:
    neck, foot = rng.uniform(0.008, 0.045), rng.uniform(0.07, 0.26)
    knee = complex(neck + foot * rng.uniform(0, 0.5), rng.uniform(0.88, 0.98))
    _fill_both_sides(mask, _bezier(complex(neck, top), complex(neck, 0.8), knee, foot + 1j))


def _heart(rng: Random, mask: Pixels) -> None:
    _fill_both_sides(mask, _half_heart(rng, rng.uniform(0.14, 0.32)))


def _diamond(rng: Random, mask: Pixels) -> None:
    hollow = rng.uniform(1, 1.4)
    t = np.linspace(0, 1, 9)
    quarter = 0.5 * t**hollow + 0.5j * (1 - (1 - t) ** hollow)
    _fill_both_sides(mask, np.concatenate([quarter, (quarter.conj() + 1j)[::-1]]))


def _spade(rng: Random, mask: Pixels) -> None:
    half = _half_heart(rng, rng.uniform(0.08, 0.25))
    _fill_both_sides(mask, half.real + 1j * (1 - half.imag) * rng.uniform(0.74, 0.89))
    _stem(rng, mask, 0.55)


def _club(rng: Random, mask: Pixels) -> None:
    radius, low = rng.uniform(0.195, 0.255), rng.uniform(0.53, 0.63)
    hub = complex(0, low - 0.06)
    for leaf in (radius * 1j, complex(0.5 - radius, low), complex(radius - 0.5, low)):
        paint.disc(mask, complex(_place(leaf)), radius * _SIDE, _WHITE)
        paint.line(mask, _place(np.array([leaf, hub])), _WHITE, rng.uniform(3, 10))
    _stem(rng, mask, 0.5)

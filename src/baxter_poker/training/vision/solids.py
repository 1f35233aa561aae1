"""Upright cylinders in true perspective: chips, stacks of them, and cups and coins."""

from __future__ import annotations

import cmath
import math
from random import Random
from typing import NamedTuple, Sequence

import cv2
import numpy as np

from baxter_poker.jit import compiled
from baxter_poker.training.vision import paint
from baxter_poker.training.vision.paint import Pixels
from baxter_poker.vision.rims import Rim

_FINE = 2
"""Rays to a pixel, each way."""
_CIRCLE = np.exp(2j * np.pi * np.arange(16) / 16)


class Cylinder(NamedTuple):
    """Lengths are in radii of a chip, and places on the table are complex numbers."""

    face: Pixels
    edge: Pixels
    """Rows from top to bottom, and columns once round."""
    place: complex
    top: float
    height: float
    spin: float
    radius: float = 1


class View:
    """A pinhole camera. The picture is cut from anywhere in its frame, around the origin."""

    def __init__(
        self, rng: Random, side: int, diameter: float, elevation: float, roll: float
    ) -> None:
        distance = max(paint.log_uniform(rng, 10, 60), 3.2 * side / diameter)
        sine, cosine = math.sin(elevation), math.cos(elevation)
        self.eye = distance * np.array([0, -cosine, sine])
        aimed = np.array([[1, 0, 0], [0, -sine, -cosine], [0, cosine, -sine]])
        aside = cv2.Rodrigues(np.array([rng.gauss(0, 0.13), rng.gauss(0, 0.16), 0]))[0]
        turn = cv2.Rodrigues(np.array([0.0, 0, roll]))[0] @ aside @ aimed
        origin, focal = turn @ -self.eye, diameter / 2 * distance
        x, y = side / 2 - focal * origin[:2] / origin[2]
        self.matrix = np.array([[focal, 0, x], [0, focal, y], [0, 0, 1]]) @ turn

    def project(self, places: Pixels, height: float) -> Pixels:
        points = np.array([places.real, places.imag, np.full(len(places), height)])
        x, y, depth = self.matrix @ (points - self.eye[:, None])
        return np.asarray((x + 1j * y) / depth)

    def rim(self, place: complex, height: float, radius: float = 1) -> Rim:
        points = self.project(place + radius * _CIRCLE.conj(), height)
        return Rim(points.mean(), (points / _CIRCLE).mean(), (points * _CIRCLE).mean())

    def outline(self, solid: Cylinder) -> Pixels:
        ring = solid.place + solid.radius * 1.03 * _CIRCLE
        return np.concatenate([self.project(ring, solid.top - h) for h in (0, solid.height)])


def render(
    rng: Random, table: Pixels, view: View, solids: Sequence[Cylinder]
) -> tuple[Pixels, Pixels]:
    """The picture, and for each solid the shares of its face and of its edge that are in view."""
    sun = cmath.rect(1, rng.uniform(0, 6.3))
    ambient = rng.uniform(0.4, 0.9)
    light = np.array(
        [sun.real, sun.imag, ambient, rng.uniform(0, 1.15 - ambient), rng.triangular(0, 70, 0)]
    )
    shaded = _shadowed(rng, table, view, solids, -sun * rng.triangular(0, 1.6, 0.3))
    canvas = cv2.resize(shaded, None, fx=_FINE, fy=_FINE, interpolation=cv2.INTER_NEAREST)
    if rng.random() < 0.1:  # a polished table
        mirrored = canvas.copy()
        _draw(mirrored, view, [s._replace(top=s.height - s.top) for s in solids], light)
        canvas = cv2.addWeighted(mirrored, gloss := rng.uniform(0.05, 0.25), canvas, 1 - gloss, 0)
    in_view = _draw(canvas, view, solids, light)
    return cv2.resize(canvas, table.shape[1::-1], interpolation=cv2.INTER_AREA), in_view


def _shadowed(
    rng: Random, table: Pixels, view: View, solids: Sequence[Cylinder], fall: complex
) -> Pixels:
    for reach, spread, blur in ((fall, 1, rng.uniform(0.6, 5)), (0, 1.04, rng.uniform(0.6, 2))):
        shadow, darkness = np.full_like(table, 255), (255 * rng.uniform(0.35, 0.97),) * 3
        for solid in solids:
            ring = solid.place + solid.radius * spread * _CIRCLE
            if reach or solid.top < 1.5 * solid.height:
                paint.polygon(shadow, view.project(ring + reach * solid.top, 0), darkness)
        table = cv2.multiply(table, cv2.GaussianBlur(shadow, (0, 0), blur), scale=1 / 255)
    return table


def _draw(canvas: Pixels, view: View, solids: Sequence[Cylinder], light: Pixels) -> Pixels:
    coarsen = np.array([[1, 0, (1 - _FINE) / 2], [0, 1, (1 - _FINE) / 2], [0, 0, _FINE]])
    rays = np.linalg.inv(view.matrix) @ coarsen
    depths = np.full(canvas.shape[:2], np.inf, np.float32)
    owners, whole = np.zeros(canvas.shape[:2], np.int16), np.ones((len(solids), 2))
    for number, solid in enumerate(solids):
        outline = view.outline(solid) * _FINE
        ends = (
            outline.real.min(),
            outline.real.max() + 3,
            outline.imag.min(),
            outline.imag.max() + 3,
        )
        shape = np.array([solid.place.real, solid.place.imag, *solid[3:]])
        box = np.array(ends).clip(-len(canvas) // 2, 3 * len(canvas) // 2).astype(np.int64)
        buffers = canvas, depths, owners
        whole[number] += _cast(
            buffers, 2 * number + 1, view.eye, rays, box, shape, solid[:2], light
        )
    seen = np.bincount(owners.ravel(), minlength=2 * len(solids) + 1)[1:]
    return np.asarray(seen.reshape(-1, 2) / whole)


@compiled
def _cast(
    buffers: tuple[Pixels, Pixels, Pixels],
    owner: int,
    eye: Pixels,
    rays: Pixels,
    box: Pixels,
    shape: Pixels,
    textures: tuple[Pixels, Pixels],
    light: Pixels,
) -> Pixels:
    """Draw one cylinder. Gives the rays that meet its face and its edge, hidden or not."""
    (canvas, depths, owners), (face, edge), met = buffers, textures, np.zeros(2)
    east, north, top, height, spin, radius = shape
    start, turn = complex(eye[0] - east, eye[1] - north) / radius, cmath.exp(1j * spin)
    for y in range(box[2], box[3]):
        for x in range(box[0], box[1]):
            along = complex(
                rays[0, 0] * x + rays[0, 1] * y + rays[0, 2],
                rays[1, 0] * x + rays[1, 1] * y + rays[1, 2],
            ) * (1 / radius)
            fall = rays[2, 0] * x + rays[2, 1] * y + rays[2, 2]
            square, nearing = along.real**2 + along.imag**2, (start * along.conjugate()).real
            room = nearing**2 - square * (start.real**2 + start.imag**2 - 1)
            if room <= 0 or fall >= 0 or square == 0:
                continue
            enters, leaves = (-nearing - room**0.5) / square, (-nearing + room**0.5) / square
            lands, below = (top - eye[2]) / fall, (top - eye[2] - enters * fall) / height
            if lands > leaves or below >= 1:
                continue
            on_edge, depth = int(below > 0), max(enters, lands)
            met[on_edge] += 1
            if not (0 <= y < len(canvas) and 0 <= x < canvas.shape[1]) or depth >= depths[y, x]:
                continue
            depths[y, x], owners[y, x] = depth, owner + on_edge
            at, gain, shine = start + along * depth, 1.0, 0.0
            if on_edge:
                around = (math.atan2(at.imag, at.real) + spin) / (2 * math.pi) % 1
                texture, row, column = edge, int(below * len(edge)), int(around * edge.shape[1])
                lit = max(at.real * light[0] + at.imag * light[1], 0)
                gain = (light[2] + light[3] * lit) * min(0.8 + abs(top - below * height), 1)
                shine = light[4] * lit**12
            else:
                spot = (at * turn * 0.97 + 1 + 1j) * (len(face) / 2)
                texture, row, column = face, int(spot.imag), int(spot.real)
            for channel in range(3):
                colour = texture[row, column % texture.shape[1], channel]
                canvas[y, x, channel] = min(colour * gain + shine, 255)
    return met

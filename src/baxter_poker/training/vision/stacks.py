"""Chips in stacks and loose, and round things that are not chips, stood on a table."""

from __future__ import annotations

import cmath
from random import Random
from typing import NamedTuple, Sequence

import cv2
import numpy as np

from baxter_poker.training.vision import paint, patterns
from baxter_poker.training.vision.artwork import Artwork
from baxter_poker.training.vision.chips import Chip
from baxter_poker.training.vision.paint import Pixels
from baxter_poker.training.vision.solids import Cylinder, View, render
from baxter_poker.training.vision.stage import DECOY, Mark
from baxter_poker.vision.poses import Kind

_EDGE_ROWS = 16
_ROUND = np.exp(2j * np.pi * (np.arange(192) + 0.5) / 192)


class _Pile(NamedTuple):
    chips: Sequence[Chip]
    """From the top down; none if it is something else."""
    solids: Sequence[Cylinder]


class Tabletop:
    def __init__(self, rng: Random, table: Pixels, view: View, diameter: float) -> None:
        self._rng, self._table, self._view, self._diameter = rng, table, view, diameter
        self._piles: list[_Pile] = []
        self._textures: dict[int, tuple[Pixels, Pixels]] = {}
        self._thickness = rng.gauss(0.168, 0.006) if rng.random() < 0.9 else rng.uniform(0.12, 0.2)
        self._huddle = rng.uniform(0.2, 1)
        self._bevel = _bevel(rng)

    def stack(self, chips: Sequence[Chip], margin: float, overlap: float = 0) -> None:
        """Stand them, top first, where there is room. A lone chip may `overlap` others so far."""
        rng, thickness = self._rng, self._thickness
        wobble, aligned = rng.choice([0.004, 0.01, 0.02, 0.035, 0.06]), rng.random() < 0.15
        place = self._free_place(1, len(chips) * thickness, margin, overlap * (len(chips) == 1))
        if place is None:
            return
        under = [p.solids[0].top for p in self._piles if abs(p.solids[0].place - place) < 1.95]
        top, spin, solids = max(under, default=0), rng.uniform(0, 6.3), []
        lean = complex(rng.gauss(0, wobble), rng.gauss(0, wobble)) / 4
        for chip in reversed(chips):
            top, place = top + thickness, place + lean
            slip = complex(rng.gauss(0, wobble), rng.gauss(0, wobble))
            turn = spin + rng.gauss(0, 0.03 if aligned else 3)
            face, edge = self._textures_of(chip)
            edge = cv2.convertScaleAbs(edge, alpha=rng.gauss(1, 0.03))
            solids.append(Cylinder(face, edge, place + slip, top, thickness, turn))
        self._piles.append(_Pile(chips, solids[::-1]))

    def stand_something_round(self, art: Artwork) -> None:
        rng = self._rng
        face, edge, radius, height = _round_thing(rng, art)
        place = self._free_place(radius, height, 0, 0)
        if place is not None:
            solid = Cylinder(face, edge, place, height, height, rng.uniform(0, 6.3), radius)
            self._piles.append(_Pile((), [solid]))

    def finish(self) -> tuple[Pixels, list[Mark]]:
        """The picture, and a mark for every chip. Those of a stack come together, top first."""
        solids = [solid for pile in self._piles for solid in pile.solids]
        picture, in_view = render(self._rng, self._table, self._view, solids)
        marks, shares = [], iter(in_view.tolist())
        for chips, pile in self._piles:
            for above, (solid, (face, edge)) in enumerate(zip(pile, shares)):
                rim = self._view.rim(solid.place, solid.top, solid.radius)
                foot = self._view.rim(solid.place, solid.top - solid.height, solid.radius)
                mark = Mark(Kind.CHIP, DECOY, rim.pose, face)._replace(
                    squash=rim.squash / rim.radius.conjugate(),
                    drop=foot.centre - rim.centre,
                    edge=edge,
                    above=above,
                    beneath=len(pile) - 1 - above,
                )
                marks.append(chips[above].described(mark) if chips else mark)
        return picture, marks

    def _free_place(
        self, radius: float, height: float, margin: float, overlap: float
    ) -> complex | None:
        rng, side = self._rng, len(self._table)
        reach, others = side / self._diameter, [pile.solids[0] for pile in self._piles]
        for _ in range(20):
            place = complex(rng.uniform(-1, 1), rng.uniform(-1.6, 1.6)) * reach
            if others and rng.random() < self._huddle:
                apart = rng.choice([2.05, rng.uniform(2.05, 3), rng.uniform(2.05 - overlap, 2.05)])
                place = rng.choice(others).place + cmath.rect(apart, rng.uniform(0, 6.3))
            if any(
                abs(place - other.place)
                < radius + other.radius - overlap * (other.top < 2.5 * self._thickness)
                for other in others
            ):
                continue
            ends = np.array([self._view.project(np.array([place]), h) for h in (0, height)])
            if margin <= ends.view(float).min() and ends.view(float).max() <= side - margin:
                return place
        return None

    def _textures_of(self, chip: Chip) -> tuple[Pixels, Pixels]:
        if id(chip) not in self._textures:
            face = paint.resized(chip.picture, 2 * self._diameter, 2 * self._diameter)
            edge = _edge(self._rng, chip) * self._bevel
            self._textures[id(chip)] = face, edge.clip(0, 255).astype(np.uint8)
        return self._textures[id(chip)]


def _edge(rng: Random, chip: Chip) -> Pixels:
    """The spots of the face, carried over the whole edge or a part of it."""
    ring = (len(chip.picture) - 1) / 2 * (1 + 1j + 0.93 * _ROUND)
    spots = chip.picture[ring.imag.round().astype(int), ring.real.round().astype(int)]
    edge, inset = np.tile(spots, (_EDGE_ROWS, 1, 1)), rng.randint(2, 5)
    style = rng.choice(["through"] * 7 + ["inset", "inset", "notched", "plain"])
    if style == "inset":
        edge[:inset] = edge[-inset:] = chip.body
    elif style != "through":
        edge[slice(inset + 1, -inset - 1) if style == "notched" else slice(None)] = chip.body
    return edge


def _bevel(rng: Random) -> Pixels:
    """How the light falls down an edge: a glint at its top, and a dark seam at its foot."""
    depth = (np.arange(_EDGE_ROWS) + 0.5) / _EDGE_ROWS
    seam = np.exp(-(((1 - depth) / rng.uniform(0.08, 0.3)) ** 2))
    seam += rng.random() * np.exp(-((depth / 0.08) ** 2))
    glint = np.exp(-(((depth - 0.2) / 0.15) ** 2)) * rng.triangular(0, 0.5, 0)
    return np.asarray((1 - seam * rng.uniform(0.1, 0.85)) * (1 + glint))[:, None, None]


def _round_thing(rng: Random, art: Artwork) -> tuple[Pixels, Pixels, float, float]:
    """The face, edge, radius and height of a coin, a button, a lid, a cup or a roll of tape."""
    style, middle = rng.choice(["coin", "coin", "button", "lid", "cup", "tape"]), 48 + 48j
    colour, height = paint.any_colour(rng), rng.uniform(0.1, 0.2)
    if style == "coin":
        colour = paint.hsv(rng.uniform(18, 50), rng.uniform(0, 0.65), rng.uniform(0.4, 0.85))
    face, edge = paint.filled(97, 97, colour), paint.filled(96, 32, colour)
    if style == "coin":
        relief = cv2.cvtColor(patterns.snapshot(rng, art, 97, 97), cv2.COLOR_BGR2GRAY) / 400
        relief = relief + paint.clouds(rng, 97, 97, 14, 14) * 0.4 + 0.5
        face = (face * relief[..., None]).clip(0, 255).astype(np.uint8)
        paint.disc(face, middle, 45, paint.shade(colour, rng.uniform(0.6, 1.3)), 3)
    elif style == "button":
        paint.disc(face, middle, rng.uniform(30, 42), paint.shade(colour, 0.7), 2)
        for quarter in range(0, 4, rng.choice([1, 2])):
            paint.disc(face, middle + 12 * 1j**quarter, 5, paint.shade(colour, 0.2))
    else:
        height = rng.uniform(0.6, 3.5)
        inside = np.hypot(*(np.mgrid[:97, :97] - 48)) < rng.uniform(30, 45)
        depths = paint.clouds(rng, 97, 97, 1, 1)[..., None].clip(0.1, 1) * paint.any_colour(rng)
        face[inside] = (patterns.snapshot(rng, art, 97, 97) if style == "lid" else depths)[inside]
        if rng.random() < 0.5:
            edge = patterns.snapshot(rng, art, 96, 32)
    radius = rng.uniform(0.5, 1.1) if height < 0.5 else rng.uniform(0.7, 1.9)
    return face, edge, radius, height

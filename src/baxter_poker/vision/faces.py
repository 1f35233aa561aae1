"""From corner indices to cards: two corners of one card are one card."""

from __future__ import annotations

import cmath
import math
from itertools import combinations
from typing import Sequence

import numpy as np

from baxter_poker.holdem.cards import Card
from baxter_poker.vision.indices import Index
from baxter_poker.vision.poses import INDEX_MARGIN, Pose, as_point, card_outline
from baxter_poker.vision.sighting import Point, SeenCard

LEAST_CONFIDENCE = 0.8
"""Below this a card is not reported."""

_CAN_STAND_ALONE = 0.93
"""An index this sure is a card of its own, even where another card's corner was expected."""


def assemble(indices: Sequence[Index]) -> tuple[tuple[SeenCard, ...], tuple[Point, ...]]:
    """The cards, from left to right, and the places of indices that could not be read."""
    faces: list[list[Index]] = []
    for index in sorted(indices, key=lambda index: -index.confidence):
        face = _face_of(index, faces)
        if face is not None:
            face.append(index)
        elif not any(_is_in_the_picture(index, other[0]) for other in faces):
            faces.append([index])
    cards: dict[Card, SeenCard] = {}
    unread = []
    for face in faces:
        seen = _card(face)
        if seen.confidence >= LEAST_CONFIDENCE:
            cards.setdefault(seen.card, seen)
        elif face[0].real > 0.5:
            unread.append(as_point(face[0].pose.centre))
    return tuple(sorted(cards.values(), key=lambda seen: seen.centre)), tuple(unread)


def _face_of(index: Index, faces: list[list[Index]]) -> list[Index] | None:
    """The card, among those already found, that has this index in one of its corners."""
    best, least = None, 1.0
    for face in faces:
        if face[0].cards.argmax() == index.cards.argmax():
            misfit = _misfit(face[0], index) / 3
        elif index.confidence < _CAN_STAND_ALONE:
            misfit = _misfit(face[0], index)
        else:
            continue
        if misfit < least and len(face) < 4:
            best, least = face, misfit
    return best


def _is_in_the_picture(index: Index, of: Index) -> bool:
    """Whether it is a detail of a surer card's figure or lettering: on that card, and small."""
    middle = of.candidate.card_centre
    on_the_card = abs(index.pose.centre - middle) < abs(of.pose.centre - middle)
    return (
        of.confidence > _CAN_STAND_ALONE and on_the_card and index.pose.size < 0.55 * of.pose.size
    )


def _misfit(one: Index, other: Index) -> float:
    """Under 1 if the two lie as corners of one card do."""
    change = cmath.log((one.pose.down / other.pose.down) ** 2) / 2  # either way up
    reach = abs(one.candidate.card_centre - one.pose.centre) + 1
    apart = abs(one.candidate.card_centre - other.candidate.card_centre) / reach
    return math.hypot(apart / 0.35, abs(change) / 0.45)


def _card(face: list[Index]) -> SeenCard:
    # Corners share their print and their light, so two are less than twice as good as one.
    evidence = sum(index.real * np.log(index.cards + 1e-9) for index in face)
    weight = max(sum(index.real for index in face), 1e-6)
    odds = np.exp((evidence - np.max(evidence)) / min(weight, weight**0.5))
    real = 1 - math.prod(1 - index.real for index in face)
    centre, first = _centre(face), face[0].pose
    height = 2 * (abs(first.offset_of(centre).imag) + INDEX_MARGIN)
    outline = card_outline(Pose(centre, first.down * height))
    confidence = real * float(odds.max() / odds.sum())
    return SeenCard(Card(int(odds.argmax())), confidence, as_point(centre), outline)


def _centre(face: list[Index]) -> complex:
    """Midway between opposite corners where both show; otherwise as the finder judged."""
    judged = complex(
        np.average([i.candidate.card_centre for i in face], weights=[i.real for i in face])
    )
    midpoints = [
        (one.pose.centre + other.pose.centre) / 2
        for one, other in combinations([index for index in face if index.real > 0.5], 2)
        if (one.pose.down / other.pose.down).real < 0
    ]
    nearest = min(midpoints, key=lambda point: abs(point - judged), default=judged)
    # Two corners of one long side, on a card with four indices, have their midpoint on that side.
    across = abs(face[0].pose.offset_of(nearest).real)
    return nearest if across > 0.4 * abs(face[0].pose.offset_of(judged).real) else judged

"""What cannot be, given what else is in the picture. Cards and chips come in one size each."""

from __future__ import annotations

import math
from statistics import median
from typing import Sequence

from baxter_poker.vision.pieces import Piece
from baxter_poker.vision.poses import Pose
from baxter_poker.vision.sighting import SeenCard

_SMALLEST_CHIP = 0.28
"""In heights of the card that it lies on. A chip is 0.44, and a pip at most 0.22."""


def card_pose(seen: SeenCard) -> Pose:
    return Pose(complex(*seen.centre), complex(*seen.outline[3]) - complex(*seen.outline[0]))


def plausible_backs(backs: Sequence[Piece], faces: Sequence[Pose]) -> list[Piece]:
    """Not the figure inside a court card's frame."""
    return [
        back
        for back in backs
        if not any(
            _printed_on(face, back.pose, 0.7) or abs(face.offset_of(back.pose.centre)) < 0.1
            for face in faces
        )
    ]


def plausible_chips(chips: Sequence[Piece], cards: Sequence[Pose]) -> list[Piece]:
    """Not a pip, nor a medallion on a back, nor anything of half or twice the others' size."""
    loose = [
        c for c in chips if not any(_printed_on(card, c.pose, _SMALLEST_CHIP) for card in cards)
    ]
    surest = sorted(loose, key=lambda chip: -chip.found.confidence)[: (len(loose) + 1) // 2]
    usual = median(chip.pose.size for chip in surest) if surest else 1
    return [chip for chip in loose if abs(math.log2(chip.pose.size / usual)) < 1]


def _printed_on(card: Pose, thing: Pose, largest: float) -> bool:
    offset = card.offset_of(thing.centre)
    return abs(offset.real) < 0.35 and abs(offset.imag) < 0.5 and thing.size < largest * card.size

"""What cannot be, given what else is in the picture. Cards and chips come in one size each."""

from __future__ import annotations

import math
from typing import Sequence

from baxter_poker.vision.backs import Back
from baxter_poker.vision.chips import SURE, Chip, apart, usual_rim
from baxter_poker.vision.finder import clusters
from baxter_poker.vision.indices import Index
from baxter_poker.vision.poses import Pose
from baxter_poker.vision.rims import Rim
from baxter_poker.vision.sighting import SeenCard

_SMALLEST_CHIP = 0.28
"""In heights of the card that it lies on. A chip is 0.44, and a pip at most 0.22."""
_SIZE_RATIO = 1.3
_CLEAR_HEAT = 0.65
_LEAST_ODDS = 0.0
_LEAST_ODDS_IN_THE_OPEN = 2.0
"""Only a chip that lies under another has an excuse for being faint."""
_CHIPS_ARE_THERE = 6.5
"""Unless one chip is this sure, all are taken for clutter."""
_BEYOND_DOUBT = 6.0
_CHIPS_APART = 0.6
"""In radii. Two rims that are nearer than this are one chip's."""
_ODDNESS = 10
_FREE = 0.05
"""How far a rim may differ from its neighbours', as a share of the radius, at no cost."""
_MOST_ODDNESS = 6


def card_pose(seen: SeenCard) -> Pose:
    return Pose(complex(*seen.centre), complex(*seen.outline[3]) - complex(*seen.outline[0]))


def plausible_backs(backs: Sequence[Back], faces: Sequence[Pose]) -> list[Back]:
    """Not the figure inside a court card's frame, nor the panel inside another back."""

    def on_a_face(back: Pose) -> bool:
        return any(_printed_on(f, back, 0.7) or abs(f.offset_of(back.centre)) < 0.1 for f in faces)

    loose = _of_one_size([back for back in backs if not on_a_face(back.pose)])
    rivals = clusters(loose, apart=0.3, ratio=3)
    return [max(same, key=lambda back: back.found.confidence) for same in rivals]


def off_the_chips(indices: Sequence[Index], chips: Sequence[Chip]) -> list[Index]:
    """Not the value or the suit sign that is printed on a chip."""
    rims = [chip.rim for chip in chips if chip.odds > _BEYOND_DOUBT]
    return [
        index
        for index in indices
        if not any(
            abs(rim.offset_of(index.pose.centre)) < 0.8 and index.pose.size < 1.2 * rim.pose.size
            for rim in rims
        )
    ]


def plausible_chips(
    chips: Sequence[Chip], faces: Sequence[Pose] = (), backs: Sequence[Pose] = ()
) -> list[Chip]:
    """Not a pip, a medallion, a whole card, an inlay, or a huddle of chips taken for one."""

    def part_of(cards: Sequence[Pose], chip: Pose) -> bool:
        return any(
            _printed_on(card, chip, _SMALLEST_CHIP)
            or (chip.size > 0.7 * card.size and _concentric(card, chip))
            for card in cards
        )

    def medallion(chip: Pose) -> bool:
        return any(abs(back.offset_of(chip.centre)) < 0.1 for back in backs)

    loose = [
        chip
        for chip in chips
        # A tile can pass for a back, and must not hide the chips that lie on it.
        if not part_of(faces, chip.pose)
        and (chip.odds > _BEYOND_DOUBT or not (part_of(backs, chip.pose) or medallion(chip.pose)))
    ]
    sure = [chip for chip in loose if chip.odds > SURE]
    if not any(chip.odds > _CHIPS_ARE_THERE for chip in sure):
        return []

    def backing(chip: Chip) -> float:
        return sum(other.odds for other in sure if _alike(chip.pose, other.pose))

    typical = max(sure, key=backing).pose
    usual = [chip.rim for chip in sure if _alike(chip.pose, typical)]
    judged = [
        chip._replace(odds=chip.odds - _oddness(chip.rim, usual))
        for chip in loose
        if chip.odds > _LEAST_ODDS_IN_THE_OPEN or _touches(chip, usual)
        if _alike(chip.pose, typical) or not any(_concentric(chip.pose, rim.pose) for rim in usual)
    ]
    return apart([chip for chip in judged if chip.odds > _LEAST_ODDS], _CHIPS_APART, ratio=3)


def _touches(chip: Chip, rims: Sequence[Rim]) -> bool:
    return chip.stacked < 0 and any(abs(rim.offset_of(chip.rim.centre)) < 2 for rim in rims)


def _oddness(rim: Rim, usual: Sequence[Rim]) -> float:
    """What another size or slant than its neighbours' takes from a chip's log-odds."""
    misfit = math.hypot(*usual_rim(usual, rim.centre).step_to(rim))
    return min(_ODDNESS * max(misfit - _FREE, 0), _MOST_ODDNESS)


def _of_one_size(backs: Sequence[Back]) -> list[Back]:
    """Perspective may excuse another size, but only in a clear back that lies by itself."""
    if not backs:
        return []

    def backing(back: Back) -> float:
        return sum(other.found.confidence**3 for other in backs if _alike(back.pose, other.pose))

    typical = max(backs, key=lambda back: backing(back) * back.found.confidence).pose
    usual = [back for back in backs if _alike(back.pose, typical)]
    return usual + [
        back
        for back in backs
        if not _alike(back.pose, typical)
        and back.found.confidence > _CLEAR_HEAT
        and not any(_concentric(back.pose, other.pose) for other in usual)
    ]


def _alike(one: Pose, other: Pose) -> bool:
    return 1 / _SIZE_RATIO < one.size / other.size < _SIZE_RATIO


def _concentric(one: Pose, other: Pose) -> bool:
    return abs(one.centre - other.centre) < 0.35 * max(one.size, other.size)


def _printed_on(card: Pose, thing: Pose, largest: float) -> bool:
    offset = card.offset_of(thing.centre)
    return abs(offset.real) < 0.35 and abs(offset.imag) < 0.5 and thing.size < largest * card.size

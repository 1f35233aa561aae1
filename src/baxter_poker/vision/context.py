"""What cannot be, given what else is in the picture. Cards and chips come in one size each."""

from __future__ import annotations

from typing import Sequence

from baxter_poker.vision.finder import clusters, distinct
from baxter_poker.vision.pieces import Piece
from baxter_poker.vision.poses import Pose
from baxter_poker.vision.sighting import SeenCard

_SMALLEST_CHIP = 0.28
"""In heights of the card that it lies on. A chip is 0.44, and a pip at most 0.22."""
_SIZE_RATIO = 1.3
_CLEAR_HEAT = 0.65


def card_pose(seen: SeenCard) -> Pose:
    return Pose(complex(*seen.centre), complex(*seen.outline[3]) - complex(*seen.outline[0]))


def plausible_backs(backs: Sequence[Piece], faces: Sequence[Pose]) -> list[Piece]:
    """Not the figure inside a court card's frame, nor the panel inside another back."""

    def on_a_face(back: Pose) -> bool:
        return any(_printed_on(f, back, 0.7) or abs(f.offset_of(back.centre)) < 0.1 for f in faces)

    loose = _of_one_size([back for back in backs if not on_a_face(back.pose)])
    rivals = clusters(loose, apart=0.3, ratio=3)
    return [max(same, key=lambda back: back.found.confidence) for same in rivals]


def plausible_chips(chips: Sequence[Piece], cards: Sequence[Pose]) -> list[Piece]:
    """Not a pip, a medallion, a whole card, an inlay, or a huddle of chips taken for one."""

    def on_a_card(chip: Pose) -> bool:
        return any(
            _printed_on(card, chip, _SMALLEST_CHIP)
            or (chip.size > 0.7 * card.size and _concentric(card, chip))
            for card in cards
        )

    loose = _of_one_size([chip for chip in chips if not on_a_card(chip.pose)])
    return distinct(loose, apart=0.27, ratio=3)


def _of_one_size(pieces: Sequence[Piece]) -> list[Piece]:
    """Perspective may excuse another size, but only in a clear piece that lies by itself."""
    if not pieces:
        return []

    def alike(one: Piece, other: Piece) -> bool:
        return 1 / _SIZE_RATIO < one.pose.size / other.pose.size < _SIZE_RATIO

    def backing(piece: Piece) -> float:
        return sum(other.found.confidence**3 for other in pieces if alike(piece, other))

    typical = max(pieces, key=lambda piece: backing(piece) * piece.found.confidence)
    usual = [piece for piece in pieces if alike(piece, typical)]
    return usual + [
        piece
        for piece in pieces
        if not alike(piece, typical)
        and piece.found.confidence > _CLEAR_HEAT
        and not any(_concentric(piece.pose, other.pose) for other in usual)
    ]


def _concentric(one: Pose, other: Pose) -> bool:
    return abs(one.centre - other.centre) < 0.35 * max(one.size, other.size)


def _printed_on(card: Pose, thing: Pose, largest: float) -> bool:
    offset = card.offset_of(thing.centre)
    return abs(offset.real) < 0.35 and abs(offset.imag) < 0.5 and thing.size < largest * card.size

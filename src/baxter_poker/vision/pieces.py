"""The second look at chips and at the backs of cards."""

from __future__ import annotations

from typing import NamedTuple, Sequence

from baxter_poker.vision.finder import Candidate, distinct
from baxter_poker.vision.networks import PIECES, Network, Numbers, PieceOutput, plain_input, softmax
from baxter_poker.vision.poses import PIECE_WINDOW, Kind, Pose
from baxter_poker.vision.pyramid import Pyramid

_MOST_CANDIDATES = 400
_HOPELESS = 0.05
_LEAST_CONFIDENCE = 0.6
_CLASSES = {Kind.BACK: slice(1, 2), Kind.CHIP: slice(2, None)}
_CORRECTIONS = {Kind.BACK: 3, Kind.CHIP: 1}
_APART = {Kind.BACK: 0.12, Kind.CHIP: 0.25}


class Piece(NamedTuple):
    pose: Pose
    confidence: float
    name: str
    """One of `PIECES`."""
    body: tuple[float, ...]
    """A chip's blue, green and red in white light, from 0 to 1."""
    found: Candidate


def read_pieces(
    network: Network, pyramid: Pyramid, candidates: Sequence[Candidate], kind: Kind
) -> list[Piece]:
    """The first looks correct the pose. The last, both ways up, decides."""

    def look(found: Sequence[Candidate | Piece], ways: Sequence[int]) -> list[Piece]:
        if not found:
            return []
        poses = [Pose(thing.pose.centre, thing.pose.down * way) for thing in found for way in ways]
        outputs = network(plain_input(pyramid.crops(PIECE_WINDOW, poses)))
        pieces = map(_decode, found, outputs.reshape(len(found), len(ways), -1))
        return distinct((p for p in pieces if p.confidence > _HOPELESS), _APART[kind], ratio=1.4)

    likely: Sequence[Candidate | Piece]
    likely = distinct(candidates, 0.7 * _APART[kind], ratio=1.3)[:_MOST_CANDIDATES]
    for _ in range(_CORRECTIONS[kind]):
        likely = look(likely, [1])
    return [p for p in look(likely, [1, -1]) if p.confidence >= _LEAST_CONFIDENCE]


def _decode(thing: Candidate | Piece, outputs: Numbers) -> Piece:
    found = thing.found if isinstance(thing, Piece) else thing
    out, mean, classes = PieceOutput, outputs.mean(axis=0), _CLASSES[found.kind]
    logits = mean[out.CLASS]
    logits[classes] += found.support
    chances = softmax(logits)[classes]
    return Piece(
        thing.pose.moved((outputs[0, out.STEP] / 10).clip(-0.5, 0.5).tolist()),
        min(float(chances.sum()), 1),
        PIECES[classes][int(chances.argmax())],
        tuple(mean[out.BODY].clip(0, 1).tolist()),
        found,
    )

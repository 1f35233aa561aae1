"""The second look at the backs of cards."""

from __future__ import annotations

from typing import NamedTuple, Sequence

from baxter_poker.vision.finder import Candidate, distinct
from baxter_poker.vision.networks import PIECES, Network, Numbers, PieceOutput, plain_input, softmax
from baxter_poker.vision.poses import PIECE_WINDOW, Pose
from baxter_poker.vision.pyramid import Pyramid

_MOST_CANDIDATES = 400
_HOPELESS = 0.05
_LEAST_CONFIDENCE = 0.6
_CORRECTIONS = 3
_APART = 0.12
_BACK = PIECES.index("back")


class Back(NamedTuple):
    pose: Pose
    confidence: float
    found: Candidate


def read_backs(network: Network, pyramid: Pyramid, candidates: Sequence[Candidate]) -> list[Back]:
    """The first looks correct the pose. The last, both ways up, decides."""

    def look(backs: Sequence[Back], ways: Sequence[int]) -> list[Back]:
        if not backs:
            return []
        poses = [Pose(back.pose.centre, back.pose.down * way) for back in backs for way in ways]
        outputs = network(plain_input(pyramid.crops(PIECE_WINDOW, poses)))
        seen = map(_decode, backs, outputs.reshape(len(backs), len(ways), -1))
        return distinct((back for back in seen if back.confidence > _HOPELESS), _APART, ratio=1.4)

    likely = distinct(candidates, 0.7 * _APART, ratio=1.3)[:_MOST_CANDIDATES]
    backs = [Back(found.pose, found.confidence, found) for found in likely]
    for _ in range(_CORRECTIONS):
        backs = look(backs, [1])
    return [back for back in look(backs, [1, -1]) if back.confidence >= _LEAST_CONFIDENCE]


def _decode(back: Back, outputs: Numbers) -> Back:
    logits = outputs.mean(axis=0)[PieceOutput.CLASS]
    logits[_BACK] += back.found.support
    step = (outputs[0, PieceOutput.STEP] / 10).clip(-0.5, 0.5).tolist()
    return Back(back.pose.moved(step), float(softmax(logits)[_BACK]), back.found)

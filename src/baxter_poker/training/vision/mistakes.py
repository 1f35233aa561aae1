"""The finder's false alarms, which are what the inspectors most need to learn to refuse."""

from __future__ import annotations

from baxter_poker.training.vision.scenes import Scene
from baxter_poker.training.vision.stage import MISTAKE, Mark
from baxter_poker.vision.finder import distinct, find
from baxter_poker.vision.networks import Network
from baxter_poker.vision.poses import Kind
from baxter_poker.vision.pyramid import Pyramid

_LEAST_HEAT = 0.12
_MOST_OF_A_KIND = 4


def with_mistakes(finder: Network, scene: Scene) -> Scene:
    found = list(find(finder, Pyramid(scene.decode()), 1, dict.fromkeys(Kind, _LEAST_HEAT)))
    mistakes = []
    for kind in Kind:
        things = [mark for mark in scene.marks if mark.kind is kind and mark.label >= 0]
        false = (
            candidate
            for candidate in found
            if candidate.kind is kind and not any(mark.is_at(candidate.pose) for mark in things)
        )
        mistakes += [Mark(kind, MISTAKE, c.pose) for c in distinct(false, 0.3)[:_MOST_OF_A_KIND]]
    return scene._replace(marks=scene.marks + mistakes)

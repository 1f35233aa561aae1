from random import Random

from baxter_poker.experiments.chip_counts import chip_scenes, score_chips
from baxter_poker.vision.sighting import SeenChip, Sighting


class Told:
    """A reader that is told the answers, and gets the colours of the second scene wrong."""

    def __init__(self, seed):
        self._scenes = enumerate(chip_scenes(Random(seed)))

    def read(self, image):
        number, (_, truth) = next(self._scenes)
        colours = ["other" if number == 1 else colour for colour in truth.elements()]
        return Sighting(chips=tuple(SeenChip(colour, 1, (0, 0), 1) for colour in colours))


def test_a_scene_is_exact_only_if_every_colour_is():
    assert score_chips(Told(4), Random(4), 3)[:3] == (3, 2, 3)

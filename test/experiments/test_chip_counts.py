from random import Random

import cv2
import numpy as np
import pytest

from baxter_poker.errors import InputError
from baxter_poker.experiments.card_photographs import Photograph
from baxter_poker.experiments.chip_counts import (
    Trial,
    drawn_trials,
    photographed_trials,
    score_chips,
)
from baxter_poker.vision.palette import Palette
from baxter_poker.vision.reader import NetworkReader


def test_a_scene_is_exact_only_if_every_colour_is():
    truths = [{"red": 2}, {"red": 1, "blue": 1}, {"red": 3}]
    trials = [Trial("loose", None, (), truth) for truth in truths] + [Trial("none", None, (), {})]
    scores = score_chips(lambda *_: {"red": 2}, trials)
    assert scores == {"loose": (3, 1, 2, 7), "none": (1, 0, 0, 0)}


def test_the_photographs_of_a_folder_share_their_colours(tmp_path):
    def labelled(chips):
        return Photograph(tmp_path / "a.png", frozenset(), "all", "all", chips)

    cv2.imwrite(str(tmp_path / "a.png"), np.zeros((8, 8, 3), np.uint8))
    first, _, bare = photographed_trials(
        [labelled("red=2 Blue=1"), labelled("gray=1"), labelled("")]
    )
    assert (first.colours, first.truth) == (["blue", "gray", "red"], {"red": 2, "blue": 1})
    assert (bare.kind, bare.truth) == ("none", {})
    with pytest.raises(InputError, match="red=2 blue=1"):
        next(photographed_trials([labelled("two reds")]))


@pytest.mark.slow
def test_most_drawn_scenes_of_each_kind_are_counted_exactly():
    reader = NetworkReader(thorough=True, palette=Palette())

    def count(image, colours):
        reader.colours = colours
        return reader.read(image).chip_counts

    scores = score_chips(count, drawn_trials(Random(1), 16))
    assert {kind for kind, score in scores.items() if score.exact > score.scenes / 2} == {
        "loose",
        "stacks",
        "none",
    }

from random import Random

import cv2
import numpy as np
import pytest

from baxter_poker.errors import InputError
from baxter_poker.experiments.card_photographs import Photograph, load_labels
from baxter_poker.experiments.chip_counts import Trial, photographed_trials, score_chips
from baxter_poker.training.vision.artwork import plain_artwork
from baxter_poker.training.vision.chips import UNSEEN_DESIGNS, draw_chip
from baxter_poker.training.vision.solids import View
from baxter_poker.training.vision.stacks import Tabletop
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
@pytest.mark.parametrize("elevation", [0.7, 0.24])
def test_the_reader_counts_a_clear_stack_and_the_chip_beside_it(elevation):
    rng, art = Random(0), plain_artwork()
    table = Tabletop(
        rng, np.full((400, 400, 3), 150, np.uint8), View(rng, 400, 90, elevation, 0), 90
    )
    red, blue = (draw_chip(rng, art, colour, UNSEEN_DESIGNS) for colour in ("red", "blue"))
    table.stack([red] * 6, margin=80)
    table.stack([blue], margin=80)
    reader = NetworkReader(thorough=True, palette=Palette(), colours=["red", "blue"])
    assert reader.read(table.finish()[0]).chip_counts == {"blue": 1, "red": 6}


def test_the_reader_counts_the_chips_in_real_photographs(reference_data):
    reader = NetworkReader(thorough=True, palette=Palette())

    def count(image, colours):
        reader.colours = colours
        return reader.read(image).chip_counts

    labelled = load_labels(reference_data / "photos/labels.csv")
    photographs = [photo for photo in labelled if photo.chips]
    score = score_chips(count, photographed_trials(photographs))["chips"]
    assert score.scenes == 17
    assert score.exact >= 14
    assert score.right_total >= 16

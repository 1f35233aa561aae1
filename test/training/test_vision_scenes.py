from random import Random

import numpy as np
import pytest

from baxter_poker.errors import InputError
from baxter_poker.training.vision import paint, shards
from baxter_poker.training.vision.artwork import load_artwork, plain_artwork
from baxter_poker.training.vision.chips import TRAINING_DESIGNS, UNSEEN_DESIGNS
from baxter_poker.training.vision.photographs import scene_maker
from baxter_poker.training.vision.scenes import draw_scene
from baxter_poker.training.vision.stage import Mark, Stage
from baxter_poker.training.vision.tables import TRAINING_SURFACES, UNSEEN_SURFACES
from baxter_poker.vision.poses import Kind, Pose
from baxter_poker.vision.pyramid import Pyramid
from baxter_poker.vision.rims import RADII, unrolled

ART = plain_artwork()


def test_a_seed_repeats_a_scene():
    assert draw_scene(Random(3), ART) == draw_scene(Random(3), ART) != draw_scene(Random(4), ART)


def test_what_chips_are_scored_on_is_not_trained_on():
    for trained, unseen in zip(TRAINING_DESIGNS[:3], UNSEEN_DESIGNS):
        assert set(trained).isdisjoint(unseen)
    assert set(TRAINING_SURFACES).isdisjoint(UNSEEN_SURFACES)


@pytest.mark.parametrize("seed", range(5))
def test_a_mark_follows_its_picture_and_knows_when_it_is_covered(seed):
    stage = Stage(Random(seed), np.zeros((200, 200, 3), np.uint8), flattest=0.5)
    card, solid = paint.filled(60, 80, (0, 0, 0)), np.full((80, 60), 255, np.uint8)
    paint.disc(card, 15 + 20j, 4, (255, 255, 255))
    placing = stage.lay(card, solid, 90 + 110j, 0.6 + 0.9j)
    stage.mark(placing, Mark(Kind.INDEX, 0, Pose(15 + 20j, 20j)))
    [mark] = stage.marks()
    y, x = np.argwhere(stage.picture[..., 0] > 127).mean(axis=0)
    assert abs(mark.pose.centre - complex(x, y)) < 0.5
    assert mark.visible == 1
    stage.lay(card, solid, 90 + 110j, 0.6 + 0.9j)
    assert stage.marks()[0].visible == 0


@pytest.mark.parametrize("seed", range(5))
def test_a_chips_rim_is_its_outline_at_any_slant(seed):
    stage = Stage(Random(seed), np.zeros((200, 200, 3), np.uint8), flattest=0.5)
    mask = np.zeros((81, 81), np.uint8)
    paint.disc(mask, 40 + 40j, 39, (255,))
    placing = stage.lay(paint.filled(81, 81, (255, 255, 255)), mask, 90 + 110j, 0.6 + 0.7j)
    stage.mark(placing, Mark(Kind.CHIP, 2, Pose(40 + 40j, 78j)))
    [picture] = unrolled(Pyramid(stage.picture), [stage.marks()[0].rim])
    assert picture[RADII < 0.9].min() > 200
    assert picture[RADII > 1.1].max() < 50


def test_scenes_are_drawn_once_and_come_back_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "SCENES_PER_SHARD", 5)
    make = scene_maker(ART, [], seed=7)
    drawn = [make(number) for number in range(5)]
    shards.stock(tmp_path, 5, make, lambda: False)
    loaded = shards.stock(tmp_path, 10, pytest.fail, lambda: True)
    assert [scene.jpeg for scene in loaded] == [scene.jpeg for scene in drawn]
    before, after = (
        [mark for scene in scenes for mark in scene.marks] for scenes in (drawn, loaded)
    )
    assert [mark.label for mark in after] == [mark.label for mark in before]
    assert np.allclose([mark.pose for mark in after], [mark.pose for mark in before], atol=1e-3)
    assert np.allclose([mark.rim for mark in after], [mark.rim for mark in before], atol=1e-3)


def test_missing_artwork_is_named(tmp_path):
    with pytest.raises(InputError, match=r"has no Andika-Bold\.ttf"):
        load_artwork(tmp_path)

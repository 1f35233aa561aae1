import numpy as np

from baxter_poker.vision.finder import ALL_HEATS
from baxter_poker.vision.networks import MODELS, Network
from baxter_poker.vision.poses import Kind
from baxter_poker.vision.pyramid import Pyramid
from baxter_poker.vision.search import search
from baxter_poker.vision.windows import busy_windows


def test_the_finder_is_shown_all_that_lies_on_a_table_and_little_else(cloth):
    table = (
        cloth(900, 563).card("As", (150, 250)).chip("green", (860, 520)).chip("black", (500, 90))
    )
    shown = np.zeros(table.image.shape[:2], bool)
    for left, top, width, height in busy_windows(Pyramid(table.image), 1):
        shown[top : top + height, left : left + width] = True
    assert shown[(table.image != table.image[0, 0]).any(axis=2)].all()
    assert shown.mean() < 0.25


def test_a_near_card_is_not_looked_at_closely_and_a_far_one_beside_it_is(cloth):
    table = cloth().card("As", (150, 250), height=200).card("7d", (600, 250), height=80)
    found = search(
        Network(MODELS / "finder.onnx"), Pyramid(table.image), ALL_HEATS, thorough=False, hasty=True
    )
    closely = [index.pose.centre.real for index in found[Kind.INDEX] if index.scale == 1]
    assert min(closely) > 500

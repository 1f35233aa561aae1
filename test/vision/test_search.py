import numpy as np

from baxter_poker.vision.finder import busy_windows


def test_the_finder_is_shown_all_that_lies_on_a_table_and_little_else(cloth):
    table = (
        cloth(900, 563).card("As", (150, 250)).chip("green", (860, 520)).chip("black", (500, 90))
    )
    shown = np.zeros(table.image.shape[:2], bool)
    for left, top, width, height in busy_windows(table.image):
        shown[top : top + height, left : left + width] = True
    assert shown[(table.image != table.image[0, 0]).any(axis=2)].all()
    assert shown.mean() < 0.25

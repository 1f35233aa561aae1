import numpy as np
import pytest

from baxter_poker.vision.curtain import Curtain

COLUMNS, ROWS, LINE = 38, 24, 26


def verdict(dark, hidden, askew):
    """On something dark in those columns of a grey room, while an arm hides others."""
    curtain, room = Curtain(COLUMNS, ROWS, LINE, askew), np.full((ROWS, COLUMNS, 3), 120, np.uint8)
    seen = np.ones((ROWS, COLUMNS), bool)
    assert not curtain.shows_a_hand(room, seen)
    picture, seen = room.copy(), seen.copy()
    picture[:, slice(*dark)], seen[:, slice(*hidden)] = 25, False
    return curtain.shows_a_hand(picture, seen)


@pytest.mark.parametrize(("askew", "hand"), [(0, True), (3, False)])
def test_the_rim_of_the_working_arm_is_no_hand_to_a_camera_that_may_be_askew(askew, hand):
    assert verdict(dark=(2, 12), hidden=(4, 18), askew=askew) is hand


def test_what_sticks_out_further_is_a_hand():
    assert verdict(dark=(10, 23), hidden=(4, 18), askew=3)


def test_on_the_persons_side_even_a_rim_is_a_hand():
    assert verdict(dark=(20, 32), hidden=(14, 30), askew=3)

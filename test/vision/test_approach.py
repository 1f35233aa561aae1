import numpy as np
import pytest

from baxter_poker.vision.approach import Approach
from baxter_poker.vision.background import FRAMES_TO_SETTLE

ROWS, COLUMNS = 26, 120
CLOTH, SKIN, PAPER = (60, 95, 20), (100, 130, 180), 240
NOWHERE, MIDDLE = np.zeros(COLUMNS, bool), np.abs(np.arange(COLUMNS) - 60) < 15


def apron(*things):
    picture = np.full((ROWS, COLUMNS, 3), CLOTH, float)
    for place, colour in things:
        picture[place] = colour
    return picture


@pytest.fixture
def look():
    def looked(picture, hidden=NOWHERE):
        noisy = np.clip(picture + rng.normal(0, 0.02 * picture.mean(), picture.shape), 0, 255)
        seen = np.ones((ROWS, COLUMNS), bool)
        return looked.approach.shows_a_hand(noisy.astype(np.uint8), seen, hidden)

    rng, looked.approach = np.random.default_rng(0), Approach(COLUMNS, ROWS)
    looked(apron())
    return looked


def test_raised_fingers_at_the_line_count_until_they_have_gone(look):
    assert all(look(apron((np.s_[1:, 50:58], SKIN))) for _ in range(FRAMES_TO_SETTLE))
    assert not look(apron())


def test_an_arm_that_lay_still_counts_once_the_line_before_it_is_hidden_and_leaves_no_ghost(look):
    arm = apron((np.s_[7:, 50:58], SKIN))
    assert not any(look(arm) for _ in range(10))
    assert look(arm, MIDDLE)
    assert not look(apron(), MIDDLE)


@pytest.mark.parametrize("hidden", [NOWHERE, MIDDLE])
def test_cards_put_down_between_two_watches_are_no_hand_but_an_arm_is(look, hidden):
    cards = (np.s_[2:11, 50:63], PAPER)
    look.approach.look_away()
    assert not any(look(apron(cards), hidden) for _ in range(3))
    look.approach.look_away()
    assert look(apron(cards, (np.s_[1:, 66:74], SKIN)), hidden)


def test_anything_that_appears_at_the_line_during_a_watch_counts_once(look):
    assert [look(apron((np.s_[:6, 50:58], SKIN))) for _ in range(2)] == [True, False]


def test_a_soft_shadow_is_no_hand_but_a_sleeve_of_its_colour_is(look):
    shade = 1 - 0.45 * np.exp(-(((np.arange(COLUMNS) - 60) / 9) ** 2))
    assert not look(apron() * shade[:, None], MIDDLE)
    assert look(apron((np.s_[:, 20:28], 0.55 * np.array(CLOTH))))


def test_a_dark_sleeve_shows_in_dim_warm_light(look):
    light = np.array([0.14, 0.2, 0.26])
    assert not any(look(apron() * light) for _ in range(10))
    assert look(apron((np.s_[:, 50:58], 35)) * light)

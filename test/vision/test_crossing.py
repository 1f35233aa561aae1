import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from baxter_poker.vision.crossing import ROWS, find_crossing, is_featureless

COLUMNS, LINE = 240, ROWS // 2
CLOTHS = {"green": (60, 95, 20), "blue": (140, 70, 30), "red": (35, 30, 130), "grey": (120,) * 3}
EVERYWHERE = np.ones((ROWS, COLUMNS), bool)

cloths = st.sampled_from(list(CLOTHS.values()))
columns = st.integers(0, COLUMNS - 14)


def bare(cloth=CLOTHS["green"]):
    """Lit unevenly, as a real table is."""
    return np.full((ROWS, COLUMNS, 3), cloth) * np.linspace(0.7, 1.2, COLUMNS)[:, None]


def look(strip, seen=EVERYWHERE):
    noisy = strip + np.random.default_rng(0).normal(0, 1.5, strip.shape)
    return find_crossing(np.clip(noisy, 0, 255).astype(np.uint8), seen)


@given(cloths, columns, st.tuples(*[st.integers(0, 255)] * 3))
def test_fingers_of_any_colour_but_the_cloths_are_found_where_they_are(cloth, column, colour):
    strip = bare(cloth)
    alike = np.linalg.norm(strip[0, column] - colour) < 0.4 * np.linalg.norm(cloth)
    strip[LINE - 4 :, column : column + 14] = colour
    found = np.flatnonzero(look(strip).intruder.any(axis=0))
    assert alike or (found.size and column - 3 <= found.min() and found.max() <= column + 16)


@pytest.mark.parametrize("cloth", CLOTHS.values())
def test_a_sleeve_of_the_very_cloth_is_found_by_its_shaded_sides(cloth):
    strip = bare(cloth)
    strip[:, 100:116] *= (1 - 0.3 * np.linspace(-1, 1, 16) ** 2)[:, None]
    assert look(strip).intruder.any()


@given(cloths, columns)
def test_what_lies_wholly_on_either_side_is_no_hand(cloth, column):
    strip = bare(cloth)
    strip[LINE:, column : column + 13] = strip[:4, column : column + 13] = 240
    crossing = look(strip)
    assert not crossing.intruder.any()
    assert not crossing.blind


def test_a_speck_that_joins_a_chip_to_the_line_is_no_hand():
    strip = bare()
    strip[LINE + 1 :, 100:108] = 240
    strip[LINE - 3 : LINE + 1, 104] *= 1.25
    assert not look(strip).intruder.any()


@pytest.mark.parametrize("degrees", [-3, 0, 3])
def test_a_white_tape_along_the_line_is_no_hand_even_askew(degrees):
    strip = bare()
    rows, along = np.mgrid[:ROWS, :COLUMNS]
    off_line = rows - LINE - np.tan(np.radians(degrees)) * (along - COLUMNS / 2)
    strip += np.clip(2 - np.abs(off_line), 0, 1)[..., None] * (230 - strip)
    assert not look(strip).intruder.any()


def test_a_soft_shadow_is_no_hand():
    shade = 1 - 0.35 * np.exp(-(((np.arange(COLUMNS) - 120) / 15) ** 2))
    assert not look(bare() * shade[:, None]).intruder.any()


def test_what_is_masked_is_ignored_and_a_hand_beside_it_is_not():
    strip, seen = bare(), EVERYWHERE.copy()
    strip[:, 30:130], seen[:, 30:130] = (20, 20, 200), False
    assert not look(strip, seen).intruder.any()
    strip[:, :20] = (90, 120, 170)
    assert look(strip, seen).intruder[:, :20].any()


def test_something_that_covers_most_of_the_strip_is_not_taken_for_bare_cloth():
    strip = bare()
    strip[:, 20:] = (90, 120, 170)
    assert look(strip).intruder.any()


@pytest.mark.parametrize(("gain", "hidden"), [(0.1, 0), (5, 0), (1, 130), (1, COLUMNS)])
def test_a_strip_that_is_dark_or_dazzling_or_mostly_hidden_is_not_called_clear(gain, hidden):
    assert look(bare() * gain, EVERYWHERE & (np.arange(COLUMNS) >= hidden)).blind


def test_paper_over_the_lens_is_featureless_and_a_few_cards_are_not():
    glow = np.linspace(120, 200, 320)[:, None] + np.random.default_rng(0).normal(0, 3, (200, 1, 3))
    image = glow.astype(np.uint8)
    assert is_featureless(image)
    image[80:100, 100:160] = 240
    assert not is_featureless(image)

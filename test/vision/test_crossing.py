import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from baxter_poker.vision.crossing import ROWS, Grain, find_crossing, is_featureless

COLUMNS, LINE = 240, ROWS // 2
CLOTHS = {"green": (60, 95, 20), "blue": (140, 70, 30), "red": (35, 30, 130), "grey": (120,) * 3}
EVERYWHERE = np.ones((ROWS, COLUMNS), bool)

cloths = st.sampled_from(list(CLOTHS.values()))
columns = st.integers(0, COLUMNS - 14)


def bare(cloth=CLOTHS["green"]):
    """Lit unevenly, as a real table is."""
    return np.full((ROWS, COLUMNS, 3), cloth) * np.linspace(0.7, 1.2, COLUMNS)[:, None]


def look(strip, seen=EVERYWHERE, learned=None):
    noisy = strip + np.random.default_rng(0).normal(0, 1.5, strip.shape)
    return find_crossing(np.clip(noisy, 0, 255).astype(np.uint8), seen, learned)


@given(cloths, columns, st.tuples(*[st.integers(0, 255)] * 3))
def test_fingers_of_any_colour_but_the_cloths_are_found_where_they_are(cloth, column, colour):
    strip = bare(cloth)
    alike = np.linalg.norm(strip[0, column] - colour) < 0.4 * np.linalg.norm(cloth)
    strip[LINE - 4 :, column : column + 14] = colour
    found = np.flatnonzero(look(strip).intruder.any(axis=0))
    assert alike or (found.size and column - 7 <= found.min() and found.max() <= column + 20)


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


def is_clear(crossing):
    return not crossing.intruder.any() and not crossing.blind


def wood(seed, colour=(70, 115, 165)):
    """Boards that run across the line, each of its own shade, with grain and dark joints."""
    rng = np.random.default_rng(seed)
    grain = cv2.resize(rng.normal(0, 0.05, (4, COLUMNS // 2)), (COLUMNS, ROWS))
    shades = np.repeat(rng.uniform(0.88, 1.12, COLUMNS // 24), 24)
    shades[::24] *= 0.6
    return bare(colour) * ((1 + grain) * shades)[..., None]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("skin", [(45, 55, 85), (150, 160, 215), (95, 105, 170)])
def test_wood_is_no_hand_and_skin_on_it_is(seed, skin):
    strip = wood(seed)
    assert is_clear(look(strip))
    strip[3:, 100:116] = skin
    assert look(strip).intruder.any()


@pytest.mark.parametrize("gains", [(0.7, 1, 1.3), (1.3, 1, 0.7), (0.23, 0.33, 0.43)])
@pytest.mark.parametrize("cloth", [*CLOTHS.values(), (35, 55, 25)])
def test_the_verdicts_hold_in_tinted_and_dim_light(cloth, gains):
    strip = bare(cloth)
    assert is_clear(look(strip * gains))
    strip[3:, 100:116] = (35, 45, 70) if cloth != CLOTHS["red"] else (70, 90, 130)
    assert look(strip * gains).intruder.any()


@pytest.mark.parametrize("gain", np.geomspace(0.02, 1, 12))
def test_however_dark_it_gets_a_black_glove_is_seen_or_the_watch_is_blind(gain):
    strip = bare((35, 55, 25))
    strip[3:, 100:116] = 15
    crossing = look(strip * gain)
    assert crossing.blind or crossing.intruder.any()


def test_glare_that_doubles_a_dark_cloths_brightness_is_no_hand():
    glare = 40 * np.exp(-(((np.arange(COLUMNS) - 150) / 40) ** 2))
    assert not look(bare((35, 55, 25)) + glare[:, None]).intruder.any()


def test_hands_along_most_of_the_line_are_not_taken_for_a_pattern():
    strip = bare()
    for column in range(10, 170, 32):
        strip[2:, column : column + 18] = (90, 120, 170)
    assert look(strip).intruder.any()


@pytest.mark.parametrize("dark", [(30, 30, 30), (40, 40, 180)])
def test_a_chequered_cloth_is_never_called_clear_and_only_a_hand_on_it_is_one(dark):
    rows, along = np.mgrid[:ROWS, :COLUMNS] // 8
    strip = np.where((rows + along)[..., None] % 2, 210, dark)
    assert (look(strip).intruder.any(), look(strip).blind) == (False, True)
    strip[3:, 100:116] = (70, 110, 150)
    assert look(strip).intruder.any()


def test_a_thing_on_baxters_side_that_stops_short_of_the_line_is_no_hand():
    strip = bare()
    strip[:7, 100:116] = 240
    assert not look(strip).intruder.any()


def test_once_the_wood_is_learned_a_fainter_glove_shows_and_leaves_no_ghost():
    empty, gloved, grain = wood(0), wood(0), Grain(COLUMNS)
    gloved[3:, 104:116] *= np.tile([1, 1, 0.7], 4)[:, None]
    assert not look(gloved).intruder.any()
    frames = [empty, empty * 0.6, gloved * 0.6, *[gloved] * 100, empty]
    hands = [look(frame, learned=grain).intruder.any() for frame in frames]
    assert hands[:20] == [False, False, *[True] * 18]
    assert not hands[-1]


def test_no_learning_hides_a_hand_that_one_picture_shows():
    strip, grain = wood(0), Grain(COLUMNS)
    strip[3:, 100:116] = (150, 160, 215)
    assert all(look(strip, learned=grain).intruder.any() for _ in range(30))

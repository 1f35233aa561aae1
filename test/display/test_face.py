from dataclasses import fields, replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baxter_poker.display.expressions import EXPRESSIONS
from baxter_poker.display.face import Screen, draw_screen

BLANK = draw_screen(Screen())


def changed_rows_and_columns(screen):
    return np.nonzero((draw_screen(screen) != BLANK).any(axis=2))


def test_fills_the_lcd_in_bgr():
    assert (BLANK.shape, BLANK.dtype) == ((600, 1024, 3), np.uint8)
    blue, _, red = draw_screen(Screen(turn="baxter"))[44, 30]
    assert red > 150 > blue


def test_every_mood_has_its_own_face_and_an_unknown_one_is_neutral():
    moods = ["neutral", "looking", "thinking", "waiting", "happy", "sad", "puzzled"]
    moods += ["blank", "friendly", "confident", "nervous"]
    assert sorted(EXPRESSIONS) == sorted(moods)
    assert len({draw_screen(Screen(mood)).tobytes() for mood in moods}) == len(moods)
    assert np.array_equal(draw_screen(Screen("smug")), BLANK)


@pytest.mark.parametrize("name", [field.name for field in fields(Screen)])
def test_every_fact_shows_beside_all_the_others(name):
    one = Screen("neutral", "baxter", "Collecting", 12, 88, 100, "You fold", "I win 12")
    other = Screen("sad", "person", "Waiting", 14, 86, 102, "I fold", "You win 14", "Wait")
    other = replace(other, gaze="away", words="Hmm", people=(("Player 1", 5),))
    changed = replace(one, **{name: getattr(other, name)})
    assert not np.array_equal(draw_screen(one), draw_screen(changed))


def test_a_long_request_for_help_is_shown_to_its_last_word():
    request = (
        "I cannot read the flop, although I have looked three times. Please lay the three cards "
        "side by side, face up and clear of the chips, then tell me to "
    )
    one, other = (draw_screen(Screen(activity=request + end)) for end in ("retry", "go on"))
    assert not np.array_equal(one, other)


@settings(max_examples=25)
@given(st.text("Wi.é♠ \n", min_size=1, max_size=60), st.integers(1, 12))
def test_text_of_any_length_keeps_between_the_face_and_the_chips(text, repeats):
    rows, columns = changed_rows_and_columns(Screen(activity="W" + text * repeats))
    assert 340 <= rows.min() <= rows.max() < 486
    assert 12 <= columns.min() <= columns.max() < 1012

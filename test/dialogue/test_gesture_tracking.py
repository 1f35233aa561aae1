import pytest

from baxter_poker.dialogue.gesture_tracking import GestureTracker, GlancePoller
from baxter_poker.dialogue.gestures import Gesture, Recogniser, for_chore, for_lesson, tap
from baxter_poker.interfaces.observations import Glance
from baxter_poker.interfaces.table_state import Choice, ChoreKind

FRAMES = {
    ".": Glance(),
    "h": Glance(hand=True),
    "t": Glance(hand=True, covered=("check",)),
    "m": Glance(covered=("muck",)),
    "M": Glance(hand=True, covered=("muck",)),
    "x": Glance(blind=True, covered=("muck",)),
}
FOLDS = Recogniser(
    lambda evidence: Gesture("fold", 0, "You fold") if "muck" in evidence.glance.covered else None
)


class Film:
    """A letter for each glance, 0.4 s apart."""

    def __init__(self, letters):
        self.letters, self.shown = letters, 0

    def now(self):
        return 0.4 * self.shown

    def sleep_until(self, moment):
        pass

    def glance(self, camera):
        self.shown += 1
        return FRAMES[self.letters[self.shown - 1]]


def accepted_at(recogniser, letters):
    film = Film(letters)
    tracker = GestureTracker(GlancePoller(film, film, "left"), recogniser)
    return next((n for n in range(len(letters)) if tracker.poll()), None)


def test_nothing_counts_until_the_hand_has_gone_and_the_moment_to_take_it_back_has_passed():
    assert accepted_at(FOLDS, "MMMMMMMMMM") is None
    assert accepted_at(FOLDS, "xxxxxxxxxx") is None
    assert accepted_at(FOLDS, "MMmmmmmmmm") == 7


def test_reaching_in_takes_an_action_back():
    assert accepted_at(FOLDS, "Mmmmmmh.......") is None
    assert accepted_at(FOLDS, "MmmmmmMmmmmmmm") == 12


def test_a_hand_must_rest_on_the_check_spot_and_not_merely_pass_it():
    assert accepted_at(tap(Choice("check")), ".httth....") == 7
    assert accepted_at(tap(Choice("check")), ".hthth....") is None
    assert accepted_at(tap(Choice("check")), ".ttt.h....") is None


@pytest.mark.parametrize(
    ("letters", "said"),
    [
        ("." * 30, None),
        ("." * 40, "I see no card on the board"),
        ("h" + "." * 14, "I see no card on the board"),
        ("x" * 40, "I cannot see the table"),
        ("h" * 40, "I see something over the line, and wait for it to go"),
    ],
)
def test_baxter_never_waits_long_in_silence(letters, said):
    film = Film(letters)
    tracker = GestureTracker(GlancePoller(film, film, "left"), for_chore(ChoreKind.BOARD, 3))
    assert not any(tracker.poll() for _ in letters)
    assert (tracker.shown and tracker.shown.words) == said


def test_a_lesson_that_nobody_gives_lapses():
    assert 0.4 * accepted_at(for_lesson(1), "." * 100) == pytest.approx(30, abs=1)

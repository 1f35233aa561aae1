from baxter_poker.game.drift import drift
from baxter_poker.game.locating import UNSURE
from baxter_poker.robot.goals import Place

NEAR, FAR = Place(0.004, -0.003, 0), Place(0.012, 0.009, 0)


def test_one_stack_on_its_mark_shows_that_the_table_has_not_moved():
    assert drift([NEAR, FAR, UNSURE]) == drift([]) == ""


def test_stacks_that_have_all_moved_are_reported_with_the_distance():
    assert "15 mm from where I expect them" in drift([FAR, UNSURE, FAR])


def test_stacks_beyond_the_cameras_reach_are_not_taken_for_perfect():
    assert "not where I expect them" in drift([UNSURE] * 3)

import pytest

from baxter_poker.interfaces.goals import Vector
from baxter_poker.table.spots import Spot
from baxter_poker.workcell.table_drift import drift, suspect

NEAR, FAR, FURTHER = Vector(0.004, -0.003, 0), Vector(0.012, 0.009, 0), Vector(0.02, 0, 0)


def verdict(table, camera):
    first, turned = table + camera, -1j * table + camera
    return drift(Spot("stack.red"), *(Vector(miss.real, miss.imag, 0) for miss in (first, turned)))


def test_one_stack_on_its_mark_shows_that_the_table_has_not_moved():
    assert suspect({"a": NEAR, "b": FAR, "c": None}) is suspect({}) is None


def test_of_stacks_that_all_seem_to_have_moved_the_furthest_is_looked_at_again():
    assert suspect({"a": FAR, "b": None, "c": FURTHER}) == "c"


@pytest.mark.parametrize("camera", [0, 0.013, -0.009 + 0.009j])
def test_the_tables_drift_is_told_from_the_cameras_error(camera):
    assert verdict(0.006 - 0.005j, camera) is None
    assert "red stack has moved 15 mm to my left," in verdict(-0.015 + 0.001j, camera)
    assert "20 mm to my right and 12 mm towards you," in verdict(0.02 - 0.012j, camera)


def test_stacks_beyond_the_cameras_reach_are_not_taken_for_perfect():
    assert suspect({"stack.red": None}) == "stack.red"
    assert "red stack is not where I expect it" in drift(Spot("stack.red"), None, None)
    assert drift(Spot("stack.red"), None, Vector(0.006, 0.004, 0)) is None
    assert "20 mm to my right" in drift(Spot("stack.red"), FURTHER, None)

import pytest


@pytest.mark.slow
def test_held_cards_boards_and_showdowns_are_read_in_varied_light(cli):
    score = cli("score", "simulator", "--reads", 7, "--seed", 5, "--json").json
    assert score == {"reads": 7, "cards": 17, "wrong": 0, "second_looks": 0, "doubts": {}}

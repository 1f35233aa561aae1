import pytest

from baxter_poker.experiments.watch.trials import ATTIRES, NO_HAND


@pytest.mark.slow
def test_hands_within_reach_halt_the_arms_and_nothing_else_does(cli):
    rows = {
        row["name"]: row for row in cli("score", "watch", "--errands", 4, "--json").json["rows"]
    }
    assert rows[NO_HAND]["frames"] > 40
    assert rows[NO_HAND]["arm"] == rows[NO_HAND]["extra"] == 0
    plain = [rows[attire] for attire in ATTIRES if attire != "glove like the cloth"]
    assert sum(row["frames"] for row in plain) > 20
    assert all(row["arm"] == row["extra"] == row["frames"] for row in plain)

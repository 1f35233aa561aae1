import pytest

from baxter_poker.experiments.games import Played
from baxter_poker.experiments.soak import TrialResult


def intrusion(halted_after, near):
    place = {"time": 9.0, "arm": "left", "fingertips": [0.8, 0.1, 0.05], "gap": 0.1}
    place["seat"] = "person2" if near else "person"
    return {"name": "hand-over-table", "halted_after": halted_after, "near": near, **place}


@pytest.fixture
def score(cli, monkeypatch):
    """On games of six minutes that each have these intrusions and one false stop."""

    def run(faults, *words):
        counts = ("misreads", "misread_actions", "unnoticed", "misdeals", "help_requests")
        result = {"hands": 1, "ros": False, "faults": faults, "robot_seconds": 360}
        result.update(dict.fromkeys(counts, 0), history_agrees=True, collisions=0)
        played = TrialResult(1, result, 0, 1.0, 0, [], false_stops=1)
        monkeypatch.setattr(
            "baxter_poker.experiments.intrusions.run_trial", lambda *_, **__: played
        )
        return cli("score", "intrusions", *words)

    return run


@pytest.mark.parametrize("jobs", [1, 3])
def test_only_hands_near_a_moving_arm_have_to_halt_it(score, jobs):
    faults = [intrusion(0.5, True), intrusion(2.0, False), intrusion(0.2, True)]
    summary = score(faults, "--intrusions", 8, "--jobs", jobs, "--json").json
    assert (summary["intrusions"], summary["hands"]) == (8, 4)
    assert summary["by_seat"] == {"person": 2, "person2": 6}
    assert (summary["near_a_moving_arm"], summary["halted_in_time"]) == (6, 6)
    assert (summary["slowest_halt_seconds"], summary["false_stops_an_hour"]) == (0.5, 10)


def test_a_miss_fails_and_is_named_with_its_place_and_its_dealer(score):
    ran = score([intrusion(0.51, True)], "--intrusions", 2)
    assert ran.status == 1
    assert ran.out.count("[0.8, 0.1, 0.05]") == 2
    assert "human" in ran.out
    assert "baxter" in ran.out


@pytest.mark.parametrize("faults", [[], [intrusion(0.1, False)]])
def test_a_run_that_never_came_near_a_moving_arm_fails(score, faults):
    assert score(faults, "--intrusions", 2).status == 1


def test_a_wait_is_false_unless_a_hand_is_over_the_line_about_then():
    line = [{"event": "line", "time": time} for time in (10, 12, 30)]
    waits = [{"event": "waits_for_a_hand", "time": time} for time in (5, 9.9, 11, 12.3, 20, 40)]
    assert Played({}, [], [], line + waits).false_stops() == 2

import pytest

from baxter_poker.experiments.soak import Trial, TrialResult, passes, plan, summarise


def test_a_soak_is_cut_into_games_with_a_seed_each():
    assert plan(hands=25, over_ros=3, per_game=10, seed=7, options=()) == [
        *(
            Trial(7, 10, False, ()),
            Trial(8, 10, False, ()),
            Trial(9, 2, False, ()),
            Trial(10, 3, True, ()),
        )
    ]


@pytest.mark.parametrize(
    "flaw",
    [
        *({key: None} for key in ("min_clearance_m", "top_tip_speed", "collisions")),
        *({"min_clearance_m": 0}, {"top_tip_speed": 0.251}, {"collisions": 1}),
        {"history_agrees": False},
    ],
    ids=str,
)
def test_one_game_with_a_bad_figure_or_none_fails_the_soak(flaw):
    counts = dict.fromkeys(("misreads", "misread_actions", "unnoticed", "misdeals"), 0)
    good = {"hands": 1, "ros": False, "faults": [], "help_requests": 0, **counts}
    good.update(history_agrees=True, min_clearance_m=0.05, top_tip_speed=0.25, collisions=0)
    trials = [TrialResult(1, result, 0, 1.0, 0, []) for result in (good, {**good, **flaw})]
    assert passes(summarise(trials[:1]))
    assert not passes(summarise(trials))


@pytest.mark.slow
def test_a_short_soak_pays_right_and_is_not_played_twice(cli, tmp_path, monkeypatch):
    words = ("soak", "--hands", 3, "--over-ros", 0, "--log", tmp_path, "--json")
    summary = cli(*words).json
    assert (summary["hands"], summary["games_that_disagree_with_the_table"]) == (3, 0)
    assert summary["faults"] > 0
    assert summary["min_clearance_m"] > 0
    monkeypatch.delattr("baxter_poker.experiments.soak.play")
    assert cli(*words).json == summary

import pytest


@pytest.mark.slow
def test_picks_that_miss_before_calibration_succeed_after_it(cli):
    result = cli(
        "score", "picks", "--tables", 1, "--before", 2, "--after", 4, "--seed", 100, "--json"
    )
    assert result.json["before"]["first_try"] == 0
    assert result.json["after"] == {"picks": 4, "first_try": 4, "seen": 4}

import pytest

# From an independent script, over a million deals: percent of pots won, and of deals entered.
EXPECTED = {
    "": ([47.2, 27.2, 25.6], [73.7, 46.3, 50]),
    "literal/": ([52.4, 24.4, 23.2], [85.5, 45.9, 50]),
    "always-bet/": ([57.2, 22.4, 20.4], [100, 46.3, 50]),
    "equal-entry/": ([32.1, 32.9, 35.0], [43, 43, 50]),
}


def test_each_reading_agrees_with_an_independent_measurement(cli, tmp_path):
    report = cli("reproduce", "chen", "--deals", 120_000, "--plot", tmp_path / "chen.svg", "--json")
    rows = {row["name"]: row for row in report.json["rows"]}
    for reading, (pots, entered) in EXPECTED.items():
        players = [rows[reading + player] for player in ("ichen", "chen", "random")]
        assert [row["paper"] for row in players] == [39, 32, 29]
        assert [row["measured"] for row in players] == pytest.approx(pots, abs=0.5)
        assert [row["entered"] for row in players] == pytest.approx(entered, abs=0.5)
        assert sum(row["chips_per_100"] for row in players) == pytest.approx(0, abs=1e-6)
    assert rows["ichen"]["ci95"] == pytest.approx(0.29, abs=0.01)
    assert "<svg" in (tmp_path / "chen.svg").read_text()

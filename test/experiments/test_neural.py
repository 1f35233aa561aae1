from baxter_poker.experiments.benchmarks.neural import measure


def test_reproduce_gives_table_1_the_precision_and_the_bot_without_its_network(cli):
    report = cli("reproduce", "neural", "--games", 6, "--jobs", 1, "--json").json
    table = [(row["name"], row["paper"]) for row in report["rows"]]
    assert table == [("test", 90), ("random", 82), ("call", 96), ("raise", 82), ("smart", 78)]
    assert all(row["measured"] > 50 and row["ci95"] > 0 for row in report["rows"])
    assert [row["name"] for row in report["without_network"]] == [name for name, _ in table]
    precision = {row["name"]: row["measured"] for row in report["precision"]}
    assert precision["call/call"] == 100
    assert precision["raise/raise"] > 90 > 60 > precision["random/call"]


def test_the_table_for_people_sets_the_papers_precision_beside_ours(cli):
    assert "(paper 97)" in cli("reproduce", "neural", "--games", 1, "--jobs", 1).out


def test_the_benchmark_holds_decisions_to_50_ms():
    assert [figure.at_most for figure in measure(quick=True) if figure.value] == [None, 50, None]

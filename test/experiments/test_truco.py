from baxter_poker.arena.executors import open_executor
from baxter_poker.experiments.truco import Trial, reproduce


def test_reproduce_gives_all_21_rows_and_a_plot(cli, tmp_path):
    plot = tmp_path / "tau.svg"
    words = ("reproduce", "truco", "--matches", 20, "--jobs", 1)
    rows = cli(*words, "--plot", plot, "--json").json["rows"]
    assert len({row["name"] for row in rows}) == 21
    assert all(50 < row["paper"] < 60 and 0 < row["measured"] < 100 for row in rows)
    assert "against half-time" in plot.read_text()
    assert rows[0]["name"] in cli(*words).out


def test_tau_pays_against_a_bluffer_and_changes_nothing_against_the_honest_agent():
    trials = [Trial(name, tau, 0) for name in ("half-time", "honest") for tau in (0, 5)]
    forgetful, remembering, *honest = (row.won.mean for row in reproduce(trials, matches=1000))
    assert remembering > forgetful + 2
    assert honest[0] == honest[1]


def test_the_result_does_not_depend_on_the_number_of_processes():
    trials = [Trial("default", 2, -0.2), Trial("half-time", 0, 0)]
    with open_executor(2) as executor:
        spread = list(reproduce(trials, 1001, target=5, executor=executor))
    assert spread == list(reproduce(trials, 1001, target=5))


def test_an_option_of_the_other_experiment_is_refused(cli):
    assert "--hands does nothing without" in cli("reproduce", "truco", "--hands", 5).refusal
    assert (
        "--matches does nothing with "
        in cli("reproduce", "truco", "--holdem", "--matches", 5).refusal
    )

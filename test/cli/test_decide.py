import pytest


def test_json_has_the_action_its_amount_and_reasons(cli):
    words = "decide --policy call --hole AsKs --board 2c7d9h --pot 30 --to-call 10 --json"
    assert cli(*words.split()).json == {
        "action": "call",
        "amount": 10,
        "reasons": ["I always check or call."],
    }


@pytest.mark.parametrize(
    ("board", "last"),
    [("2c7d9h", "call"), ("2c7d9hKd", "raise_75"), ("2c7d9h8hTh", "fold_too_dear")],
)
def test_a_net_lists_its_transitions_on_every_street(cli, board, last):
    words = f"decide --policy ichen --hole AsKs --board {board} --pot 12 --to-call 4".split()
    first, *_, final = cli(*words, "--json").json["transitions"]
    assert (first, final) == ("look", last)
    assert cli(*words).out.endswith(f" {last}\n")


def test_cards_may_be_typed_apart(cli):
    ran = cli("decide", "--policy", "call", "--hole", "A♠", "10h", "--board", "2c", "7d", "9h")
    assert ran.out.splitlines()[0] == "check"


def test_the_seed_repeats_a_random_choice(cli):
    def actions():
        words = ["decide", "--policy", "random", "--hole", "AsKs", "--json", "--seed"]
        return [cli(*words, seed).json["action"] for seed in range(12)]

    assert actions() == actions()
    assert set(actions()) == {"fold", "call", "raise"}


def test_a_pot_given_without_the_bet_is_corrected_aloud(cli):
    ran = cli("decide", "--policy", "call", "--hole", "AsKs", "--pot", 10, "--to-call", 50)
    assert (ran.status, ran.out.splitlines()[0]) == (0, "call 50")
    assert "taken as 60" in ran.err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--hole As", "two cards"),
        ("--hole AsAs", "twice"),
        ("--hole AsKx", "not a card"),
        ("--hole AsKs --board As7d9h", "As is dealt twice"),
        ("--hole AsKs --board 7d9h", "3, 4 or 5"),
        ("--hole AsKs --to-call -1", "whole number"),
        ("--hole AsKs --pot 0 --to-call 2", "larger pot"),
        ("--hole AsKs --policy randon", "did you mean 'random'"),
    ],
)
def test_impossible_input_is_refused(cli, words, cause):
    assert cause in cli("decide", "--policy", "call", *words.split()).refusal

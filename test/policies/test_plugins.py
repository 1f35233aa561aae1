import sys

import pytest

BOTS = """\
from baxter_poker.holdem.betting import Action, Verb
from baxter_poker.policies.base import Decision

class Caller:
    def decide(self, view):
        return Decision(view.options.check_or_call())

class Seated(Caller):
    def __init__(self, seating):
        assert seating.seats == 2

class Tunable(Caller):
    def __init__(self, threshold=4):
        assert threshold == 4

class Crasher:
    def decide(self, view):
        return 1 / 0

class Quitter:
    def decide(self, view):
        raise SystemExit

class Cheat:
    def decide(self, view):
        return Decision(Action(Verb.RAISE, 10**6))

class Mumbler:
    def decide(self, view):
        return "call"

class Forgetful(Caller):
    def observe(self, outcome):
        raise KeyError("opponent")

class Needy(Caller):
    def __init__(self, seating, model):
        pass

class Idle:
    pass
"""


@pytest.fixture(autouse=True)
def _bots_in_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "bots.py").write_text(BOTS)
    (tmp_path / "typo.py").write_text("class Bot\n")
    (tmp_path / "lacking.py").write_text("import no_such_library\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield
    sys.modules.pop("bots", None)


@pytest.mark.parametrize("name", ["bots:Caller", "bots:Seated", "bots:Tunable", "bots.py:Caller"])
def test_a_users_class_plays(cli, name):
    report = cli("arena", name, "call", "--hands", 10, "--jobs", 1, "--json").json
    assert report["players"][0] == {"policy": name, "mbb_per_hand": 0, "ci95": 0, "chips": 0}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("bots:Crasher", "bots.py line 18 with ZeroDivisionError"),
        ("bots:Quitter", "SystemExit"),
        ("bots:Cheat", "illegal move, raise to 1000000"),
        ("bots:Mumbler", "return a Decision"),
        ("bots:Forgetful", "observing"),
        ("bots:Needy", "'model'"),
        ("bots:Idle", "decide(self, view)"),
        ("bots:Absent", "no class Absent"),
        ("absent:Bot", "cannot find the module"),
        ("lacking:Bot", "no_such_library"),
        ("typo:Bot", "line 1"),
        ("folder/bots:Caller", "not module:Class"),
    ],
)
def test_a_faulty_policy_is_named_with_its_fault(cli, name, cause):
    refusal = cli("arena", "call", name, "--hands", 10, "--jobs", 1).refusal
    assert name in refusal
    assert cause in refusal


def test_a_fault_in_another_process_reads_the_same(cli):
    words = ["arena", "call", "bots:Crasher", "--hands", 10, "--jobs"]
    assert cli(*words, 2).refusal == cli(*words, 1).refusal


def test_decide_checks_the_answer_too(cli):
    assert "illegal move" in cli("decide", "--policy", "bots:Cheat", "--hole", "AsKs").refusal

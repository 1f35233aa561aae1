from baxter_poker.cli.bench import SUITES
from baxter_poker.experiments.benchmarks.timing import time_at_table
from baxter_poker.holdem.betting import Game
from baxter_poker.policies.base import Decision


class Caller:
    def __init__(self):
        self.decisions = 0

    def decide(self, view):
        self.decisions += 1
        return Decision(view.options.check_or_call())


class LearningCaller(Caller):
    def __init__(self):
        super().__init__()
        self.seats = []

    def observe(self, outcome):
        self.seats.append(outcome.seat)


def test_a_timed_policy_goes_round_the_table_and_still_learns():
    learner = LearningCaller()
    timed = time_at_table([learner, Caller(), Caller()], Game.LIMIT, hands=3)
    assert learner.seats == [0, 2, 1]
    assert (len(timed.deciding), len(timed.learning)) == (learner.decisions, 3)


def test_a_policy_that_does_not_learn_is_timed_only_in_deciding():
    timed = time_at_table([Caller(), Caller()], Game.LIMIT, hands=1)
    assert (len(timed.deciding), timed.learning) == (4, [])


def test_the_tools_are_not_offered_as_suites():
    assert "arena" in SUITES
    assert {"figure", "timing"}.isdisjoint(SUITES)

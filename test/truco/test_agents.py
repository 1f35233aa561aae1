from collections import Counter
from random import Random

import pytest

from baxter_poker.errors import UnknownNameError
from baxter_poker.truco.agents import HmmAgent, make_agent
from baxter_poker.truco.cards import Hand
from baxter_poker.truco.hmm import Steps
from baxter_poker.truco.ladder import ENVIDO, OPENINGS, Answer

TRIES = 10_000


def holding(envido):
    return Hand(frozenset(), envido, 0)


def seated(name, *steps):
    return make_agent(name, Random(0), Steps(*steps))


def answers(agent, envido, bet=ENVIDO):
    counts = Counter(agent.answer(holding(envido), bet) for _ in range(TRIES))
    return {answer: count / TRIES for answer, count in counts.items()}


@pytest.mark.parametrize(
    ("name", "chances"),
    [
        ("default", [0, 3 / 14, 4 / 14, 1]),
        ("hmm", [0, 3 / 14, 4 / 14, 1]),
        ("honest", [0, 0, 4 / 14, 1]),
        ("half-time", [0.5, 0.5, 4 / 14, 1]),
    ],
)
def test_how_often_each_agent_bets_7_22_23_and_33(name, chances):
    agent = seated(name)
    bets = [sum(bool(agent.open(holding(n))) for _ in range(TRIES)) for n in (7, 22, 23, 33)]
    assert [count / TRIES for count in bets] == pytest.approx(chances, abs=0.015)


def test_the_papers_example_goes_on_28_times_in_100_and_raises_8():
    expected = {Answer.REFUSE: 0.714, Answer.ACCEPT: 0.204, ENVIDO.raises[0]: 0.082}
    assert answers(seated("hmm"), 23) == pytest.approx(expected, abs=0.015)


def test_the_markov_agent_never_raises():
    expected = {Answer.REFUSE: 0.714, Answer.ACCEPT: 0.286}
    assert answers(seated("default"), 23) == pytest.approx(expected, abs=0.015)


def test_the_best_hand_accepts_what_it_cannot_raise():
    assert answers(seated("hmm"), 33, bet=OPENINGS[-1]) == {Answer.ACCEPT: 1}


def test_a_bluff_makes_the_hmm_bolder_and_an_honest_bet_warier():
    bluffed, outdrawn = seated("hmm", 2, -0.5), seated("hmm", 2, -0.5)
    bluffed.see(22)
    outdrawn.see(23)
    assert bluffed.acceptance(holding(23)) == pytest.approx(12 / 22)
    assert outdrawn.acceptance(holding(23)) == pytest.approx(2 / 12)
    assert (bluffed.bluffs_seen, outdrawn.bluffs_seen) == (1, 0)


def test_with_steps_of_zero_nothing_is_learned():
    agent = seated("hmm", 0, 0)
    for envido in (3, 21, 30):
        agent.see(envido)
    assert agent.acceptance(holding(23)) == pytest.approx(4 / 14)


def test_an_unknown_agent_is_refused():
    with pytest.raises(UnknownNameError, match="did you mean 'half-time'"):
        seated("halftime")


def test_in_one_reading_tau_multiplies_the_acceptance():
    agent = HmmAgent(Random(0), Steps(2, 0), tau_multiplies=True)
    agent.see(20)
    chances = [agent.acceptance(holding(envido)) for envido in (7, 23, 30)]
    assert chances == pytest.approx([0, 3 * 4 / 14, 1])

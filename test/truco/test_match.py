from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baxter_poker.truco.cards import Hand, deal
from baxter_poker.truco.ladder import ENVIDO, OPENINGS, Answer
from baxter_poker.truco.match import Match


class Scripted:
    """Says the next of the words that both players share."""

    def __init__(self, words):
        self.words = words
        self.seen = []

    def open(self, hand):
        return {"pass": None, **{bet.name: bet for bet in OPENINGS}}[self.words.pop(0)]

    def answer(self, hand, bet):
        word = self.words.pop(0)
        return {higher.name: higher for higher in bet.raises}.get(word) or Answer(word)

    def see(self, envido):
        self.seen.append(envido)


def played(talk, envidos=(30, 25), flors=(0, 0), points=(0, 0), mano=0, **reading):
    words = talk.split(", ") if talk else []
    match = Match((Scripted(words), Scripted(words)), mano=mano, **reading)
    match.points = list(points)
    match.play_hand(tuple(Hand(frozenset(), *scores) for scores in zip(envidos, flors)))
    assert words == []
    return match


@pytest.mark.parametrize(
    ("talk", "points"),
    [
        ("pass, pass", [0, 0]),
        ("envido, accept", [2, 0]),
        ("pass, envido, accept", [2, 0]),
        ("pass, envido, refuse", [0, 1]),
        ("real envido, accept", [3, 0]),
        ("real envido, refuse", [1, 0]),
        ("falta envido, refuse", [1, 0]),
        ("envido, real envido, accept", [5, 0]),
        ("envido, real envido, refuse", [0, 2]),
        ("envido, falta envido, refuse", [0, 2]),
        ("real envido, falta envido, refuse", [0, 3]),
        ("envido, real envido, falta envido, refuse", [5, 0]),
        ("envido, real envido, falta envido, accept", [30, 0]),
    ],
)
def test_the_ladder_pays(talk, points):
    assert played(talk).points == points


def test_falta_envido_is_what_the_leader_needs():
    behind = played("falta envido, accept", points=(4, 21))
    assert (behind.points, behind.winner) == ([13, 21], None)
    assert played("falta envido, accept", points=(21, 4)).winner == 0


@pytest.mark.parametrize("mano", [0, 1])
def test_the_mano_wins_ties_and_then_changes(mano):
    match = played("envido, accept", envidos=(27, 27), mano=mano)
    assert (match.points[mano], match.mano) == (2, 1 - mano)


@pytest.mark.parametrize(
    ("talk", "flors", "points"),
    [
        ("", (0, 21), [0, 3]),
        ("accept", (25, 31), [0, 3]),
        ("refuse", (25, 31), [3, 0]),
        ("contra flor, accept", (25, 31), [0, 6]),
        ("contra flor, refuse", (31, 25), [0, 3]),
        ("contra flor, contra flor e resto, refuse", (25, 31), [6, 0]),
        ("contra flor e resto, accept", (25, 31), [0, 30]),
    ],
)
def test_flor_takes_the_place_of_envido(talk, flors, points):
    assert played(talk, flors=flors).points == points


@pytest.mark.parametrize(
    ("talk", "seen"),
    [
        ("pass, pass", [[], []]),
        ("envido, refuse", [[], []]),
        ("envido, real envido, refuse", [[], []]),
        ("envido, accept", [[], [30]]),
        ("envido, real envido, accept", [[25], [30]]),
    ],
)
def test_only_a_showdown_reveals_what_a_bet_was_made_with(talk, seen):
    assert [player.seen for player in played(talk).players] == seen


def test_a_raise_must_climb_the_ladder():
    repeater = Scripted(["envido"])
    repeater.answer = lambda hand, bet: ENVIDO
    plain = Hand(frozenset(), 25, 0)
    with pytest.raises(ValueError, match="envido cannot answer envido"):
        Match((repeater, repeater)).play_hand((plain, plain))


class Wild:
    def __init__(self, rng):
        self.rng = rng

    def open(self, hand):
        return self.rng.choice([None, *OPENINGS])

    def answer(self, hand, bet):
        return self.rng.choice([*Answer, *bet.raises])

    def see(self, envido):
        pass


@given(st.integers(0, 10**6), st.integers(1, 40))
def test_any_match_ends_with_just_one_player_at_the_target(seed, target):
    rng = Random(seed)
    match = Match((Wild(rng), Wild(rng)), target)
    while match.winner is None:
        result = match.play_hand(deal(rng))
        assert result is None or result.points > 0
    assert match.points[match.winner] >= target > match.points[1 - match.winner]


def test_in_one_reading_a_refused_bet_is_seen():
    match = played("envido, refuse", shows_refused=True)
    assert ([player.seen for player in match.players], match.points) == ([[], [30]], [1, 0])

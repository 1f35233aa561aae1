import io
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baxter_poker.truco.agents import AGENT_NAMES
from baxter_poker.truco.ladder import ENVIDO, FLOR, Answer
from baxter_poker.truco.terminal import Person


def typing(*lines):
    said, remaining = [], list(lines)
    return Person(lambda prompt: remaining.pop(0), said.append), said


@pytest.fixture
def truco(cli, monkeypatch):
    def run(typed, *words):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        return cli("truco", "--seed", 1, *words)

    return run


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1", Answer.ACCEPT),
        (" Quiero\r\n", Answer.ACCEPT),
        ("no  quiero", Answer.REFUSE),
        ("ref", Answer.REFUSE),
        ("REAL", ENVIDO.raises[0]),
        ("4", ENVIDO.raises[1]),
    ],
)
def test_answers_as_people_type_them(typed, meant):
    assert typing(typed)[0].answer(None, ENVIDO) == meant


def test_a_whole_name_wins_over_a_longer_one_that_starts_with_it():
    assert typing("contra flor")[0].answer(None, FLOR).name == "contra flor"


@pytest.mark.parametrize("mistake", ["", "acept", "0", "5", "²", "re", "envido", "pass"])
def test_a_mistake_or_a_call_out_of_turn_asks_again(mistake):
    person, said = typing(mistake, "refuse")
    assert person.answer(None, ENVIDO) is Answer.REFUSE
    assert said[-1].startswith(f"{mistake!r} is not a choice")


@given(st.text().filter(lambda text: text.strip().casefold() not in ("q", "quit", "exit")))
def test_any_typing_ends_in_a_legal_answer(typed):
    assert typing(typed, "1")[0].answer(None, ENVIDO) in (*Answer, *ENVIDO.raises)


@pytest.mark.parametrize("agent", AGENT_NAMES)
def test_a_whole_match_shows_the_belief_after_every_hand(truco, agent):
    ran = truco(b"\xff?\n2\n" * 200, "--agent", agent, "--target", 12, "--json")
    assert ran.json["points"][ran.json["winner"]] >= 12
    assert ran.err.count("You hold") == ran.err.count("your next bet is a bluff") > 3


def test_the_hmm_catches_on_to_somebody_who_bets_every_hand(truco):
    assert truco(b"envido\naccept\n" * 200, "--json").json["bluff_belief"] > 0.5


@pytest.mark.parametrize("typed", [b"", b"quit\n"])
def test_the_person_may_leave(truco, typed):
    ran = truco(typed)
    assert (ran.status, ran.out.splitlines()[-1]) == (0, "You left the match.")


@pytest.mark.parametrize("words", [("--tau-plus", "nan"), ("--tau-minus", 1), ("--target", 0)])
def test_bad_options_get_one_line(truco, words):
    assert words[0] in truco(b"", *words).refusal

import re
from random import Random

import pytest

from baxter_poker.errors import PokerError
from baxter_poker.holdem.betting import FOLD, Game
from baxter_poker.interfaces.goals import Skill, Vector
from baxter_poker.interfaces.hand_record import replay
from baxter_poker.interfaces.table_state import Answer
from baxter_poker.policies.base import Decision
from baxter_poker.policies.player import PolicyPlayer
from baxter_poker.records.journal import HISTORY_FILE
from baxter_poker.table.chips import worth


@pytest.mark.parametrize("game", Game)
def test_baxters_chips_are_always_worth_its_stack(paper_table, table, game):
    played = paper_table(policy="random", game=game, hands=60, seed=3).play()
    results = played.events("result")
    assert len(results) == 60
    assert {sum(result["stacks"].values()) for result in results} == {200}
    counts = [played.piles[f"stack.{stack.colour}"] for stack in table.chips.stacks]
    assert worth(table.chips, counts) == results[-1]["stacks"]["baxter"]
    rebuys = sum(chore["chore"]["kind"] == "restore" for chore in played.events("chore"))
    assert rebuys == sum(0 in result["stacks"].values() for result in results[:-1])


@pytest.mark.parametrize("game", Game)
def test_pokerkit_replays_the_history_to_the_same_stacks(paper_table, game):
    pokerkit = pytest.importorskip("pokerkit")
    played = paper_table(policy="random", game=game, hands=25, seed=4).play()
    with open(played.folder / HISTORY_FILE, "rb") as file:
        histories = list(pokerkit.HandHistory.load_all(file))
    stacks = [dict(zip(h.players, list(h)[-1].stacks)) for h in histories]
    assert [s["Baxter"] for s in stacks] == [r["stacks"]["baxter"] for r in played.events("result")]
    assert "????" in (played.folder / HISTORY_FILE).read_text()


def test_the_person_hears_of_baxters_cards_only_once_they_are_shown(paper_table):
    played = paper_table(hands=25, seed=5).play()
    early = [state for state in played.states if state.hand and not state.result]
    for state in early:
        secret = {
            *played.deals[state.hand]["baxter_cards.0"],
            *played.deals[state.hand]["baxter_cards.1"],
        }
        assert not state.explanations
        if state.baxter.shown:
            assert set(state.baxter.shown) == secret
            assert state.person.shown
        else:
            assert not secret & set(re.findall(r"\b[2-9TJQKA][cdhs]\b", repr(state)))
    assert any(state.baxter.shown for state in early)
    assert any(
        state.explanations and state.explanations[0].run.transitions for state in played.states
    )


def test_the_policy_is_sent_its_own_cards_and_no_others(paper_table):
    class Spy(PolicyPlayer):
        def decide(self, policy, record):
            known.append([bool(hole) for hole in record.holes])
            assert record.holes[replay(record).to_act]
            return super().decide(policy, record)

    known = []
    paper_table(hands=10).play(Spy(Game.LIMIT, Random(0)))
    assert {sum(seats) for seats in known} == {1}


@pytest.mark.parametrize(("doubts", "requests"), [(2, 0), (3, 1), (7, 2)])
def test_when_unsure_it_looks_again_and_then_asks(paper_table, doubts, requests):
    played = paper_table(hands=1)
    played.doubts.extend(["blurred"] * doubts)
    played.play()
    assert [goal.look for goal in played.goals if goal.skill is Skill.AIM][:3] == [0, 1, 2]
    assert len(played.events("help")) == requests
    assert len(played.events("result")) == 1


def test_a_void_hand_costs_nobody_anything(paper_table):
    played = paper_table(hands=1)
    played.doubts.extend(["blurred"] * 3)
    played.help_answer = "void"
    played.play()
    assert [hand["stacks"] for hand in played.events("hand")] == [
        {"baxter": 100, "person": 100}
    ] * 2
    assert (played.folder / HISTORY_FILE).read_text().count("variant") == 1


def test_a_game_that_cannot_see_ends_and_says_why(paper_table):
    played = paper_table(hands=1)
    played.doubts.extend(["blurred"] * 99)
    played.help_answer = "void"
    with pytest.raises(PokerError, match="3 hands in a row were void: I cannot read my card"):
        played.play()
    assert played.states[-1].over
    assert not played.events("action")


def test_stale_and_illegal_answers_change_nothing(paper_table):
    played = paper_table(hands=1)
    played.answers.extend([Answer(7, "deal"), Answer(1, "raise", 4)])
    played.play()
    reasons = [event["reason"] for event in played.events("refused")]
    assert "no longer open" in reasons[0]
    assert reasons[1] == "cannot raise now; choose from deal"
    assert len(played.events("result")) == 1


def test_a_policy_that_acts_illegally_is_named_and_its_cards_are_not(paper_table):
    class Quitter:
        def decide(self, view):
            return Decision(FOLD)

    class Player(PolicyPlayer):
        def seat(self, policy):
            return Quitter()

    game = paper_table(hands=30)
    with pytest.raises(PokerError, match="policy 'ichen' made an illegal move, fold"):
        game.play(Player(Game.LIMIT, Random(0)))
    assert "illegal" in game.states[-1].activity
    assert not re.search(r"\b[2-9TJQKA][cdhs]\b", game.states[-1].activity)


def test_a_table_that_has_drifted_is_reported_before_the_first_deal(paper_table):
    played = paper_table(hands=2)
    played.help_answer = "continue"
    played.locate = lambda *_: (
        Vector(0, -0.015, 0) if played.goals[-1].look else Vector(0.015, 0, 0)
    )
    played.play()
    [request] = played.events("help")
    assert "white stack has moved 15 mm to my right" in request["text"]
    assert request["time"] <= played.events("hand")[0]["time"]


def test_a_camera_that_is_askew_is_not_taken_for_a_table_that_has_drifted(paper_table):
    played = paper_table(hands=1)
    played.miss = Vector(0.015, 0, 0)
    assert played.play().events("suspect")
    assert not played.events("help")

"""What comes of an order, and what the records say of it."""

import json
from random import Random

import pytest

from baxter_poker.interfaces.goals import ArmStatus, Motion, Skill
from baxter_poker.interfaces.orders import Order, OrderKind
from baxter_poker.interfaces.robot import Cause
from baxter_poker.policies.player import PolicyPlayer
from baxter_poker.records.event_table import read_rows
from baxter_poker.records.journal import JOURNAL_FILE
from baxter_poker.wiring.settings import Dealer


class Killed(BaseException):
    pass


def at_goal(played, number, happening):
    waiting = [happening]
    played.before_each_goal = lambda: waiting and len(played.goals) == number and waiting.pop()()


def orders(played):
    return [row.detail for row in read_rows(played.folder) if row.event == "order"]


@pytest.mark.parametrize("dealer", Dealer)
@pytest.mark.parametrize("number", range(12, 24, 2))  # the first goals only look at the table
def test_a_void_waits_only_for_the_piece_that_is_held(paper_table, dealer, number):
    played = paper_table(policy="raise", hands=1, seed=2, dealer=dealer)
    at_goal(played, number, lambda: played.hear(Order(OrderKind.VOID, id="a")))
    played.play()
    assert orders(played) == ["#a void the hand: done: every chip goes back"]
    next_offer = [e for e in played.events("prompt") if e["prompt"]["kind"] == "deal"][1]
    skills = [goal.skill for goal in played.goals[: round(next_offer["time"])]]
    assert Skill.PICK not in skills[number + 1 :]
    assert (skills.count(Skill.PICK), skills[-1]) == (skills.count(Skill.PLACE), Skill.REST)


def test_an_order_that_waits_outlives_the_referee_and_is_obeyed_once(paper_table):
    def order_and_die():
        played.hear(order)
        raise Killed

    played, order = paper_table(policy="call", hands=1), Order(OrderKind.VOID, id="a")
    at_goal(played, 8, order_and_die)
    with pytest.raises(Killed):
        played.play()
    assert orders(played) == ["#a void the hand: waiting: for Baxter's move to end"]
    at_goal(played, 12, lambda: played.hear(order))
    played.play()
    assert orders(played) == ["#a void the hand: done: every chip goes back"]
    assert len(played.events("void")) == 1


def test_a_wait_is_journalled_only_if_it_holds_up_a_goal(paper_table):
    def held_up(goal, on_status):
        for status in (ArmStatus(Motion.WAITING, (Cause.HAND,)), ArmStatus()):
            played.hear(status)
            if len(played.goals) == 5:
                on_status(status)
        return perform(goal, on_status)

    played = paper_table(policy="call", hands=1)
    perform, played.perform = played.perform, held_up
    assert [event["motion"] for event in played.play().events("arms")] == ["waiting", "resting"]


def test_an_order_after_the_end_is_refused(paper_table):
    played = paper_table(policy="call", hands=1).play()
    played.hear(Order(OrderKind.STACKS, baxter=50, person=150, id="a"))
    assert orders(played) == ["#a set the stacks to 50 and 150: refused: the game is over"]


def test_the_next_visitor_has_a_pseudonym_of_their_own_and_is_not_known(paper_table):
    played = paper_table(policy="call", hands=1, pseudonym="P1")
    player, forgotten = PolicyPlayer(played.settings.game, Random(0)), []
    player.forget = lambda: forgotten.append(True)
    at_goal(played, 8, lambda: played.hear(Order(OrderKind.NEXT_VISITOR)))
    played.play(player)
    rows = [(row.event, row.pseudonym) for row in read_rows(played.folder)]
    assert (("void", "P1") in rows, rows[-1], forgotten) == (True, ("end", "P1-2"), [True])


def test_no_visitor_plays_on_somebodys_profile(paper_table):
    played = paper_table(policy="call", hands=1, profile="Ada Example")
    at_goal(played, 8, lambda: played.hear(Order(OrderKind.NEXT_VISITOR)))
    [row] = orders(played.play())
    assert "refused: this game is for the person whose profile it keeps" in row


@pytest.mark.parametrize("order", [{"kind": "pause"}, {"kind": "void"}])
def test_an_older_journal_with_orders_that_did_nothing_is_read_and_resumed(paper_table, order):
    played = paper_table(policy="call", hands=1).play()
    journal = played.folder / JOURNAL_FILE
    start, prompt, *rest, _ = journal.read_text().splitlines(keepends=True)
    old = json.dumps({"event": "order", "time": 0, "value": order})
    journal.write_text("".join([start, prompt, f"{old}\n", *rest]))
    assert orders(played.play()) == [order["kind"]]
    assert len(played.events("end")) == 1

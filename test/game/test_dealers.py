import pytest

from baxter_poker.game.protocols import Attempt, Glance
from baxter_poker.game.settings import Dealer
from baxter_poker.robot.goals import Skill

HOLES = ("baxter_cards.0", "baxter_cards.1", "person_showdown.0", "person_showdown.1")


@pytest.fixture
def dealing(paper_table):
    return paper_table(policy="call", hands=1, seed=8, dealer=Dealer.BAXTER)


def test_cards_go_round_from_the_big_blind_with_a_burn_before_each_street(dealing):
    goals = dealing.play().goals
    draws = [n for n, goal in enumerate(goals) if (goal.skill, goal.spot) == (Skill.PICK, "deck")]
    assert [goals[n].level for n in draws] == list(range(51, 39, -1))
    assert [next(g.spot for g in goals[n:] if g.skill is Skill.PLACE) for n in draws] == [
        *("baxter_cards.0", "person_showdown.0", "baxter_cards.1", "person_showdown.1"),
        *("burn", "board.0", "board.1", "board.2", "burn", "board.3", "burn", "board.4"),
    ]
    assert {goals[n + 1].skill for n in (draws[1], draws[3])} == {Skill.PLACE}
    assert len(dealing.lying["muck"]) == 9


@pytest.mark.parametrize(
    ("sight", "reason"),
    [
        (Glance(covered=HOLES[1:]), "a card is not on its spot"),
        (Glance(covered=HOLES, faces=HOLES[2:3]), "a card has shown its face"),
        (Glance(covered=HOLES, doubled=HOLES[3:]), "two cards stuck together"),
    ],
)
def test_a_misdeal_is_dealt_again_without_help(dealing, sight, reason):
    dealing.sights.extend([sight] * 3)
    dealing.play()
    assert [event["reason"] for event in dealing.events("misdeal")] == [reason]
    assert [e["chore"]["kind"] for e in dealing.events("chore")][:2] == ["shuffle", "shuffle"]
    assert not dealing.events("help") + dealing.events("void")


def test_one_doubtful_glance_is_no_misdeal(dealing):
    dealing.sights.append(Glance())
    assert not dealing.play().events("misdeal")


def test_a_board_card_that_falls_voids_the_hand_and_returns_every_chip(dealing):
    perform, falls = dealing.perform, iter([True])

    def drop_once(goal, on_status):
        if goal.skill is Skill.TURN_OVER and next(falls, False):
            return Attempt(error="I have dropped a card", dropped=True)
        return perform(goal, on_status)

    dealing.perform = drop_once
    dealing.play()
    assert [e["reason"] for e in dealing.events("void")] == ["a misdeal: I have dropped a card"]
    assert [e["stacks"]["baxter"] for e in dealing.events("hand")] == [100, 100]
    assert not dealing.events("help")

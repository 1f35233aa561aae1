from dataclasses import replace

import pytest

from baxter_poker.interfaces.goals import Attempt, Skill
from baxter_poker.interfaces.observations import Glance
from baxter_poker.wiring.settings import Dealer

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


def dawdling(played, answers_at_card=10):
    """Lets the second hand's offer stand, until so many cards are in the muck or Baxter rests."""
    choose, next_answer = played._choose, played.next_answer
    played.settings = replace(played.settings, hands=2)
    played.now, played.mucked, held_back = lambda: played.glances / 10, None, []

    def hesitate(prompt):
        if prompt.kind != "deal" or len(played.events("result")) != 1:
            return choose(prompt)
        held_back[:] = [choose(prompt)]
        return None

    def answer():
        mucked = len(played.lying["muck"])
        has_rested = mucked and played.goals[-1].skill is Skill.REST
        if held_back and (mucked == answers_at_card or has_rested or played.glances > 1000):
            played.mucked = mucked
            return held_back.pop()
        return next_answer()

    played._choose, played.next_answer = hesitate, answer
    return played


@pytest.mark.parametrize(("answers_at_card", "mucked"), [(10, 9), (3, 3), (0, 0)])
def test_the_cards_are_gathered_until_the_next_hand_is_wanted(dealing, answers_at_card, mucked):
    assert dawdling(dealing, answers_at_card).play().mucked == mucked
    journal, goals = dealing.folder / "journal.jsonl", len(dealing.goals)
    journal.write_bytes(b"".join(journal.read_bytes().splitlines(keepends=True)[:-1]))
    assert (dealing.play().states[-1].over, len(dealing.goals)) == (True, goals), "and it replays"


def test_no_card_is_gathered_once_a_hand_has_reached_in(dealing):
    glance, hands = dealing.glance, [Glance(hand=True)]

    def reach_in(camera):
        is_offered = dealing.states[-1].prompt.kind == "deal"
        return hands.pop() if hands and is_offered else glance(camera)

    dealing.glance = reach_in
    assert dawdling(dealing).play().mucked == 0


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
    kinds = [e["chore"]["kind"] for e in dealing.events("chore")]
    assert kinds[kinds.index("take_back") + 1 :][:2] == ["shuffle", "shuffle"]
    assert not dealing.events("help") + dealing.events("void")


def test_one_doubtful_glance_is_no_misdeal(dealing):
    dealing.sights.append(Glance(covered=HOLES[1:]))
    assert not dealing.play().events("misdeal")


def test_a_hand_in_the_way_is_no_misdeal(dealing):
    dealing.sights.extend([Glance(hand=True, covered=HOLES[1:])] * 9)
    assert not dealing.play().events("misdeal") + dealing.events("help")


def test_a_camera_that_sees_nothing_is_no_misdeal(dealing):
    dealing.sights.extend([Glance(blind=True)] * 3)
    assert [e["text"][:22] for e in dealing.play().events("help")] == ["I cannot see the table"]
    assert not dealing.events("misdeal")


def test_a_card_that_the_person_has_taken_is_not_waited_for(dealing):
    dealing.fail_once(Skill.PICK, "person_showdown.0", Attempt(error="I cannot get hold of it"))
    assert not dawdling(dealing).play().events("help")
    assert dealing.mucked == 8


def test_the_arms_rest_so_that_a_request_for_help_can_be_answered_with_a_tap(dealing):
    dealing.fail_once(Skill.PICK, "deck", Attempt(error="I cannot get hold of a card"))
    choose = dealing._choose
    dealing._choose = lambda prompt: replace(choose(prompt), seen=prompt.kind == "deal")
    asked = next(state for state in dealing.play().states if state.prompt.kind == "help")
    assert asked.activity.endswith("lay your hand on the check spot")


def test_a_board_card_that_falls_voids_the_hand_and_returns_every_chip(dealing):
    dealing.fail_once(Skill.TURN_OVER, "", Attempt(error="I have dropped a card", dropped=True))
    dealing.play()
    assert [e["reason"] for e in dealing.events("void")] == ["a misdeal: I have dropped a card"]
    assert [e["stacks"]["baxter"] for e in dealing.events("hand")] == [100, 100]
    assert not dealing.events("help")

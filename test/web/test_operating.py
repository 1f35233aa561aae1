"""Both pages at once, against the real referee and the arms' real supervisor."""

import re

import pytest

from baxter_poker.interfaces.robot import Cause

pytestmark = pytest.mark.slow


@pytest.fixture
def start(live_game, person, operator):
    def deal(*deals, **how):
        game = live_game(*deals, **how)
        operator.open(game.pages.operator_url)
        person.open(game.pages.url)
        person.choose("deal")
        person.until(lambda: "call" in person.choices)
        return game

    return deal


def orders(operator):
    """In the words of `replay`, the earliest first."""
    rows = operator.visible("#orders li", "node.innerText")[::-1]
    parts = (re.fullmatch(r"(.+) (#\w+)\s+(\w+):? (.+)", row).groups() for row in rows)
    return [f"{number} {name}: {end}: {why}".lower() for name, number, end, why in parts]


def assert_that_the_journal_agrees(operator, game):
    operator.until(lambda: orders(operator) == [row.lower() for row in game.rows("order")])


def test_a_misread_is_corrected_and_the_hand_goes_on(start, person, operator):
    game = start("9sQd 7c2h5d 9h Kc 5cAc")
    game.misreads = {"7c": "7s"}
    person.choose("call")
    person.until(lambda: person.cards("#board") == ["7s", "2h", "5d"] and person.choices)
    operator.says("#correct", "Board 1")
    operator.submit("correct", spot="Board 1", card="7c")
    operator.says("#correct-answer", "Done: Board 1 was read as 7s, and is now 7c")
    operator.submit("correct", spot="Baxter 2", card="Qh")
    operator.says("#correct-answer", "Done: Baxter 2")
    person.until(lambda: person.cards("#log") == ["7c", "2h", "5d", "7c"])
    person.choose("check")
    person.until(lambda: person.cards("#board") == ["7c", "2h", "5d", "9h"])
    assert not game.rows("help")
    operator.find("[name=card]").send_keys("x")
    assert operator.visible("#correct-answer") == []


def test_each_order_ends_and_the_pages_and_the_journal_agree(start, person, operator):
    game = start(hands=1)
    for count, chips in enumerate((10, 20), 1):
        operator.submit("stacks", baxter=chips, person=chips)
        operator.until(lambda n=count: len(operator.visible("li[data-outcome=refused]")) == n)
    assert "Refused: the stacks must add up to 200" in operator.text("#hand-answer")

    for _ in range(3):
        operator.submit("void")
        person.says("#detail", "The hand is void")
        assert (person.text(".stack"), person.text("#pot")) == ("100 chips 100 chips", "0")
        operator.says("#facts", "Baxter 100 · pot 0 · person 100")
        person.choose("deal")
        person.until(lambda: "call" in person.choices)
    operator.submit("stacks", baxter=60, person=140)
    operator.says("#facts", "Baxter 60 · pot 0 · person 140")
    person.says("#detail", "The operator has set the stacks")
    assert (person.text(".stack"), person.text("#pot")) == ("60 chips 140 chips", "0")
    assert_that_the_journal_agrees(operator, game)

    person.choose("deal")
    person.choose("fold")
    person.says("#headline", "The game is over")
    game.__exit__()
    operator.find("#pause:disabled")
    assert operator.text("#headline") == "The game is over"
    assert "E-stop" not in operator.text("#arms")


def test_an_estop_is_reset_by_hand(start, person, operator):
    game = start()
    game.dawdle = True
    person.choose("call")
    operator.says("#headline", "Arms moving")
    game.raised = {Cause.ESTOP}
    operator.says("#next-step", "Release the E-stop, and reset and enable the robot")
    person.says("#hold", "E-stop")
    operator.find("#resume:enabled").click()
    operator.says("#arms-answer", "Refused: first release the E-stop")
    operator.find("#pause").click()
    operator.says("#headline", "paused")
    operator.submit("void")
    operator.says("#hand-answer", "Waiting for the arms, which are stopped, to be resumed")
    assert_that_the_journal_agrees(operator, game)

    game.raised, game.dawdle = set(), False
    operator.says("#next-step", "Check that the table is clear of hands. Then press Resume")
    assert "Refused" not in operator.text("#arms")
    operator.find("#resume:enabled").click()
    operator.says("#hand-answer", "Done")
    person.until(lambda: person.choices == ["deal"] and not person.text("#hold"))
    assert game.rows("arms")[:2] == ["stopped estop", "stopped estop pause"]
    assert_that_the_journal_agrees(operator, game)


def test_an_order_outlives_the_game_node_whose_death_is_named(start, person, operator):
    game = start()
    game.dead = ["game"]
    game.arms.supervisor.poll()
    game.kill_the_referee()
    operator.says("#next-step", "Wait for the game node to start again")
    person.says("#hold", "the game node stopped")
    operator.submit("void")
    operator.says("#hand-answer", "Waiting for the game node to answer")
    game.dead = []
    game.start_the_referee()
    operator.says("#hand-answer", "Done")
    assert game.rows("arms") == ["stopped dead_node (game)"]
    assert len(game.rows("void")) == 1
    game.__exit__()
    operator.says("#headline", "The game has been closed")
    person.says("#headline", "The game has been closed")

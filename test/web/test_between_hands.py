"""What the page offers once a hand is over: the net's firing, Baxter's beliefs, and the levels."""

from dataclasses import replace

import pytest

from baxter_poker.interfaces.table_state import (
    Answer,
    Choice,
    Explanation,
    Gauge,
    Prompt,
    TableState,
)
from baxter_poker.web.server import PageServer

LEFT, RIGHT, ESCAPE = "\ue012", "\ue014", "\ue00c"


@pytest.fixture
def hand_over(counting_run):
    return TableState(
        hand=1,
        levels=("easy", "medium", "hard"),
        result="Baxter wins 6",
        prompt=Prompt(9, "deal", "Another?", (Choice("deal"),)),
        explanations=(
            Explanation("preflop", "raise to 4", ("Six is enough.",), counting_run),
            Explanation("flop", "bet 2", gauges=(Gauge("You are <b>bluffing</b>", 0.724),)),
        ),
    )


def tokens(page):
    marked = "[node.dataset.place, node.querySelector('.tokens').textContent]"
    return {place: int(count) for place, count in page.visible("[data-place]", marked) if count}


def test_the_firing_steps_both_ways_even_after_the_game_has_ended(page, hand_over):
    with PageServer() as server:
        server.show_state(replace(hand_over, over=True))
        page.open(server.url)
    [opener] = page.visible("#decisions button")
    opener.click()
    assert tokens(page) == {"ranks": 3}
    page.find("#step-on").click()
    assert tokens(page) == {"score": 6}
    assert page.visible(".firing", "node.dataset.transition") == ["count"]
    page.press(RIGHT + RIGHT)
    assert tokens(page) == {"bets": 1}
    assert "Six is <b>enough</b>." in page.text("#step")
    page.press(LEFT + LEFT)
    assert tokens(page) == {"ranks": 3}
    page.find("#play-steps").click()
    page.until(lambda: tokens(page) == {"bets": 1} and page.text("#play-steps") == "Play")


def test_the_games_keys_wait_while_the_net_is_open(page, server, answers, hand_over):
    server.show_state(hand_over)
    page.open(server.url)
    page.find("#decisions button").click()
    page.press("d")
    page.press(ESCAPE)
    assert (page.visible("#firing"), page.choices, answers) == ([], ["deal"], [])


def test_a_reason_is_in_plain_words_and_its_figures_take_a_click(person, server, hand_over):
    reasons = ("I am probably ahead.", "My equity is 71%.")
    why = replace(hand_over.explanations[1], reasons=reasons)
    server.show_state(replace(hand_over, explanations=(why,)))
    person.open(server.url)
    assert person.text("#decisions p, #decisions ul, .gauge") == reasons[0]
    person.find("#decisions summary").click()
    assert person.text("#decisions ul") == reasons[1]
    assert person.visible(".gauge meter", "node.value") == [0.724]
    assert person.text(".gauge span") == "You are <b>bluffing</b> 72%"


def test_a_reload_keeps_the_chosen_level(person, server, answers, hand_over):
    server.show_state(replace(hand_over, level="easy"))
    person.open(server.url)
    person.find("#levels label:has([value=hard])").click()
    person.open(server.url)
    person.choose("deal")
    assert person.until(lambda: answers) == [Answer(9, "deal", level="hard")]


@pytest.mark.parametrize(("current", "clicked"), [("", ""), ("easy", ""), ("easy", "hard")])
def test_the_level_goes_with_the_deal(page, server, answers, hand_over, current, clicked):
    server.show_state(replace(hand_over, level=current))
    page.open(server.url)
    assert page.text("#levels label") == "Easy Medium Hard"
    if clicked:
        page.find(f"#levels label:has([value={clicked}])").click()
    page.choose("deal")
    assert page.until(lambda: answers) == [Answer(9, "deal", level=clicked or current)]


def test_levels_are_not_offered_during_a_hand(page, server, facing_a_bet):
    server.show_state(replace(facing_a_bet, levels=("easy", "hard"), level="hard"))
    page.open(server.url)
    assert page.visible("#levels") == []
    assert "Hard" in page.text("#facts")

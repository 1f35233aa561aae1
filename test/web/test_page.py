"""The page in a real browser, against scripted states."""

from dataclasses import replace
from urllib.parse import urlsplit

import numpy as np
import pytest

from baxter_poker.display.face import Screen, draw_screen
from baxter_poker.interfaces.table_state import (
    Answer,
    Choice,
    Chore,
    Explanation,
    Prompt,
    SeatState,
    TableState,
)
from baxter_poker.web.server import PageServer

SCENE = np.full((540, 960, 3), 90, np.uint8)
SELECT_ALL, ENTER = "\ue009a\ue000", "\ue007"


def test_shows_the_table_and_only_the_legal_actions_again_after_a_reload(
    page, server, answers, facing_a_bet
):
    server.show_state(facing_a_bet)
    server.show_hole(["Ah", "Kd"])
    for _ in range(2):
        page.open(server.url)
        assert (page.cards("#board"), page.cards("#person")) == (["Ts", "7h", "2c"], ["Ah", "Kd"])
        assert (page.text("#headline"), page.text("#pot")) == ("Your turn", "6")
        assert page.choices == ["fold", "call", "raise"]
        assert page.visible("#sizing") == []
    page.choose("raise")
    assert page.until(lambda: answers) == [Answer(7, "raise", 4)]
    page.open(server.url)
    assert page.choices == []


def test_a_double_click_does_not_answer_the_next_prompt(page, facing_a_bet):
    from selenium.webdriver import ActionChains

    def ask_again(answer):
        answered.append(answer.prompt)
        prompt = replace(facing_a_bet.prompt, number=answer.prompt + 1)
        server.show_state(replace(facing_a_bet, prompt=prompt))

    answered = []
    with PageServer(on_answer=ask_again) as server:
        server.show_state(facing_a_bet)
        page.open(server.url)
        ActionChains(page.driver).click(page.find("[data-choice=call]")).pause(
            0.1
        ).click().perform()
        page.until(lambda: page.choices)
        assert answered == [7]


@pytest.mark.parametrize(("key", "answer"), [("f", ("fold", 0)), ("C", ("call", 2))])
def test_keys_answer_and_keys_for_illegal_actions_do_nothing(
    page, server, answers, facing_a_bet, key, answer
):
    server.show_state(facing_a_bet)
    page.open(server.url)
    page.press("dv" + key)
    assert page.until(lambda: answers) == [Answer(7, *answer)]


def test_a_no_limit_raise_is_sized_and_a_bad_size_is_explained(page, server, answers, no_limit):
    server.show_state(no_limit)
    page.open(server.url)
    sizes = []
    for preset in page.visible("#presets button"):
        preset.click()
        sizes.append(page.text("#sized"))
    assert sizes == ["4", "6", "10", "98"]
    for typed, cause in (("2.5", "whole number"), ("500", "98")):
        page.find("#amount").send_keys(SELECT_ALL + typed + ENTER)
        page.until(lambda cause=cause: cause in page.text("#refusal") and page.choices)
    page.find("#amount").send_keys(SELECT_ALL + "33" + ENTER)
    assert page.until(lambda: answers) == [Answer(7, "raise", 33)]


def test_a_real_table_has_no_scene_and_no_place_for_the_persons_cards(page, server, facing_a_bet):
    server.show_state(facing_a_bet)
    page.open(server.url)
    page.until(lambda: server.watched)
    assert page.visible("#scene, #person .card") == []
    server.show_state(replace(facing_a_bet, person=SeatState(shown=("Ah", "Kd"))))
    page.until(lambda: page.cards("#person") == ["Ah", "Kd"])


def test_a_chore_is_the_persons_to_confirm_unless_they_are_simulated(page, server, answers):
    server.show_state(TableState(chore=Chore(4, "deal"), activity="Please deal"))
    page.open(server.url)
    assert page.text("#detail") == "Please deal"
    page.choose("done")
    assert page.until(lambda: answers) == [Answer(4, "done")]
    server.show_hole([])
    server.show_state(TableState(chore=Chore(5, "board"), activity="Please deal the flop"))
    page.until(lambda: "the flop.” The simulator does that" in page.text("#detail"))
    assert page.visible("#choices button") == []


def test_text_stays_text(page, server):
    text = "<IMG src=x><i>&amp;"
    server.show_state(
        TableState(
            big_blind=2,
            policy=text,
            person=SeatState(last_action=text),
            log=(text,),
            prompt=Prompt(1, "deal", text + "?", (Choice("deal"),)),
            result=text,
            explanations=(Explanation(text, text, (text,)),),
        )
    )
    page.open(server.url)
    for part in (
        "#facts",
        "#person",
        "#log",
        "#headline",
        "#detail",
        "#decisions h3",
        "#decisions ul",
    ):
        assert text in page.text(part)


def test_says_when_the_connection_is_lost_and_when_the_game_is_over(page, facing_a_bet):
    with PageServer() as server:
        server.show_state(facing_a_bet)
        page.open(server.url)
    page.until(lambda: page.text("#headline") == "Connection lost")
    assert page.choices == []
    with PageServer(port=urlsplit(server.url).port) as server:
        server.show_state(facing_a_bet)
        page.until(lambda: page.choices)
        server.show_state(TableState(over=True, activity="You have all the chips"))
    page.find("body.offline")
    assert page.text("#headline, #detail") == "The game is over You have all the chips."


@pytest.mark.parametrize("window", [(1366, 650), (900, 700), (390, 780), (320, 568)], ids=str)
def test_the_answers_are_in_reach_and_nothing_scrolls_sideways(page, server, no_limit, window):
    server.show_state(no_limit)
    server.show_hole(["Ah", "Kd"])
    server.show_lcd(draw_screen(Screen()))
    server.show_scene(SCENE)
    page.open(server.url, *window)
    page.until(lambda: len(page.visible("#scene, #lcd")) == 2)
    assert page.visible("html", "node.scrollWidth <= node.clientWidth") == [True]
    for box in page.visible("#choices button", "node.getBoundingClientRect()"):
        assert box["bottom"] <= window[1]
        assert box["height"] >= 44

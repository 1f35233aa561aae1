"""The page in a real browser, against scripted states."""

from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlsplit

import numpy as np
import pytest

from baxter_poker.display.face import Screen, draw_screen
from baxter_poker.interfaces.orders import OperatorView
from baxter_poker.interfaces.speed import Speed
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
SELECT_ALL, ENTER, TAB = "\ue009a\ue000", "\ue007", "\ue004"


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


def test_a_no_limit_raise_is_sized_and_a_bad_size_is_explained(person, server, answers, no_limit):
    server.show_state(no_limit)
    server.show_hole(["Ah", "Kd"])
    server.show_lcd(draw_screen(Screen()))
    server.show_scene(SCENE)
    person.open(server.url)
    person.until(lambda: len(person.visible("#scene, #lcd")) == 2)
    sizes = []
    for preset in person.visible("#presets button"):
        preset.click()
        sizes.append(person.text("#sized"))
    assert sizes == ["Raise to 4", "Raise to 6", "Raise to 10", "All in 98"]
    for typed in ("2.5", "500", "-5"):
        person.find("#amount").send_keys(SELECT_ALL + typed + ENTER)
        assert person.text("#refusal") == "Choose a whole number from 4 to 98"
        assert person.text("#sized") == "Raise to …"
        assert person.is_in_plain_view("#person .card, #board .card, #refusal, #choices button")
    person.find("#amount").send_keys(SELECT_ALL + "33")
    assert (person.text("#refusal"), person.text("#sized")) == ("", "Raise to 33")
    person.press(ENTER)
    assert person.until(lambda: answers) == [Answer(7, "raise", 33)]


def test_a_bet_is_made_of_whole_chips(page, server, no_limit):
    choices = (Choice("call", 50, 50), Choice("raise", 100, 1000))
    server.show_state(replace(no_limit, pot=125, prompt=Prompt(7, "action", "", choices)))
    server.show_briefing(OperatorView(chip=25))
    page.open(server.url)
    page.find("#amount").send_keys(SELECT_ALL + "110" + ENTER)
    assert page.text("#refusal") == "Choose a multiple of 25 from 100 to 1000"


def test_the_keyboard_keeps_its_place_and_a_screen_reader_is_told_the_cards(
    person, server, answers, facing_a_bet
):
    server.show_state(facing_a_bet)
    server.show_hole(["Ah", "Kd"])
    person.open(server.url)
    told = person.visible("#dock [role=status]", "node.textContent")[0]
    assert "ace of hearts, king of diamonds. The board is 10 of spades" in told
    person.press(TAB)
    person.press(ENTER)
    assert person.until(lambda: answers) == [Answer(7, "fold")]
    server.show_state(replace(facing_a_bet, prompt=replace(facing_a_bet.prompt, number=8)))
    person.until(lambda: person.choices)
    person.press(TAB)
    assert person.visible(":focus", "node.dataset.choice") == ["fold"]


def test_the_headline_agrees_with_the_line_under_it(person, server, facing_a_bet):
    server.show_state(replace(facing_a_bet, activity="Your turn. 2 to call"))
    person.open(server.url)
    person.choose("call")
    person.until(lambda: person.text("#headline, #detail").strip() == "One moment")


def test_a_card_that_the_camera_wants_is_the_persons_to_show(page, server):
    server.show_state(TableState(street="preflop", activity="Please show me the flop"))
    page.open(server.url)
    assert page.text("#headline, #detail") == "Over to you Please show me the flop"


def test_the_speed_is_set_in_a_simulation_alone(person, server, facing_a_bet):
    server.show_scene(SCENE)
    person.open(server.url)
    person.find("#scene")
    assert person.visible("#speed") == []
    server.on_speed = server.show_speed
    server.show_speed(Speed(1))
    person.find("#speed select").send_keys("4")
    person.open(server.url)
    person.until(lambda: person.visible("#speed select", "node.value") == ["4"])


def test_a_real_table_has_no_scene_and_no_place_for_the_persons_cards(page, server, facing_a_bet):
    server.show_state(facing_a_bet)
    page.open(server.url)
    page.until(lambda: server.watched)
    assert page.visible("#scene, #person .card") == []
    server.show_state(replace(facing_a_bet, person=SeatState(shown=("Ah", "Kd"))))
    page.until(lambda: page.cards("#person") == ["Ah", "Kd"])


def test_what_is_said_to_the_simulated_hands_is_not_said_to_the_person(person, server):
    server.show_hole([])
    server.show_state(TableState(chore=Chore(5, "bet", 4), activity="I count 2. Make it 4?"))
    person.open(server.url)
    assert person.text("#headline, #detail") == "Putting in your 4 The simulator does this for you."
    assert person.visible("#choices button") == []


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
        "#decisions p",
    ):
        assert text in page.text(part)


def test_says_when_the_connection_is_lost_and_when_the_game_is_over(page, facing_a_bet):
    with suppress(MemoryError), PageServer() as server:
        server.show_state(facing_a_bet)
        page.open(server.url)
        raise MemoryError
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
    assert page.is_in_plain_view("#choices button, .felt .card")
    assert min(page.visible("#choices button", "node.offsetHeight")) >= 44

"""Two people on two pages, against the real referee."""

import json
import re
import threading
from contextlib import suppress
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import cv2
import numpy as np
import pytest

from baxter_poker.interfaces.table_state import Chair, Choice, Prompt, TableState
from baxter_poker.play.no_robot import NoRobot, WallClock
from baxter_poker.virtual.decks import shuffled, stacked
from baxter_poker.web.server import PageServer
from baxter_poker.wiring.settings import Settings

BAXTERS, FIRST, SECOND = {"9s", "Qd"}, {"5c", "Ac"}, {"Kh", "8s"}
BOARD = {"7c", "2h", "5d", "9h", "Kc"}
DEAL = "9sQd 7c2h5d 9h Kc 5cAc Kh8s"
CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")
OVERHEAR = """
    window.heard = [];
    window.EventSource = class extends EventSource {
      addEventListener(name, hear) {
        super.addEventListener(name, (event) => (heard.push([name, event.data]), hear(event)));
      }
    };"""


class ClosingClock(WallClock):
    closed = False

    def sleep_until(self, moment):
        if self.closed:
            raise KeyboardInterrupt
        super().sleep_until(moment)


@pytest.fixture
def pages(table, tmp_path):
    clock = ClosingClock()
    game = NoRobot(table, Settings("call", people=2), clock=clock)
    with PageServer(on_answer=game.answer, on_order=game.order, people=2) as pages:
        game.show_on(pages)
        referee = game.referee(tmp_path, stacked([DEAL] * 2, shuffled(0)))

        def play():
            with suppress(KeyboardInterrupt):
                referee.play()

        thread = threading.Thread(target=play)
        thread.start()
        yield pages
        clock.closed = True
        thread.join()


def sit_down(page, link):
    page.plant(OVERHEAR)
    page.open(link)
    return page


def cards_sent(page, while_):
    """In all that the page has been sent, but for the LCD, which is drawn from the same state."""
    events = page.driver.execute_script("return heard")
    assert {name for name, _ in events} <= {"table", "lcd", "heartbeat"}
    tables = [data for name, data in events if name == "table"]
    return {
        card for data in tables if while_(json.loads(data)["state"]) for card in CARD.findall(data)
    }


def take_turns(*turns):
    for page, choice in turns:
        page.choose(choice)


def test_neither_page_is_sent_anothers_cards_before_the_showdown(pages, person, operator):
    first, second = sit_down(person, pages.links["person"]), operator
    sit_down(second, pages.links["person2"])
    first.choose("deal")
    first.says("#headline", "Player 2's turn")
    assert (first.choices, set(first.cards("#person"))) == ([], FIRST)
    second.says("#headline", "Your turn")
    assert set(second.cards(".felt")) == SECOND
    assert second.is_in_plain_view(".felt .card, #choices button")
    take_turns((second, "call"), (first, "check"), *[(first, "check"), (second, "check")] * 3)
    first.says("#headline", "Player 2 wins the pot of 6 with a pair of kings")
    assert "A pair of kings beats a pair of nines. You lose 2." in first.text("#detail")
    second.says("#detail", "You gain 4.")
    assert set(second.cards("#others")) == FIRST

    take_turns((second, "deal"), (first, "fold"), *[(second, "check")] * 4)
    first.says("#headline", "Player 2 wins the pot of 5")

    def before_the_showdown(state):
        return not any(chair["state"]["shown"] for chair in state["chairs"])

    assert cards_sent(first, before_the_showdown) == FIRST | BOARD
    assert cards_sent(second, before_the_showdown) == SECOND | BOARD
    assert cards_sent(second, lambda state: state["hand"] == 2) == SECOND | BAXTERS | BOARD


def test_a_seat_is_left_and_taken_again_by_a_new_link(pages, person, operator):
    person.open(old := pages.links["person2"])
    person.find("#sit[value=leave]").click()
    person.says("#headline", "This seat is empty")
    assert person.choices == []
    operator.open(pages.operator_url)
    operator.says("[data-seat=person2] summary", "Player 2: empty")
    operator.find("[data-seat=person2] summary").click()
    operator.find("[data-seat=person2] button:last-child").click()
    operator.until(lambda: operator.text("[data-seat=person2] code") not in ("", old))
    link = operator.text("[data-seat=person2] code")
    operator.submit("stacks", baxter=50, person=110, person2=140)
    person.says("#headline", "Connection lost")
    person.open(link)
    person.find("#sit[value=join]").click()
    person.choose("deal")
    person.says("#headline", "Your turn")
    assert person.text(".stack") == "49 chips 108 chips 140 chips"
    person.driver.get_log("browser")  # the old link's refusals


def fetch(url, body=None):
    request = Request(url, body and json.dumps(body).encode(), {"Content-Type": "application/json"})
    try:
        with build_opener(ProxyHandler({})).open(request) as response:
            return response.status, response.read()
    except HTTPError as refusal:
        return refusal.code, refusal.read()


def test_only_the_seat_that_is_asked_can_answer_and_only_by_its_link(answers):
    chairs = (Chair("person", "Player 1"), Chair("person2", "Player 2"))
    prompt, check = Prompt(1, "action", "", (Choice("check"),)), {"prompt": 1, "choice": "check"}
    with PageServer(on_answer=answers.append, people=2) as server:
        server.show_state(TableState(prompt=prompt, chairs=chairs, asked="person2"))
        first, second = server.links.values()
        bare = first.rsplit("/", 2)[0] + "/"
        assert [fetch(f"{link}answer", check)[0] for link in (bare, first)] == [404, 409]
        assert answers == []
        assert fetch(f"{second}answer", check)[0] == 204
        png = np.frombuffer(fetch(f"{server.operator_url}link/person2.png")[1], np.uint8)
        assert cv2.QRCodeDetector().detectAndDecode(cv2.imdecode(png, 0))[0] == second
        assert fetch(f"{first}link/person2.png")[0] == 404

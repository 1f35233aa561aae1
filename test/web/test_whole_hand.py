"""A person plays the real game, on the simulated robot, by clicking."""

import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

PLAY = "play --no-ros --hands 1 --seed 1 --port 0 --speed 0 --json"
SLOWEST_MOVE_SECONDS = 300
END = "\ue010"
RECORD_TABLE_EVENTS = """
window.received = [];
window.EventSource = class extends EventSource {
  constructor(url) {
    super(url);
    this.addEventListener("table", ({ data }) => received.push(data));
  }
};
"""


@pytest.fixture
def game():
    command = [sys.executable, "-m", "baxter_poker", *PLAY.split()]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        yield process
        process.send_signal(signal.SIGINT)


def address_of(game):
    said = ""
    for line in game.stderr:
        said += line
        if found := re.search(r"http://\S+/", line):
            return found[0]
    pytest.fail(f"the game gave no address: {said}")


def call_down(page):
    """Clicks until the game is over, and gives the choices that were made."""

    def over():
        return page.text("#headline") == "The game is over"

    made = []
    while page.until(lambda: page.choices or over(), SLOWEST_MOVE_SECONDS) and not over():
        assert "retry" not in page.choices, page.text("#detail")
        [choice] = {"deal", "check", "call"}.intersection(page.choices)
        page.choose(choice)
        made.append(choice)
    return made


@pytest.mark.slow
def test_a_hand_is_played_by_clicking_and_baxters_cards_stay_hidden_until_the_showdown(page, game):
    page.plant(RECORD_TABLE_EVENTS)
    page.open(address_of(game))
    page.until(lambda: page.text("#levels label") == "Easy Medium Hard")
    made = call_down(page)
    report, complaints = game.communicate(timeout=SLOWEST_MOVE_SECONDS)
    assert game.returncode == 0, complaints
    history = Path(json.loads(report)["history"]).read_text()

    assert len([choice for choice in made if choice != "deal"]) >= 4
    baxters, own, board = (page.cards(part) for part in ("#baxter", "#person", "#board"))
    assert (len(baxters), len(own), len(board)) == (2, 2, 5)
    assert all(card in history for card in baxters + own + board)
    assert len(page.visible("#scene, #lcd, #reasons")) == 3
    page.find("#decisions button").click()
    page.press(END)
    assert page.visible(".firing", "node.dataset.transition") == ["bet"]

    received = page.driver.execute_script("return received")
    states = [json.loads(text)["state"] for text in received]
    showdown = next(index for index, state in enumerate(states) if state["baxter"]["shown"])
    assert states[showdown]["street"] == "river"
    assert not any(state["prompt"]["kind"] == "action" for state in states[showdown:])
    assert not any(state["explanations"] for state in states[:showdown])
    named = set(re.findall(r"[2-9TJQKA][cdhs](?![a-z])", "".join(received[:showdown])))
    assert named >= {*own, *board}
    assert named.isdisjoint(baxters)

"""A participant in a real browser, against the real command."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit
from urllib.request import urlopen

import pandas
import pytest

pytestmark = pytest.mark.slow

STUDY = """\
name: zebra
consent: "May we record <b>your</b> play?"
order: as-written
blocks:
  - {name: amber, hands: 1, policy: loose-passive, manner: honest-tell}
  - {name: violet, hands: 1, policy: ichen, manner: deceptive-tell}
questions:
  - {name: played, when: start, text: "Played before?", choices: [Yes, No]}
  - {name: trust, when: after-block, text: "I trusted it.", scale: [Not at all, Fully]}
  - {name: why, when: end, text: "Why?"}
"""
SECRETS = "zebra|amber|violet|loose-passive|ichen|honest|deceptive|confident|nervous|My cards win"
EAVESDROPPER = """
    window.heard = [];
    const listen = EventSource.prototype.addEventListener, ask = fetch;
    EventSource.prototype.addEventListener = function (name, handle) {
      listen.call(this, name, (event) => (name === "lcd" || heard.push(event.data), handle(event)));
    };
    fetch = (...request) => ask(...request).then(async (response) =>
      (heard.push(await response.clone().text()), response));
"""


class Command:
    def __init__(self, stack, folder, port):
        words = f"play --sim none --study study.yaml --participant P1 --log logs --port {port}"
        paths = {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
        self.process = stack.enter_context(
            subprocess.Popen(
                [sys.executable, "-m", "baxter_poker", *words.split()],
                cwd=folder,
                env={**os.environ, **paths},
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
            )
        )
        stack.callback(self.process.kill)
        lines = (line for line in self.process.stderr if "127.0.0.1" in line)
        self.operator_url, self.url = f"http://{next(lines).split()[-1]}", next(lines).split()[-1]


@pytest.fixture
def start(tmp_path):
    (tmp_path / "study.yaml").write_text(STUDY)
    with ExitStack() as stack:
        yield lambda port=0: Command(stack, tmp_path, port)


def answer(page, words, option=None, button="#study-next"):
    """It presses until the form has gone, since a press that comes at once is ignored."""

    def has_gone():
        if words not in page.text("#study-text"):
            return True
        page.driver.execute_script("document.querySelector(arguments[0])?.click()", button)
        return False

    page.until(lambda: words in page.text("#study-text"))
    if option:
        page.find(f"#study [value='{option}']").click()
    page.until(has_gone)


def play_out_the_hand(page):
    while (now := page.until(lambda: page.visible("#study") or page.choices)) == page.choices:
        page.choose("fold" if "fold" in now else "check")


def test_a_participant_is_kept_blind_and_outlives_a_killed_game(page, start, cli, tmp_path):
    def kill_and_start_again(game):
        game.process.kill()
        page.until(lambda: page.text("#headline") == "Connection lost")
        return start(urlsplit(game.url).port)

    game = start()
    page.plant(EAVESDROPPER)
    page.open(game.url, 390, 720)
    answer(page, "<b>your</b>", button="[value=agree]")
    answer(page, "Played before?", "No")
    answer(page, "Round 1 of 2", button="[value=continue]")
    page.choose("deal")
    page.choose("call")
    page.until(lambda: "You call" in page.text("#log"))
    hole = page.cards("#person")
    game = kill_and_start_again(game)
    page.until(lambda: page.choices)
    assert page.cards("#person") == hole
    play_out_the_hand(page)
    answer(page, "I trusted it.", "Fully")
    answer(page, "Round 2 of 2", button="[value=continue]")
    page.choose("deal")
    play_out_the_hand(page)
    answer(page, "I trusted it.", "3")
    page.find("#study textarea").send_keys("=its face")
    game = kill_and_start_again(game)
    answer(page, "Why?")
    assert game.process.wait(60) == 0
    page.until(lambda: "Thank you for taking part" in page.text("#detail"))

    heard = page.driver.execute_script("return heard")
    assert sum('"result":""' not in one and '"state"' in one for one in heard) >= 2
    assert re.findall(SECRETS, " ".join([*heard, page.driver.page_source])) == []
    assert cli("export", tmp_path / "logs", "--out", tmp_path).status == 0
    hands, answers = (pandas.read_csv(tmp_path / f"{name}.csv") for name in ("hands", "answers"))
    assert list(zip(hands.hand, hands.condition)) == [(1, "amber"), (2, "violet")]
    assert hands.person_cards[0].split() == hole
    assert list(answers.question) == ["played", "trust", "trust", "why"]
    assert (*answers.value[:3], answers.text[3]) == (2, 7, 3, "'=its face")


def test_the_operator_sees_the_progress_and_erases_one_who_withdraws(page, start, tmp_path):
    game = start()
    page.open(game.url)
    answer(page, "May we", button="[value=agree]")
    page.open(game.operator_url)
    page.until(lambda: page.text("#stage") == "P1 · Introduction · 0 of 2 hands played")
    with urlopen(f"{game.operator_url}status") as status:
        assert re.findall(SECRETS, status.read().decode()) == []
    page.find("#erase input").click()
    page.find("#erase button").click()
    assert game.process.communicate(timeout=60)[0] == "Nothing is kept of P1.\n"
    page.until(lambda: "Erased" in page.text("#stage"))
    assert list((tmp_path / "logs").iterdir()) == []

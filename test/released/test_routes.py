"""The three routes of the person's page, in a game that is then ended with Ctrl-C."""

import json
import re
import signal
import subprocess
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

PLAY = "play --no-ros --port 0 --seed 1 --speed 0 --table calibrated.yaml --log new --json"


def fetch(url, body=None):
    data = body and json.dumps(body).encode()
    request = Request(url, data, {"Content-Type": "application/json"})
    try:
        return build_opener(ProxyHandler({})).open(request, timeout=120)
    except HTTPError as refusal:
        return refusal


def next_event(stream, name, wanted=bool):
    for line in stream:
        if line == f"event: {name}\n".encode():
            data = next(stream).decode()[len("data: ") :]
            if wanted(data):
                return data
    pytest.fail(f"the stream ended with no such {name}")


@pytest.fixture
def game():
    with subprocess.Popen(
        [sys.executable, "-m", "baxter_poker", *PLAY.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        yield process
        process.kill()


@pytest.mark.slow
def test_the_page_is_served_until_ctrl_c(game, keys_of, surface):
    url = next(link for line in game.stderr for link in re.findall(r"http://127\S+", line))
    with fetch(f"{url}events") as stream:
        assert stream.headers.get_content_type() == "text/event-stream"
        table = json.loads(next_event(stream, "table", lambda data: '"kind":"deal"' in data))
        next_event(stream, "heartbeat")
    with fetch(f"{url}events") as stream:
        assert next_event(stream, "lcd").startswith("data:image/jpeg;base64,")
    assert set(surface("events")[0].split()) - keys_of(table) == set()
    assert (table["state"]["baxter"]["stack"], table["state"]["person"]["stack"]) == (100, 100)

    scenes = (fetch(f"{url}scene.jpg?after=0") for _ in range(60))
    scene = next(scene for scene in scenes if scene.status != 204)
    assert (scene.status, scene.read(2), int(scene.headers["Frame"]) > 0) == (
        200,
        b"\xff\xd8",
        True,
    )

    number = table["state"]["prompt"]["number"]
    answers = [(number + 1, "deal"), (number, "fold"), (number, "deal"), (number, "deal")]
    replies = [fetch(f"{url}answer", {"prompt": n, "choice": choice}) for n, choice in answers]
    assert [reply.status for reply in replies] == [409, 409, 204, 409]
    assert len(replies[-1].read().splitlines()) == 1

    game.send_signal(signal.SIGINT)
    out, _ = game.communicate()
    assert game.returncode == 130
    assert keys_of(json.loads(out)) >= set(surface("play")[0].split())

    # The table file says that the table lies 27 mm nearer than its layout, and turned 2.91 degrees.
    start = json.loads(Path("new/journal.jsonl").read_bytes().splitlines()[0])
    assert start["table"]["spots"]["muck"] == pytest.approx([0.7074, 0.1061], abs=1e-4)

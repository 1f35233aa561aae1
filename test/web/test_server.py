import json
import socket
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.client import HTTPConnection
from unittest.mock import Mock
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest

from baxter_poker.errors import InputError
from baxter_poker.interfaces.table_state import Answer, TableState
from baxter_poker.web.feed import WATCHED_SECONDS
from baxter_poker.web.server import PageServer

CALL = {"prompt": 7, "choice": "call", "amount": 2}


def ask(server, path, body=None, **headers):
    connection = HTTPConnection(urlsplit(server.url).netloc, timeout=30)
    connection.request("POST" if body is not None else "GET", path, body, headers)
    return connection.getresponse()


def post(server, answer, **headers):
    body = answer if isinstance(answer, bytes) else json.dumps(answer)
    response = ask(server, "/answer", body, **{"Content-Type": "application/json", **headers})
    return response.status, response.read().decode()


def tables(stream):
    lines = iter(stream)
    return (json.loads(next(lines)[5:]) for line in lines if line == b"event: table\n")


def test_listens_on_loopback_in_silence_and_frees_its_port(capfd, caplog):
    with PageServer() as server:
        assert b"Baxter Poker" in ask(server, "/").read()
        assert ask(server, "/nothing").status == 404
    address = urlsplit(server.url)
    assert address.hostname == "127.0.0.1"
    with PageServer(port=address.port) as again:
        assert again.url == server.url
    assert (*capfd.readouterr(), caplog.text) == ("", "", "")


def test_a_busy_port_is_named_with_the_remedy():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InputError, match=f"port {port} is already in use; .*--port"):
            PageServer(port=port)


def test_an_impossible_port_is_named():
    with pytest.raises(InputError, match="no port 70000"):
        PageServer(port=70000)


def test_of_many_answers_at_once_one_is_passed_on(server, answers, facing_a_bet):
    server.show_state(facing_a_bet)
    with ThreadPoolExecutor(8) as tabs:
        replies = sorted(tabs.map(lambda _: post(server, CALL), range(8)))
    assert answers == [Answer(7, "call", 2)]
    assert [status for status, _ in replies] == [204] + [409] * 7
    assert "answered already" in replies[-1][1]


def test_an_answered_prompt_stays_shut_when_the_game_repeats_it(server, answers, facing_a_bet):
    server.show_state(facing_a_bet)
    post(server, CALL)
    server.show_state(replace(facing_a_bet, mood="waiting"))
    assert next(tables(ask(server, "/events")))["state"]["prompt"]["choices"] == []
    assert post(server, CALL)[0] == 409
    assert len(answers) == 1


def test_an_answer_that_the_game_does_not_take_can_be_given_again(facing_a_bet):
    on_answer = Mock(side_effect=[InputError("the game is not listening"), None])
    with PageServer(on_answer=on_answer) as server:
        server.show_state(facing_a_bet)
        assert post(server, CALL) == (409, "the game is not listening")
        assert next(tables(ask(server, "/events")))["state"]["prompt"]["number"] == 7
        assert post(server, CALL)[0] == 204


def test_an_unknown_level_is_refused_with_the_choices(server, answers, facing_a_bet):
    server.show_state(replace(facing_a_bet, levels=("easy", "hard")))
    assert "choose from easy, hard" in post(server, {**CALL, "level": "brutal"})[1]
    assert answers == []


def test_a_restarted_game_may_use_a_number_again(server, answers, facing_a_bet):
    for number in (7, 1, 7):
        server.show_state(replace(facing_a_bet, prompt=replace(facing_a_bet.prompt, number=number)))
        post(server, {**CALL, "prompt": number})
    assert [answer.prompt for answer in answers] == [7, 1, 7]


@pytest.mark.parametrize(
    ("answer", "status", "cause"),
    [
        ({**CALL, "choice": "check"}, 409, "check"),
        ({**CALL, "choice": "raise", "amount": 99}, 409, "98"),
        ({**CALL, "prompt": 6}, 409, "question"),
        ({**CALL, "amount": 2.5}, 400, "amount"),
        ({"choice": "call"}, 400, "prompt"),
        (b"{", 400, "not an answer"),
        (b'{"prompt": 7, "choice": "\xff"}', 400, "not an answer"),
        (b" " * 5000, 413, "limit"),
    ],
    ids=["illegal", "too much", "stale", "fraction", "partial", "cut", "not text", "huge"],
)
def test_a_bad_answer_is_refused_and_the_prompt_stays_open(
    server, answers, no_limit, answer, status, cause
):
    server.show_state(no_limit)
    refusal = post(server, answer)
    assert refusal[0] == status
    assert cause in refusal[1]
    assert post(server, CALL)[0] == 204
    assert answers == [Answer(7, "call", 2)]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Content-Type": "text/plain"},
    ],
    ids=str,
)
def test_another_site_cannot_answer(server, answers, facing_a_bet, headers):
    server.show_state(facing_a_bet)
    assert post(server, CALL, **headers)[0] in (400, 403)
    assert answers == []


@pytest.mark.parametrize("path", ["/", "/events", "/scene.jpg"])
def test_nothing_is_served_under_a_foreign_name(server, path):
    assert ask(server, path, Host="other.example").status == 403


def test_the_last_state_reaches_a_page_although_the_server_closes_at_once():
    with PageServer() as server:
        stream = tables(ask(server, "/events"))
        assert next(stream)["hole"] is None
        server.show_hole(["As", "Kd"])
        server.show_state(TableState(over=True))
    last = list(stream)[-1]
    assert (last["state"]["over"], last["hole"]) == (True, ["As", "Kd"])


def test_the_scene_is_the_newest_frame_and_is_sent_once(server):
    frame = np.zeros((540, 960, 3), np.uint8)
    server.show_scene(frame)
    frame[:] = (200, 0, 0)
    server.show_scene(frame)
    frame[:] = 0  # a renderer may reuse its buffer
    response = ask(server, "/scene.jpg")
    picture = cv2.imdecode(np.frombuffer(response.read(), np.uint8), cv2.IMREAD_COLOR)
    assert picture[270, 480] == pytest.approx([200, 0, 0], abs=3)
    assert ask(server, f"/scene.jpg?after={response.headers['Frame']}").status == 204


def test_it_is_watched_only_for_a_while_after_a_request_for_the_scene():
    now = 0.0
    with PageServer(clock=lambda: now) as server:
        server.show_scene(np.zeros((9, 16, 3), np.uint8))
        assert not server.watched
        ask(server, "/scene.jpg").read()
        assert server.watched
        now += WATCHED_SECONDS
        assert not server.watched

import json
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import numpy as np
import pytest

from baxter_poker.interfaces.orders import OperatorView, Order, OrderKind
from baxter_poker.web.server import PageServer

JSON = {"Content-Type": "application/json"}
PAUSE = b'{"kind": "pause"}'


@pytest.fixture
def orders():
    return []


@pytest.fixture
def server(orders):
    with PageServer(on_order=orders.append) as server:
        server.console.view = OperatorView(("baxter_cards.0", "board.0"), ("As", "7h"))
        yield server


def fetch(url, body=None, headers=JSON):
    try:
        with build_opener(ProxyHandler({})).open(Request(url, body, headers)) as response:
            return response.status, response.read()
    except HTTPError as refusal:
        return refusal.code, refusal.read()


def test_only_the_operators_link_gives_baxters_cards_and_takes_orders(server, orders):
    assert json.loads(fetch(server.operator_url + "status")[1])["cards"]["baxter_cards.0"] == "As"
    for base in (server.url, server.url + "operator/", server.url + "operator/wrong/"):
        assert fetch(base + "status")[0] == fetch(base + "order", PAUSE)[0] == 404
    assert orders == []
    assert fetch(server.operator_url + "order", PAUSE)[0] == 204
    assert orders == [Order(OrderKind.PAUSE)]


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        (PAUSE, {**JSON, "Origin": "http://elsewhere.example"}, 403),
        (PAUSE, {"Content-Type": "text/plain"}, 400),
        (b'{"kind": "enable"}', JSON, 400),
        (b'{"kind": "stacks", "baxter": 99999999999}', JSON, 400),
    ],
)
def test_a_foreign_or_malformed_order_is_refused(server, orders, body, headers, status):
    assert fetch(server.operator_url + "order", body, headers)[0] == status
    assert orders == []


def test_a_page_that_is_open_to_the_room_has_a_link_of_its_own(monkeypatch):
    monkeypatch.setattr("baxter_poker.web.server.is_loopback", lambda host: False)
    with PageServer() as server:
        assert server.url.endswith(f"/{server.keys.person}/")
        assert fetch(server.url)[0] == fetch(server.url + "web/main.js")[0] == 200
        bare = server.url.replace(f"{server.keys.person}/", "")
        assert fetch(bare)[0] == fetch(bare + "answer", b"{}")[0] == 404


@pytest.mark.slow
def test_the_page_shows_health_and_cameras_and_keeps_text_as_text(server, page):
    server.console.nodes = {"arm": True, "vision": False}
    server.console.show_camera("left", np.full((80, 128, 3), 99, np.uint8))
    page.open(server.operator_url)
    assert "vision node: DOWN" in page.text("#health")
    page.submit("correct", card="<b>Td")
    page.says("#orders", "Correct Baxter 1 to <b>Td")
    assert not server.console.watched
    page.find("summary").click()
    page.until(lambda: page.visible("#left", "node.width") == [128])

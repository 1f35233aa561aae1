"""The operator's page: the cameras, the game's health, and the orders that only they may give."""

from __future__ import annotations

import math
import shutil
import threading
from dataclasses import replace
from itertools import count
from textwrap import shorten
from typing import Any, Callable, Iterator, Mapping

import msgspec
import numpy as np
from flask import Flask, Response
from numpy.typing import NDArray
from werkzeug.exceptions import NotFound

from baxter_poker.display.stops import next_step, notice
from baxter_poker.display.wording import order_name, spot_name
from baxter_poker.interfaces.goals import ArmStatus
from baxter_poker.interfaces.orders import OperatorView, Order, Receipt
from baxter_poker.interfaces.study import StudyProgress
from baxter_poker.interfaces.table_state import TableState
from baxter_poker.web.feed import WATCHED_SECONDS, Picture
from baxter_poker.web.order_desk import OrderDesk
from baxter_poker.web.routes import event, new_app, read_json

_REFRESH_SECONDS = 0.2
_MOST_LETTERS = 240  # of a question, which may be a whole consent form
_REFRESHES_A_HEARTBEAT = 5


class Console:
    """The latest of all that the operator's page shows. Any thread may set any of it."""

    def __init__(self, on_order: Callable[[Order], None], clock: Callable[[], float]) -> None:
        self.desk = OrderDesk(on_order, clock)
        self._clock = clock
        self._cameras: dict[str, Picture] = {}
        self._asked_at = -math.inf
        self.state = TableState()
        self.view, self.study = OperatorView(), StudyProgress()
        self.arms = ArmStatus()
        self.has_robot = True
        self.links: dict[str, str] = {}
        """To the people's pages, by seat."""
        self.nodes: Mapping[str, bool] = {}
        """Whether each is alive; empty in one process."""
        self._changed = threading.Condition()
        self._followers = 0
        self._closed = self._on_purpose = False

    @property
    def watched(self) -> bool:
        """Whether a browser has lately asked for a camera, which makes it worth reading."""
        return self._clock() - self._asked_at < WATCHED_SECONDS

    def give(self, order: Order) -> Order:
        return self.desk.give(replace(order, id=""))

    def show_camera(self, side: str, bgr: NDArray[np.uint8]) -> None:
        self._cameras[side] = Picture(bgr)

    def camera(self, side: str) -> Picture | None:
        self._asked_at = self._clock()
        return self._cameras.get(side)

    def status(self) -> dict[str, Any]:
        self.desk.chase()
        state, view, arms = self.state, self.view, self.arms
        asked = shorten(state.prompt.text, _MOST_LETTERS, placeholder="…")
        titles = {"": "The table", **{chair.name: chair.title for chair in state.chairs}}
        who = titles[state.asked] if state.chairs else "The person"
        try:
            free_megabytes = shutil.disk_usage(view.folder).free // 10**6
        except OSError:  # the game may be on another machine
            free_megabytes = None
        return {
            "has_robot": self.has_robot,
            "motion": arms.motion,
            "notice": notice(arms) or state.notice,
            "next_step": next_step(arms) if self.has_robot else "",
            "hand": state.hand,
            "over": state.over,
            "activity": f"{who} is asked: {asked}" if asked else state.activity,
            "stacks": {name: seat.stack for name, seat in state.seats().items()},
            "chairs": [
                {"name": c.name, "title": c.title, "taken": c.taken, "link": self.links.get(c.name)}
                for c in state.chairs
            ],
            "pot": state.pot,
            "chip": view.chip,
            "cards": dict(zip(view.spots, view.cards)),
            "spot_names": {spot: spot_name(spot) for spot in view.spots},
            "orders": [_row(receipt) for receipt in reversed(self.desk.receipts.latest)],
            "study": self.study,
            "nodes": self.nodes,
            "free_megabytes": free_megabytes,
        }

    def follow(self) -> Iterator[bytes]:
        """Server-sent events: the status at each change, until `close`."""
        with self._changed:
            self._followers += 1
        try:
            sent = b""
            for turn in count():
                closed, status = self._closed, msgspec.json.encode(self.status())
                if status != sent or turn % _REFRESHES_A_HEARTBEAT == 0:
                    yield event("status", sent := status)
                if closed:
                    break
                with self._changed:
                    self._changed.wait_for(lambda: self._closed, _REFRESH_SECONDS)
            if self._on_purpose:
                yield event("goodbye")
        finally:
            with self._changed:
                self._followers -= 1
                self._changed.notify_all()

    def close(self, patience: float, on_purpose: bool) -> None:
        with self._changed:
            self._on_purpose, self._closed = on_purpose, True
            self._changed.notify_all()
            self._changed.wait_for(lambda: not self._followers, patience)


def _row(receipt: Receipt) -> dict[str, str]:
    order, outcome, reason = receipt.order, receipt.outcome, receipt.reason
    name = order_name(order)
    return {"id": order.id, "kind": order.kind, "name": name, "outcome": outcome, "reason": reason}


def create_operator_app(console: Console, renew_link: Callable[[str], None]) -> Flask:
    app = new_app()

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("operator.html")

    @app.get("/status")
    def status() -> Response:
        return Response(msgspec.json.encode(console.status()), mimetype="application/json")

    @app.get("/events")
    def events() -> Response:
        return Response(console.follow(), mimetype="text/event-stream")

    @app.get("/camera/<side>.jpg")
    def camera(side: str) -> Response:
        picture = console.camera(side)
        return Response(picture.jpeg, mimetype="image/jpeg") if picture else Response(status=204)

    def link_to(seat: str) -> str:
        if seat not in console.links:
            raise NotFound(f"there is no such seat; choose from {', '.join(console.links)}")
        return console.links[seat]

    @app.get("/link/<seat>.png")
    def qr_code(seat: str) -> Response:
        from baxter_poker.web.qr_code import qr_png  # OpenCV is slow to load

        return Response(qr_png(link_to(seat)), mimetype="image/png")

    @app.post("/link/<seat>")
    def new_link(seat: str) -> Response:
        read_json(dict, "a request", "send {}")
        link_to(seat)
        renew_link(seat)
        return Response(status=204)

    @app.post("/order")
    def order() -> Response:
        given = console.give(read_json(Order, "an order", "send its kind"))
        return Response(status=204, headers={"Order": given.id})

    return app

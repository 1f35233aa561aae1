"""The operator's page: the cameras, the game's health, and the orders that only they may give."""

from __future__ import annotations

import math
import shutil
from typing import Any, Callable, Mapping

import msgspec
import numpy as np
from flask import Flask, Response
from numpy.typing import NDArray

from baxter_poker.display.wording import notice
from baxter_poker.interfaces.goals import ArmStatus
from baxter_poker.interfaces.orders import OperatorView, Order
from baxter_poker.interfaces.table_state import TableState
from baxter_poker.web.feed import WATCHED_SECONDS, Picture
from baxter_poker.web.routes import new_app, read_json


class Console:
    """The latest of all that the operator's page shows. Any thread may set any of it."""

    def __init__(self, on_order: Callable[[Order], None], clock: Callable[[], float]) -> None:
        self.on_order = on_order
        self._clock = clock
        self._cameras: dict[str, Picture] = {}
        self._asked_at = -math.inf
        self.state = TableState()
        self.view = OperatorView()
        self.arms = ArmStatus()
        self.nodes: Mapping[str, bool] = {}
        """Whether each is alive; empty in one process."""

    @property
    def watched(self) -> bool:
        """Whether a browser has lately asked for a camera, which makes it worth reading."""
        return self._clock() - self._asked_at < WATCHED_SECONDS

    def show_camera(self, side: str, bgr: NDArray[np.uint8]) -> None:
        self._cameras[side] = Picture(bgr)

    def camera(self, side: str) -> Picture | None:
        self._asked_at = self._clock()
        return self._cameras.get(side)

    def status(self) -> dict[str, Any]:
        state, view = self.state, self.view
        try:
            free_megabytes = shutil.disk_usage(view.folder).free // 10**6
        except OSError:  # the game may be on another machine
            free_megabytes = None
        return {
            "motion": self.arms.motion,
            "notice": notice(self.arms) or state.notice,
            "hand": state.hand,
            "activity": state.prompt.text or state.activity,
            "stacks": {"baxter": state.baxter.stack, "person": state.person.stack},
            "pot": state.pot,
            "cards": dict(zip(view.spots, view.cards)),
            "remark": view.remark,
            "nodes": self.nodes,
            "free_megabytes": free_megabytes,
        }


def create_operator_app(console: Console) -> Flask:
    app = new_app()

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("operator.html")

    @app.get("/status")
    def status() -> Response:
        return Response(msgspec.json.encode(console.status()), mimetype="application/json")

    @app.get("/camera/<side>.jpg")
    def camera(side: str) -> Response:
        picture = console.camera(side)
        return Response(picture.jpeg, mimetype="image/jpeg") if picture else Response(status=204)

    @app.post("/order")
    def order() -> Response:
        console.on_order(read_json(Order, "an order", "send its kind"))
        return Response(status=204)

    return app

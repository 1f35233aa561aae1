"""What the browser can ask for: the page's files, a stream of news, the scene, and to answer."""

from __future__ import annotations

import base64
from itertools import takewhile
from typing import Callable, TypeVar

import msgspec
from flask import Flask, Response, request
from werkzeug.exceptions import BadRequest, Conflict, HTTPException

from baxter_poker.errors import InputError
from baxter_poker.files import DATA
from baxter_poker.interfaces.orders import Order, OrderKind
from baxter_poker.interfaces.speed import Speed
from baxter_poker.interfaces.table_state import Answer, PromptKind
from baxter_poker.web.feed import Feed, Goodbye, Picture, Table
from baxter_poker.web.replay import review
from baxter_poker.web.showdown import showdown

_MAX_ANSWER_BYTES = 4096
_SCENE_PATIENCE_SECONDS = 1.0
_SLOWEST, _FASTEST = 0.1, 100


Record = TypeVar("Record")


def new_app() -> Flask:
    """One that serves the pages' files, and refuses in plain words."""
    app = Flask(__name__, static_folder=DATA / "web")
    app.config["MAX_CONTENT_LENGTH"] = _MAX_ANSWER_BYTES
    app.register_error_handler(HTTPException, _refusal)
    return app


def create_app(
    feed: Feed,
    on_order: Callable[[Order], object],
    on_speed: Callable[[Speed], None],
    link_stands: Callable[[], bool],
) -> Flask:
    """One person's."""
    app = new_app()

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/events")
    def events() -> Response:
        stream = takewhile(lambda _: link_stands(), feed.follow())
        return Response((_event(news) for news in stream), mimetype="text/event-stream")

    @app.get("/scene.jpg")
    def scene() -> Response:
        frame = feed.next_scene(request.args.get("after", 0, type=int), _SCENE_PATIENCE_SECONDS)
        if frame is None:
            return Response(status=204)
        return Response(frame.jpeg, mimetype="image/jpeg", headers={"Frame": str(frame.number)})

    @app.post("/answer")
    def answer() -> Response:
        try:
            feed.answer(read_json(Answer, "an answer", "send a prompt and a choice"))
        except InputError as error:
            raise Conflict(str(error)) from None
        return Response(status=204)

    @app.post("/next-visitor")
    def next_visitor() -> Response:
        """Only between hands, so that nobody escapes a lost one."""
        read_json(dict, "a request", "send {}")
        table = feed.table
        if not table.setting.takes_visitors or table.state.prompt.kind != PromptKind.DEAL:
            raise Conflict("nobody else can sit down now; ask the operator")
        on_order(Order(OrderKind.NEXT_VISITOR))
        return Response(status=204)

    @app.post("/<any(join, leave):kind>")
    def join_or_leave(kind: str) -> Response:
        read_json(dict, "a request", "send {}")
        on_order(Order(OrderKind(kind), seat=feed.table.seat))
        return Response(status=204)

    @app.post("/review")
    def go_over_the_play() -> Response:
        read_json(dict, "a request", "send {}")
        try:
            feed.start_coaching()
        except InputError as error:
            raise Conflict(str(error)) from None
        return Response(status=204)

    @app.post("/speed")
    def speed() -> Response:
        wanted = read_json(Speed, "a speed", "send its times")
        if feed.table.setting.speed is None:
            raise Conflict("only a simulated robot has a speed to set")
        if wanted.times and not _SLOWEST <= wanted.times <= _FASTEST:
            raise BadRequest(f"no such speed; choose {_SLOWEST} to {_FASTEST}, or 0 for flat out")
        on_speed(wanted)
        return Response(status=204)

    return app


def read_json(kind: type[Record], what: str, remedy: str) -> Record:
    # Any site's form can post plain text here, but only this one's scripts can post JSON.
    if not request.is_json:
        raise BadRequest(f"{what} must be JSON; send it as application/json")
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadRequest(f"that is not {what} ({error}); {remedy}") from None


def event(name: str, data: bytes = b"{}") -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), data)


def _event(news: Table | Picture | Goodbye | None) -> bytes:
    """A server-sent event. It refers to nothing else, as the server may be gone once it is read."""
    if isinstance(news, Table):
        runs = tuple(explanation.run for explanation in news.state.explanations)
        table = {"state": news.state, "seat": news.seat, "hole": news.hole, "review": review(runs)}
        more = {"setting": news.setting, "showdown": showdown(news.state, news.setting.chip)}
        return event("table", msgspec.json.encode({**table, **more, "coaching": news.coaching}))
    if isinstance(news, Picture):
        return event("lcd", b"data:image/jpeg;base64," + base64.b64encode(news.jpeg))
    return event("goodbye" if news else "heartbeat")


def _refusal(error: HTTPException) -> Response:
    return Response(error.description, error.code, mimetype="text/plain")

"""What the browser can ask for: the page's files, a stream of news, the scene, and to answer."""

from __future__ import annotations

import base64
from typing import TypeVar

import msgspec
from flask import Flask, Response, request
from werkzeug.exceptions import BadRequest, Conflict, HTTPException

from baxter_poker.errors import InputError
from baxter_poker.files import DATA
from baxter_poker.interfaces.table_state import Answer
from baxter_poker.web.feed import Feed, Picture, Table
from baxter_poker.web.replay import review

_MAX_ANSWER_BYTES = 4096
_SCENE_PATIENCE_SECONDS = 1.0


Record = TypeVar("Record")


def new_app() -> Flask:
    """One that serves the pages' files, and refuses in plain words."""
    app = Flask(__name__, static_folder=DATA / "web")
    app.config["MAX_CONTENT_LENGTH"] = _MAX_ANSWER_BYTES
    app.register_error_handler(HTTPException, _refusal)
    return app


def create_app(feed: Feed) -> Flask:
    app = new_app()

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/events")
    def events() -> Response:
        return Response((_event(news) for news in feed.follow()), mimetype="text/event-stream")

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

    return app


def read_json(kind: type[Record], what: str, remedy: str) -> Record:
    # Any site's form can post plain text here, but only this one's scripts can post JSON.
    if not request.is_json:
        raise BadRequest(f"{what} must be JSON; send it as application/json")
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadRequest(f"that is not {what} ({error}); {remedy}") from None


def _event(news: Table | Picture | None) -> bytes:
    """A server-sent event. It refers to nothing else, as the server may be gone once it is read."""
    if isinstance(news, Table):
        runs = tuple(explanation.run for explanation in news.state.explanations)
        table = {"state": news.state, "hole": news.hole, "review": review(runs)}
        name, data = b"table", msgspec.json.encode(table)
    elif isinstance(news, Picture):
        name, data = b"lcd", b"data:image/jpeg;base64," + base64.b64encode(news.jpeg)
    else:
        name, data = b"heartbeat", b"{}"
    return b"event: %b\ndata: %b\n\n" % (name, data)


def _refusal(error: HTTPException) -> Response:
    return Response(error.description, error.code, mimetype="text/plain")

"""Serves the person's page and the operator's from background threads."""

from __future__ import annotations

import errno
import secrets
import socket
import threading
import time
from dataclasses import dataclass, field
from functools import partial
from typing import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.serving import WSGIRequestHandler, make_server, select_address_family

from baxter_poker.display.stops import notice
from baxter_poker.errors import InputError
from baxter_poker.interfaces.goals import ArmStatus, Motion
from baxter_poker.interfaces.orders import OperatorView, Order
from baxter_poker.interfaces.speed import Speed
from baxter_poker.interfaces.study import ScreenPlay
from baxter_poker.interfaces.table_state import Answer, TableState
from baxter_poker.web.console import Console, create_operator_app
from baxter_poker.web.feed import Feed
from baxter_poker.web.guard import guard, is_loopback
from baxter_poker.web.routes import create_app

_NO_SUCH_LINK = NotFound("That is not this game's link. Ask the operator for it.")
_GOODBYE_SECONDS = 1.0
_SHUTDOWN_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Keys:
    """The secret parts of the two links."""

    operator: str = field(default_factory=partial(secrets.token_urlsafe, 16))
    person: str = field(default_factory=partial(secrets.token_urlsafe, 6))
    """Used only when the page is open to the room. It is short, as it may have to be typed."""


class PageServer:
    """Takes its port when made, and serves inside a `with` block. Any thread may call it.

    `on_answer` is called from a request's thread, once for each prompt, with a legal answer.
    """

    def __init__(
        self,
        host: str = "127.0.0.1",
        port: int = 0,
        on_answer: Callable[[Answer], None] = lambda answer: None,
        clock: Callable[[], float] = time.monotonic,
        on_order: Callable[[Order], None] = lambda order: None,
        keys: Keys | None = None,
    ) -> None:
        self._feed = Feed(on_answer, clock)
        self.console = Console(on_order, clock)
        self.on_speed: Callable[[Speed], None] = lambda speed: None
        self.keys = keys or Keys()
        person = "" if is_loopback(host) else f"/{self.keys.person}"
        operator = f"/operator/{self.keys.operator}"
        person_app = create_app(self._feed, self.console.give, lambda speed: self.on_speed(speed))
        pages = {person: person_app, operator: create_operator_app(self.console)}
        for page in pages.values():
            guard(page, host)
        app = DispatcherMiddleware(pages.pop("", _NO_SUCH_LINK), dict(pages))
        # Werkzeug would end the process over a busy port, so it is handed one that is bound.
        with _listen(host, port) as listener:
            origin = _origin(*listener.getsockname()[:2])
            self.url, self.operator_url = f"{origin}{person}/", f"{origin}{operator}/"
            self._server = make_server(
                host, port, app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno()
            )
        self._thread = threading.Thread(
            target=self._server.serve_forever, args=[_SHUTDOWN_POLL_SECONDS], daemon=True
        )

    def __enter__(self) -> PageServer:
        self._thread.start()
        return self

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        """Unless it fails, it says goodbye, which tells an end from a lost connection."""
        on_purpose = failure in (None, KeyboardInterrupt)
        self.console.close(_GOODBYE_SECONDS, on_purpose)
        self._feed.close(_GOODBYE_SECONDS, on_purpose)
        self._server.shutdown()
        self._thread.join()
        self._server.server_close()

    @property
    def watched(self) -> bool:
        """Whether a browser has lately asked for the scene, which makes it worth rendering."""
        return self._feed.watched

    def show_state(self, state: TableState) -> None:
        self._feed.show_state(state)
        self.console.state = state

    def show_briefing(self, view: OperatorView) -> None:
        self._feed.show_setting(chip=view.chip, takes_visitors=view.takes_visitors)
        self.console.view = view

    def show_arms(self, status: ArmStatus) -> None:
        self._feed.show_setting(stop=notice(status) if status.motion is Motion.STOPPED else "")
        self.console.arms = status

    def show_speed(self, speed: Speed) -> None:
        """Until this is called the page has no control for it."""
        self._feed.show_setting(speed=speed.times)

    def show_screen_play(self, play: ScreenPlay) -> None:
        self._feed.show_screen_play(play)

    def show_lcd(self, bgr: NDArray[np.uint8]) -> None:
        self._feed.show_lcd(bgr)

    def show_scene(self, bgr: NDArray[np.uint8]) -> None:
        """The view from the person's chair. Until this is called the page has no such panel."""
        self._feed.show_scene(bgr)

    def show_hole(self, cards: Sequence[str]) -> None:
        """The person's own cards. Until this is called the page has no place for them."""
        self._feed.show_hole(cards)


class _QuietHandler(WSGIRequestHandler):
    timeout = 30  # seconds, after which a phone that has left the network frees its thread

    def log(self, *entry: object) -> None:
        pass


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise InputError(f"there is no port {port}; choose one up to 65535, or 0 for any free one")
    try:
        return socket.create_server((host, port), family=select_address_family(host, port))
    except OSError as error:
        if error.errno in (errno.EADDRINUSE, errno.EACCES):
            cause = "already in use" if error.errno == errno.EADDRINUSE else "reserved for root"
            raise InputError(
                f"port {port} is {cause}; choose another with --port, or --port 0 for any free one"
            ) from None
        raise InputError(
            f"cannot serve the page on {host!r}; give an address of this machine, such as 127.0.0.1"
        ) from None


def _origin(address: str, port: int) -> str:
    if address in ("0.0.0.0", "::"):
        address = socket.gethostname()
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"

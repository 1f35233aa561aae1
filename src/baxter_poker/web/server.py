"""Serves each person's page and the operator's from background threads."""

from __future__ import annotations

import errno
import secrets
import socket
import threading
import time
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from typing import Any, Callable, Sequence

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
from baxter_poker.interfaces.table_state import PEOPLE, PERSON, Answer, TableState
from baxter_poker.web.console import Console, create_operator_app
from baxter_poker.web.feed import Feed, Picture
from baxter_poker.web.guard import guard, is_loopback
from baxter_poker.web.routes import create_app

_NO_SUCH_LINK = NotFound("That is not this game's link. Ask the operator for it.")
_GOODBYE_SECONDS = 1.0
_SHUTDOWN_POLL_SECONDS = 0.1
_short_key = partial(secrets.token_urlsafe, 6)  # it may have to be typed


@dataclass(frozen=True)
class Keys:
    """The secret parts of the links."""

    operator: str = field(default_factory=partial(secrets.token_urlsafe, 16))
    person: str = field(default_factory=_short_key)
    """Somebody who plays alone needs it only when the page is open to the room."""
    person2: str = field(default_factory=_short_key)
    person3: str = field(default_factory=_short_key)


class PageServer:
    """Takes its port when made, and serves inside a `with` block. Any thread may call it.

    `on_answer` is called from a request's thread with a legal answer, once a prompt for a seat.
    """

    def __init__(
        self,
        host: str = "127.0.0.1",
        port: int = 0,
        on_answer: Callable[[Answer], None] = lambda answer: None,
        clock: Callable[[], float] = time.monotonic,
        on_order: Callable[[Order], None] = lambda order: None,
        keys: Keys | None = None,
        people: int = 1,
    ) -> None:
        self._feeds = {seat: Feed(seat, on_answer, clock) for seat in PEOPLE[:people]}
        self._frames, self._host = count(1), host
        self.console = Console(on_order, clock)
        self.on_speed: Callable[[Speed], None] = lambda speed: None
        self.on_new_link: Callable[[], None] = lambda: None
        self.keys = keys or Keys()
        operator = f"/operator/{self.keys.operator}"
        operator_app = create_operator_app(self.console, self.renew_link)
        guard(operator_app, host)
        self._app = app = DispatcherMiddleware(_NO_SUCH_LINK, {operator: operator_app})
        # Werkzeug would end the process over a busy port, so it is handed one that is bound.
        with _listen(host, port) as listener:
            self._origin = _origin(*listener.getsockname()[:2])
            self.operator_url = f"{self._origin}{operator}/"
            self._server = make_server(
                host, port, app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno()
            )
        self._thread = threading.Thread(
            target=self._server.serve_forever, args=[_SHUTDOWN_POLL_SECONDS], daemon=True
        )
        for seat in self._feeds:
            self._mount(seat)

    def __enter__(self) -> PageServer:
        self._thread.start()
        return self

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        """Unless it fails, it says goodbye, which tells an end from a lost connection."""
        on_purpose = failure in (None, KeyboardInterrupt)
        self.console.close(_GOODBYE_SECONDS, on_purpose)
        for feed in self._feeds.values():
            feed.close(_GOODBYE_SECONDS, on_purpose)
        self._server.shutdown()
        self._thread.join()
        self._server.server_close()

    @property
    def links(self) -> dict[str, str]:
        """The people's, by seat."""
        return self.console.links

    @property
    def url(self) -> str:
        return self.links[PERSON]

    @property
    def watched(self) -> bool:
        """Whether a browser has lately asked for the scene, which makes it worth rendering."""
        return any(feed.watched for feed in self._feeds.values())

    def renew_link(self, seat: str) -> None:
        """Whoever has the old one is sent nothing more."""
        self._app.mounts.pop(self._path(seat), None)
        self.keys = replace(self.keys, **{seat: _short_key()})
        self._mount(seat)
        self.on_new_link()

    def show_state(self, state: TableState) -> None:
        for feed in self._feeds.values():
            feed.show_state(state)
        self.console.state = state

    def show_briefing(self, view: OperatorView) -> None:
        # It resets every stack, so among several people it is the operator's to order.
        takes_visitors = view.takes_visitors and len(self._feeds) == 1
        self._show_setting(chip=view.chip, takes_visitors=takes_visitors)
        self.console.view = view

    def show_arms(self, status: ArmStatus) -> None:
        self._show_setting(stop=notice(status) if status.motion is Motion.STOPPED else "")
        self.console.arms = status

    def show_speed(self, speed: Speed) -> None:
        """Until this is called the page has no control for it."""
        self._show_setting(speed=speed.times)

    def show_screen_play(self, play: ScreenPlay) -> None:
        self._feeds[PERSON].show_screen_play(play)

    def show_lcd(self, bgr: NDArray[np.uint8]) -> None:
        picture = Picture(bgr)
        for feed in self._feeds.values():
            feed.show_lcd(picture)

    def show_scene(self, bgr: NDArray[np.uint8]) -> None:
        """The view from the people's side. Until this is called the page has no such panel."""
        picture = Picture(bgr, next(self._frames))
        for feed in self._feeds.values():
            feed.show_scene(picture)

    def show_hole(self, cards: Sequence[str], seat: str = PERSON) -> None:
        """That person's own cards. Until this is called their page has no place for them."""
        self._feeds[seat].show_hole(cards)

    def _show_setting(self, **changes: Any) -> None:
        for feed in self._feeds.values():
            feed.show_setting(**changes)

    def _path(self, seat: str) -> str:
        is_private = len(self._feeds) == 1 and is_loopback(self._host)
        return "" if is_private else f"/{getattr(self.keys, seat)}"

    def _mount(self, seat: str) -> None:
        path = self._path(seat)
        page = create_app(
            self._feeds[seat],
            self.console.give,
            lambda speed: self.on_speed(speed),
            lambda: self._path(seat) == path,
        )
        guard(page, self._host)
        if path:
            self._app.mounts[path] = page
        else:
            self._app.app = page
        self.links[seat] = f"{self._origin}{path}/"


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

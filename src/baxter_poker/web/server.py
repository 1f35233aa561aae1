"""Serves the person's page from background threads."""

from __future__ import annotations

import errno
import socket
import threading
import time
from typing import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from werkzeug.serving import WSGIRequestHandler, make_server, select_address_family

from baxter_poker.errors import InputError
from baxter_poker.game.state import Answer, TableState
from baxter_poker.web.feed import Feed
from baxter_poker.web.guard import guard
from baxter_poker.web.routes import create_app

_GOODBYE_SECONDS = 1.0
_SHUTDOWN_POLL_SECONDS = 0.1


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
    ) -> None:
        self._feed = Feed(on_answer, clock)
        app = create_app(self._feed)
        guard(app, host)
        # Werkzeug would end the process over a busy port, so it is handed one that is bound.
        with _listen(host, port) as listener:
            self.url = _url(*listener.getsockname()[:2])
            self._server = make_server(
                host, port, app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno()
            )
        self._thread = threading.Thread(
            target=self._server.serve_forever, args=[_SHUTDOWN_POLL_SECONDS], daemon=True
        )

    def __enter__(self) -> PageServer:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._feed.close(_GOODBYE_SECONDS)
        self._server.shutdown()
        self._thread.join()
        self._server.server_close()

    @property
    def watched(self) -> bool:
        """Whether a browser has lately asked for the scene, which makes it worth rendering."""
        return self._feed.watched

    def show_state(self, state: TableState) -> None:
        self._feed.show_state(state)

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


def _url(address: str, port: int) -> str:
    if address in ("0.0.0.0", "::"):
        address = socket.gethostname()
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"

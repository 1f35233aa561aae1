"""The port of a game's pages, settled seconds before they are served on it."""

from __future__ import annotations

import socket
from contextlib import contextmanager
from typing import Iterator
from urllib.parse import urlsplit

from baxter_poker.errors import InputError
from baxter_poker.web.server import PageServer

USUAL_PORT = 8765


@contextmanager
def chosen_port(host: str, wanted: int | None, usual: int = USUAL_PORT) -> Iterator[int]:
    """Where none is wanted, the usual one unless it is busy or another game has chosen it."""
    if wanted is not None:
        yield _tried(host, wanted)
        return
    with socket.socket(socket.AF_UNIX) as claim:
        try:
            # Only one process can hold an abstract name, and one that is killed lets go.
            claim.bind(f"\0baxter_poker:{usual}")
            port = _tried(host, usual)
        except (OSError, InputError):
            claim.close()
            port = _tried(host, 0)
        yield port


def _tried(host: str, port: int) -> int:
    with PageServer(host, port) as page:
        return urlsplit(page.url).port or 0

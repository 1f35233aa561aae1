"""Keeps other sites that are open in the person's browser from reading or playing the game."""

from __future__ import annotations

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, Response, request
from werkzeug.exceptions import Forbidden

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guard(app: Flask, host: str) -> None:
    """Make `app`, which listens on `host`, refuse foreign names and foreign pages."""

    @app.before_request
    def refuse_strangers() -> None:
        asked_for = request.headers.get("Host", "")
        if not is_own_name(asked_for, host):
            raise Forbidden(f"{asked_for!r} is not this machine's name; open it by its IP address")
        origin = request.headers.get("Origin")
        if origin is not None and origin.partition("://")[2] != asked_for:
            raise Forbidden(f"requests from {origin!r} are refused; use the game's own page")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response


def is_own_name(host_header: str, host: str) -> bool:
    """Whether a request was meant for a server on `host`.

    Another site can point a name of its own at this machine (DNS rebinding), but it cannot pose as
    an address. The port is left out, so that a forwarded one works.
    """
    try:
        name = urlsplit(f"//{host_header}").hostname or ""
    except ValueError:
        return False
    if is_loopback(host):
        return is_loopback(name)
    machine = socket.gethostname().lower()
    return _is_address(name) or name in ("localhost", host.lower(), machine, f"{machine}.local")


def is_loopback(name: str) -> bool:
    return name == "localhost" or (_is_address(name) and ip_address(name).is_loopback)


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True

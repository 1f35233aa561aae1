"""Ctrl-C, wherever it lands."""

from __future__ import annotations

from contextlib import contextmanager
from ctypes import ArgumentError
from typing import Iterator


@contextmanager
def plain_interrupts() -> Iterator[None]:
    """On the way into or out of compiled code, ctypes and numba make Ctrl-C an error of theirs."""
    try:
        yield
    except (ArgumentError, SystemError) as error:
        # ctypes keeps only its name.
        if isinstance(error.__cause__, KeyboardInterrupt) or "KeyboardInterrupt" in str(error):
            raise KeyboardInterrupt from None
        raise

"""The errors that users are meant to read."""

from __future__ import annotations

import difflib
from typing import Iterable


class PokerError(Exception):
    """Something failed, and the message says what in one line."""


class InputError(PokerError, ValueError):
    """The user's input is wrong. The message names the cause, then the remedy."""


class UnknownNameError(InputError):
    """A name is not one of a known few."""

    def __init__(self, kind: str, name: str, choices: Iterable[str]) -> None:
        super().__init__(kind, name, tuple(choices))

    def __str__(self) -> str:
        kind, name, choices = self.args
        close = difflib.get_close_matches(name, choices, n=1)
        guess = f"did you mean {close[0]!r}? " if close else ""
        return f"unknown {kind} {name!r}; {guess}choose from {', '.join(choices)}"

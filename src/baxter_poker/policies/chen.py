"""Chen and iChen (Hope, Brodhead and Kim, 2020). All their arithmetic is in `data/nets/`."""

from __future__ import annotations

from functools import lru_cache

from baxter_poker.files import DATA
from baxter_poker.policies.base import Seating
from baxter_poker.policies.net import NetPolicy


def chen(seating: Seating) -> NetPolicy:
    """Figure 3, with the gap taken between ranks, as the paper's prose has it."""
    return _shipped("chen")


def ichen(seating: Seating) -> NetPolicy:
    """Figure 10, with the gap taken between ranks."""
    return _shipped("ichen")


def chen_literal(seating: Seating) -> NetPolicy:
    """Figure 3 to the letter: the gap is between the cards' values."""
    return _shipped("chen-literal")


def ichen_literal(seating: Seating) -> NetPolicy:
    """Figure 10 to the letter, which makes ace-king a pair."""
    return _shipped("ichen-literal")


def chen_published(seating: Seating) -> NetPolicy:
    """Bill Chen's own formula, at the paper's threshold."""
    return _shipped("chen-published")


@lru_cache(maxsize=None)
def _shipped(name: str) -> NetPolicy:
    return NetPolicy((DATA / "nets" / f"{name}.net").read_text(encoding="utf-8"))

"""Chen and iChen (Hope, Brodhead and Kim, 2020). All their arithmetic is in `data/nets/`."""

from __future__ import annotations

from functools import lru_cache, partial

from baxter_poker.files import DATA
from baxter_poker.policies.base import Seating
from baxter_poker.policies.net import NetPolicy


def _seat(name: str, seating: Seating) -> NetPolicy:
    return _shipped(name)


@lru_cache(maxsize=None)
def _shipped(name: str) -> NetPolicy:
    return NetPolicy((DATA / "nets" / f"{name}.net").read_text(encoding="utf-8"))


chen = partial(_seat, "chen")
"""Figure 3, with the gap taken between ranks, as the paper's prose has it."""
ichen = partial(_seat, "ichen")
"""Figure 10, with the gap taken between ranks."""
chen_literal = partial(_seat, "chen-literal")
"""Figure 3 to the letter: the gap is between the cards' values."""
ichen_literal = partial(_seat, "ichen-literal")
"""Figure 10 to the letter, which makes ace-king a pair."""
chen_published = partial(_seat, "chen-published")
"""Bill Chen's own formula, at the paper's threshold."""

"""From equity against a random hand to a win chance against a narrower range, without rollouts.

On the river, equity is a hand's place among all hands, so the answers follow by counting. Earlier,
the cards to come can rescue a hand that is behind, and part of its plain equity survives.
"""

from __future__ import annotations

from baxter_poker.holdem.betting import Street

_LUCK = (0.8, 0.5, 0.3, 0.0)
"""That part, by street: a least-squares fit to dealt hands, rounded."""


def against_best_of(hands: float, equity: float, street: Street) -> float:
    """Against somebody who holds the best of so many random hands."""
    return _with_luck(equity**hands, equity, street)


def against_band(low: float, high: float, equity: float, street: Street) -> float:
    """Against somebody whose own equity lies between `low` and `high`."""
    beaten = (equity - low) / (high - low)
    return _with_luck(min(max(beaten, 0), 1), equity, street)


def _with_luck(as_it_stands: float, equity: float, street: Street) -> float:
    return _LUCK[street] * equity + (1 - _LUCK[street]) * as_it_stands

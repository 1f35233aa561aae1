"""Drawn rooms, in each of which an uncalibrated drawn robot plays a hand with no screen."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Sequence

from baxter_poker.experiments.robots import Entrant, Outcome, outcome_of, tally
from baxter_poker.wiring.settings import Dealer

_BAXTER_DEALS_EVERY = 7
_OPPONENTS = ("call", "random")  # one stays to the showdown; the other raises and folds too
_MOST_TROUBLED = 3 / 70


def entrants(rooms: int, seed: int) -> list[Entrant]:
    return [
        Entrant(number, False, Dealer.HUMAN if number % _BAXTER_DEALS_EVERY else Dealer.BAXTER)
        for number in range(seed, seed + rooms)
    ]


def try_out(entrant: Entrant, folder: Path) -> Outcome:
    opponent = _OPPONENTS[entrant.seed % len(_OPPONENTS)]
    options = ["--room", "drawn", "--no-screen", "--opponent", opponent]
    return outcome_of(entrant, folder / f"room-{entrant.seed}", options)


def count(outcomes: Sequence[Outcome]) -> dict[str, int]:
    counts = tally(outcomes)
    return {
        "rooms": counts["robots"],
        "unnoticed_or_helped": counts["need_help"],
        **{
            key: counts[key]
            for key in ("baxter_deals", "without_evidence", "misreads", "wrong_pay")
        },
    }


def passes(counts: dict[str, Any]) -> bool:
    spoilt = any(counts[key] for key in ("without_evidence", "misreads", "wrong_pay"))
    return not spoilt and counts["unnoticed_or_helped"] <= _MOST_TROUBLED * counts["rooms"]

"""Heads-up rollouts before the flop, beside eval7's, on one core."""

from __future__ import annotations

from random import Random
from typing import Callable, Iterator

from baxter_poker.experiments.benchmarks.figure import Figure
from baxter_poker.experiments.benchmarks.timing import processor_seconds
from baxter_poker.holdem.cards import RANKS, parse_cards
from baxter_poker.holdem.equity import exact_chances, sampled_chances

HOLES = ("AsKs", "7d2c", "9h9c", "Jh8h", "Qd5s")


def measure(quick: bool) -> Iterator[Figure]:
    rollouts = 200_000 if quick else 2_000_000
    rng = Random(0)
    peer = _eval7(rollouts)
    sampled_chances(parse_cards(HOLES[0]), (), 1, 1, rng)
    ours = theirs = 0.0
    for hole in HOLES:  # by turns, so that a busy moment falls on both
        ours += processor_seconds(sampled_chances, parse_cards(hole), (), 1, rollouts, rng)
        theirs += processor_seconds(peer, hole) if peer else 0
    yield Figure("heads-up rollouts", len(HOLES) * rollouts / ours, "/s")
    if peer:
        yield Figure("eval7's rollouts", len(HOLES) * rollouts / theirs, "/s")
        yield Figure("rollouts against eval7", theirs / ours, "times", at_least=2)
    else:
        yield Figure("rollouts against eval7", None, "times", 2, note="pip install eval7")
    spot = parse_cards("AsKs"), parse_cards("2s7s9h")
    exact_chances(*spot)
    yield Figure("exact equity on the flop", 1000 * processor_seconds(exact_chances, *spot), "ms")


def _eval7(rollouts: int) -> Callable[[str], object] | None:
    try:
        import eval7
    except ImportError:
        return None
    any_hand = eval7.HandRange(",".join(["22+", *(f"{high}2+" for high in RANKS[1:])]))

    def roll_out(hole: str) -> object:
        cards = [eval7.Card(hole[:2]), eval7.Card(hole[2:])]
        return eval7.py_hand_vs_range_monte_carlo(cards, any_hand, [], rollouts)

    return roll_out

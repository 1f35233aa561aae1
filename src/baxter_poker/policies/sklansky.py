"""Sklansky and Malmuth's groups of starting hands, from *Hold'em Poker for Advanced Players*."""

from __future__ import annotations

from typing import Sequence

from baxter_poker.holdem.cards import RANKS, Card

UNGROUPED = 9

_GROUPS = (
    "AA KK QQ JJ AKs",
    "TT AQs AJs KQs AK",
    "99 ATs KJs QJs JTs AQ",
    "88 KTs QTs J9s T9s 98s AJ KQ",
    "77 A9s A8s A7s A6s A5s A4s A3s A2s Q9s T8s 97s 87s 76s 65s KJ QJ JT",
    "66 55 K9s J8s 86s 75s 54s AT KT QT",
    "44 33 22 K8s K7s K6s K5s K4s K3s K2s Q8s T7s 64s 53s 43s J9 T9 98",
    "J7s 96s 85s 74s 42s 32s A9 K9 Q9 J8 T8 87 76 65 54",
)
_GROUP_OF = {hand: group for group, hands in enumerate(_GROUPS, 1) for hand in hands.split()}


def sklansky_group(hole: Sequence[Card]) -> int:
    """From 1 for the best hands to 8, and `UNGROUPED` for the rest."""
    low, high = sorted(hole)
    name = RANKS[high.rank] + RANKS[low.rank] + "s" * (high.suit == low.suit)
    return _GROUP_OF.get(name, UNGROUPED)


def describe_group(group: int) -> str:
    return f"Sklansky ranks starting hands from group 1, the best, to 9. Mine is in group {group}."

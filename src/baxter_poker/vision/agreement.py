"""Agreement over frames, checked against what the game knows. It doubts; it never guesses."""

from __future__ import annotations

from itertools import islice
from statistics import fmean, median
from typing import Collection, Iterable, NamedTuple, Sequence

from baxter_poker.holdem.cards import Card
from baxter_poker.vision.sighting import SeenCard, Sighting

MOST_FRAMES = 5

SURE = 0.9
"""The confidence at which a frame's reading is a vote."""
_LEAD = 2
"""The votes by which each card must lead any card that is left out."""


class Verdict(NamedTuple):
    cards: tuple[SeenCard, ...]
    """From left to right. Empty when in doubt."""
    doubt: str = ""
    """Why there is no answer, or empty when there is one. It names no card: a player may see it."""
    frames: int = 0
    """How many were looked at."""


def agree(
    sightings: Iterable[Sighting],
    expected: int,
    present: Collection[Card] = (),
    absent: Collection[Card] = (),
) -> Verdict:
    """Take frames of one spot until they agree on `expected` cards: two when all is clear.

    `present` are known to be among those cards, and `absent` to be elsewhere. They can only raise
    a doubt, never fill a gap.
    """
    verdict, frames = Verdict((), "the camera gave no picture"), []
    for sighting in islice(sightings, MOST_FRAMES):
        frames.append(sighting)
        verdict = _judge(frames, expected, present, absent)
        if not verdict.doubt:
            break
    return verdict


def _judge(
    frames: Sequence[Sighting], expected: int, present: Collection[Card], absent: Collection[Card]
) -> Verdict:
    readings: dict[Card, list[SeenCard]] = {}
    for seen in (seen for frame in frames for seen in frame.cards):
        readings.setdefault(seen.card, []).append(seen)
    votes = {card: sum(seen.confidence >= SURE for seen in its) for card, its in readings.items()}
    ranked = sorted(readings, key=lambda card: (-votes[card], -len(readings[card])))
    chosen = ranked[:expected]
    dissent = max((len(readings[card]) for card in ranked[expected:]), default=0)
    needed = max(_LEAD + dissent, len(frames) // 2 + 1)
    most = max(len(frame.cards) for frame in frames)
    if len(chosen) < expected or (most > expected and dissent > 1):
        doubt = f"{_count(most)} could be read where {expected} should be"
    elif dissent > 1 or len(frames) < needed or any(votes[card] < needed for card in chosen):
        doubt = "the frames disagree" if dissent else "a card is not clear enough to be sure of"
    elif any(card in absent for card in chosen):
        doubt = "a card here is known to be elsewhere"
    elif any(card not in chosen for card in present):
        doubt = "a card that was here before is missing"
    else:
        cards = sorted((_merged(readings[card]) for card in chosen), key=lambda seen: seen.centre)
        return Verdict(tuple(cards), "", len(frames))
    return Verdict((), doubt, len(frames))


def _count(cards: int) -> str:
    return {0: "no card", 1: "1 card"}.get(cards, f"{cards} cards")


def _merged(readings: list[SeenCard]) -> SeenCard:
    """Frames of one scene share their faults, so more of them do not raise the confidence."""
    x, y = (median(axis) for axis in zip(*(seen.centre for seen in readings)))
    return readings[-1]._replace(confidence=fmean(s.confidence for s in readings), centre=(x, y))

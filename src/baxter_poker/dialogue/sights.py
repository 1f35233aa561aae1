"""What Baxter sees on the table, in words, for when it is not what Baxter expects."""

from __future__ import annotations

from collections import Counter
from typing import Sequence

from baxter_poker.display.wording import listed
from baxter_poker.interfaces.observations import OTHER, Glance
from baxter_poker.interfaces.seats import people_seats
from baxter_poker.table.spots import MOST_PEOPLE, PEOPLES_ROWS, Area, Spot

_ROWS = {
    Area.BOARD: "the board",
    Area.BAXTER_CARDS: "my card spots",
    Area.BAXTER_SHOWDOWN: "my showdown spots",
    **{seat.shows_on: f"{seat.title}'s showdown spots" for seat in people_seats(MOST_PEOPLE)},
    Area.PERSON_SHOWDOWN: "your showdown spots",
}
_PILES = {
    Area.DECK: "the deck's spot",
    Area.BURN: "the burn spot",
    Area.MUCK: "the muck",
    Area.BAXTER_BET: "my betting spot",
}


def sight(glance: Glance, areas: Sequence[Spot]) -> str:
    """Such as `I see 2 cards on the board and nothing on the muck`."""
    return f"I see {listed([_on(glance, area) for area in areas])}"


def is_covered(glance: Glance, area: Spot) -> bool:
    return any(Spot(spot).area == area for spot in glance.covered)


def _on(glance: Glance, area: Spot) -> str:
    if area == Area.PERSON_BET:
        return f"{_chips(glance)} on your betting spot"
    spots = [spot for spot in glance.covered if Spot(spot).area == area]
    if area in _PILES:
        what = "a card face up" if area in glance.faces else "something" if spots else "nothing"
        return f"{what} on {_PILES[area]}"
    up = sum(spot in glance.faces for spot in spots)
    sides = {"up": up, "down": len(spots) - up}
    if area not in PEOPLES_ROWS or not spots:  # elsewhere the side is not waited for
        return f"{_cards(len(spots))} on {_ROWS[area]}"
    cards = [f"{_cards(count)} face {side}" for side, count in sides.items() if count]
    return f"{listed(cards)} on {_ROWS[area]}"


def _cards(count: int) -> str:
    return f"{count or 'no'} card{'s' * (count > 1)}"


def _chips(glance: Glance) -> str:
    counts = Counter(chip.colour for chip in glance.chips)
    strangers = counts.pop(OTHER, 0)
    parts = [f"{count} {colour}" for colour, count in sorted(counts.items())]
    if strangers:
        parts.append(f"{strangers} chip{'s' * (strangers > 1)} that I do not know")
    elif glance.unclear:
        parts.append("something that I cannot count")
    return listed(parts) or "no chips"

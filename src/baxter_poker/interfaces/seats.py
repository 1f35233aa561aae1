"""Who sits at the table."""

from typing import NamedTuple

from baxter_poker.interfaces.table_state import BAXTER, PERSON
from baxter_poker.table.spots import Area, Spot


class Seat(NamedTuple):
    name: str
    shows_on: Spot
    is_robot: bool = False

    @property
    def read_on(self) -> Spot:
        """The row by which this seat's cards go, once Baxter has read them."""
        return Area.BAXTER_CARDS if self.is_robot else self.shows_on


HEADS_UP = (Seat(BAXTER, Area.BAXTER_SHOWDOWN, is_robot=True), Seat(PERSON, Area.PERSON_SHOWDOWN))
"""Clockwise from the robot. The last has the button first."""

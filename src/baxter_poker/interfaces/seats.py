"""Who sits at the table."""

from typing import NamedTuple, Tuple

from baxter_poker.interfaces.table_state import BAXTER, PEOPLE, PERSON
from baxter_poker.table.spots import PEOPLES_ROWS, Area, Spot


class Seat(NamedTuple):
    name: str
    shows_on: Spot
    title: str = ""
    """What they are called aloud. The person of a game for one is only ever "you"."""

    @property
    def is_robot(self) -> bool:
        return self.name == BAXTER

    @property
    def is_one_of_several(self) -> bool:
        return bool(self.title) and not self.is_robot

    @property
    def read_on(self) -> Spot:
        """The row by which this seat's cards go, once Baxter has read them."""
        return Area.BAXTER_CARDS if self.is_robot else self.shows_on

    @property
    def folds_on(self) -> Spot:
        """A second fold would not show on the muck."""
        return self.shows_on if self.is_one_of_several else Area.MUCK

    @property
    def checks_on(self) -> Spot:
        """The check spot could not tell whose hand it was."""
        return self.shows_on if self.is_one_of_several else Area.CHECK


ROBOT = Seat(BAXTER, Area.BAXTER_SHOWDOWN, "Baxter")
LONE_PERSON = Seat(PERSON, Area.PERSON_SHOWDOWN)


def people_seats(people: int) -> Tuple[Seat, ...]:
    """Clockwise from the robot, so from its left."""
    if people == 1:
        return (LONE_PERSON,)
    return tuple(Seat(PEOPLE[n], PEOPLES_ROWS[n], f"Player {n + 1}") for n in range(people))

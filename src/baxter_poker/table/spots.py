"""The names of the spots on the table."""

from __future__ import annotations


class Spot(str):
    """Such as `muck`, `board.0` or `stack.red`. Messages and the journal carry it as that text."""

    @property
    def area(self) -> Spot:
        """The row or the set of piles that it belongs to, or else itself."""
        return Spot(self.partition(".")[0])

    @property
    def member(self) -> str:
        """Its number in a row, or its pile's colour."""
        return self.partition(".")[2]

    def at(self, member: int | str) -> Spot:
        return Spot(f"{self}.{member}")

    def first(self, count: int) -> tuple[Spot, ...]:
        return tuple(map(self.at, range(count)))


class Area:
    """Those of the table file, and three that are not on the table."""

    DECK, BURN, MUCK, BOARD = Spot("deck"), Spot("burn"), Spot("muck"), Spot("board")
    BAXTER_CARDS = Spot("baxter_cards")
    BAXTER_SHOWDOWN, PERSON_SHOWDOWN = Spot("baxter_showdown"), Spot("person_showdown")
    BAXTER_BET, PERSON_BET, CHECK = Spot("baxter_bet"), Spot("person_bet"), Spot("check")
    STACK, POT, BANK = Spot("stack"), Spot("pot"), Spot("bank")
    HELD = Spot("held")
    """The card on the cup."""
    PRESENTED = Spot("presented")
    """A card that the person holds where the cup would."""
    NONE = Spot("")


PEOPLES_ROWS = (Area.PERSON_SHOWDOWN, Spot("person2_showdown"), Spot("person3_showdown"))
"""Each person's spots for cards, clockwise from Baxter."""
MOST_PEOPLE = len(PEOPLES_ROWS)


def as_spot(_: type, text: str) -> Spot:
    """The `dec_hook` for msgspec."""
    return Spot(text)

"""Keeping what a policy learns about each opponent apart, while the button goes round."""

from __future__ import annotations

from typing import Callable, Generic, TypeVar

from baxter_poker.holdem.view import Outcome, View
from baxter_poker.policies.base import Opponent, Seating
from baxter_poker.policies.profiles import Learned, Section

Model = TypeVar("Model")


class Opponents(Generic[Model, Learned]):
    """A model of each, by their place clockwise from our own.

    `make` builds one from the person's section of this `name` and `shape`, or from None.
    """

    def __init__(
        self,
        seating: Seating,
        name: str,
        shape: type[Learned],
        make: Callable[[Learned | None], Model],
    ) -> None:
        self._name, self._shape, self._make = name, shape, make
        profile = seating.profile if seating.seats == 2 else None
        people = seating.opponents or [Opponent(profile) for _ in range(seating.seats - 1)]
        self._everybody = self._playing = [self._know(person) for person in people]
        self._with_chips = self._playing

    @property
    def first(self) -> Model:
        """The model of the player on our left: heads-up, the only one."""
        return self._playing[0][0]

    def at(self, seat: int, view: View) -> Model:
        seats = len(view.folded)
        return self._seated(seats)[(seat - view.seat) % seats - 1][0]

    def after(self, outcome: Outcome) -> list[tuple[int, Model, Section[Learned]]]:
        """Each opponent's seat in a finished hand, their model, and where to save it."""
        seats = len(outcome.net)
        clockwise = [(outcome.seat + step) % seats for step in range(1, seats)]
        known = list(zip(clockwise, self._seated(seats)))
        self._with_chips = [
            one for seat, one in known if outcome.starting_stacks[seat] + outcome.net[seat]
        ]
        return [(seat, *one) for seat, one in known]

    def _seated(self, seats: int) -> list[tuple[Model, Section[Learned]]]:
        """If those who went broke are the ones gone, the others are still known."""
        for known in (self._playing, self._with_chips, self._everybody):
            if len(known) == seats - 1:
                break
        else:
            known = [self._know(Opponent()) for _ in range(seats - 1)]
        self._playing = known
        return known

    def _know(self, person: Opponent) -> tuple[Model, Section[Learned]]:
        section = Section(person.profile, self._name, self._shape)
        if self._name not in person.models:
            person.models[self._name] = self._make(section.load())
        return person.models[self._name], section

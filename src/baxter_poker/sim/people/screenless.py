"""The simulated person playing with chips and cards alone, and none too carefully."""

from __future__ import annotations

from random import Random
from typing import Callable

from baxter_poker.holdem.betting import Game, Verb
from baxter_poker.interfaces.table_state import PERSON, Play, TableState
from baxter_poker.sim.people.card_dealer import CardDealer
from baxter_poker.sim.people.chip_dealer import ChipDealer
from baxter_poker.sim.people.movements import Movement, PersonsHand
from baxter_poker.table.layout import Point, Table
from baxter_poker.table.spots import Area, Spot

_ROOM = 6  # chips that they find room for, side by side on their betting spot
_POLL = 0.05
_LONGEST_TAP = 6.0
_REACTION_SECONDS = 0.3
_FEINT, _SHORT, _HEAPED, _OVERSIZE = 0.1, 0.07, 0.07, 0.05
"""How often they reach in for nothing, leave a chip out, let two overlap, or use a large one."""


class Screenless:
    def __init__(
        self,
        hand: PersonsHand,
        cards: CardDealer,
        chips: ChipDealer,
        table: Table,
        rng: Random,
        gets_change: bool,
        slips: bool,
    ) -> None:
        """It never `slips` with the chips of somebody at the page, who could not put it right."""
        self._hand = hand
        self._cards = cards
        self._chips = chips
        self._table, self._spots = table, table.spots
        self._rng = rng
        self._gets_change, self._slips = gets_change, slips
        self.lcd: Callable[[], str] = str
        """What Baxter says now."""

    def can_make(self, play: Play, state: TableState) -> bool:
        """A bet that is too large for the spot has to be made on the page."""
        if self._chips.virtual:
            return False
        counts = self._chips.counts_for(_added(play, state), _ROOM)
        return sum(counts) + len(self._chips.bet_so_far()) <= _ROOM

    def act(self, play: Play, state: TableState) -> Movement:
        yield self._rng.uniform(0.05, 1.0)
        if self._rng.random() < _FEINT:
            yield from self._hand.rest_on(self._spots.person_bet, self._rng.uniform(0.3, 1.0))
            yield from self._hand.withdraw()
            yield self._rng.uniform(0.3, 1.5)
        if play.verb == Verb.CHECK:
            yield from self.tap(self._hand.place.seat.checks_on)
        elif play.verb == Verb.FOLD:
            yield from self._cards.muck()
        else:
            only_one_size = state.game == Game.LIMIT and play.verb != Verb.RAISE
            yield from self.bet(_added(play, state), only_one_size)
        yield from self._hand.withdraw()

    def bet(self, amount: int, only_one_size: bool = True) -> Movement:
        oversize = self._gets_change and only_one_size and self._rng.random() < _OVERSIZE
        room = _ROOM - len(self._chips.bet_so_far())
        chips = self._chips.pick_out(amount, room, oversize)[::-1][:room]
        slip = self._rng.random() if self._slips and len(chips) > 1 else 1.0
        if slip < _SHORT + _HEAPED:
            said = self.lcd()
            yield from self._chips.lay(chips[:-1])
            if slip > _SHORT:
                yield from self._chips.overlap(chips[-1], chips[0])
            yield from self._hand.withdraw()
            yield from self._until_the_lcd_leaves(said)
            yield _REACTION_SECONDS
            chips = chips[-1:]
        yield from self._chips.lay(chips)

    def tap(self, on: Spot = Area.CHECK) -> Movement:
        """Until Baxter says that it has seen it."""
        said, (x, y) = self.lcd(), self._spots.check if on == Area.CHECK else self._spot_of(on)
        dx, dy = (self._rng.uniform(-0.012, 0.012) for _ in range(2))
        yield from self._hand.cover((x + dx, y + dy), _POLL)
        yield from self._until_the_lcd_leaves(said)
        yield from self._hand.withdraw()

    def _spot_of(self, row: Spot) -> Point:
        spot = self._rng.choice(self._table.row(row))
        return spot.x, spot.y

    def _until_the_lcd_leaves(self, said: str) -> Movement:
        for _ in range(round(_LONGEST_TAP / _POLL)):
            if self.lcd() != said:
                return
            yield _POLL


def _added(play: Play, state: TableState) -> int:
    return play.amount - state.seats()[state.asked or PERSON].bet * (
        play.verb in (Verb.BET, Verb.RAISE)
    )

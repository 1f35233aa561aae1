"""The simulated people's work with the chips. They go by what really lies there."""

from __future__ import annotations

import math
from itertools import product
from random import Random
from typing import Mapping, Sequence

from baxter_poker.geometry.poses import Array, pose
from baxter_poker.sim.people.movements import Movement, PersonsHand
from baxter_poker.sim.tabletop import Tabletop
from baxter_poker.sim.world.protocol import World
from baxter_poker.sim.world.scene import out_of_sight
from baxter_poker.table.chips import Counts, bank_float, fewest, stock, worth
from baxter_poker.table.layout import Point, Table

_OFF_CENTRE = 0.0007
_PILE_RADIUS = 0.07
_BET_RADIUS = 0.09
_LOOSE_GAP, _LOOSE_DRIFT = 0.007, 0.007


class ChipDealer:
    """Change is made from a case of spare chips, which is out of sight."""

    def __init__(
        self,
        world: World,
        tabletop: Tabletop,
        hand: PersonsHand,
        table: Table,
        fumbles: Random,
        has_bank: bool,
        virtual: bool = False,
    ) -> None:
        """`virtual` chips leave the table without any."""
        self._world = world
        self._tabletop = tabletop
        self._hand = hand
        self._table = table
        self._chips = table.chips
        self._fumbles = fumbles
        self._case = hand.place.case
        self._shown: list[int] = []
        self._pot = table.spots.pot
        self.virtual = virtual
        buy_in = () if virtual else stock(table.chips, table.stakes.buy_in)
        self._exchange([], buy_in, self._pot)
        for chip, place in self._onto_baxters_stacks(self.pot()).items():
            world.place(chip, place)
        for person in hand.places.values():
            self._exchange([], buy_in, person.chips)
        self.bank_float = bank_float(table.chips) if has_bank and not virtual else ()
        self._exchange([], self.bank_float, table.spots.bank)
        self._drift = (0.0, 0.0)

    @property
    def _own(self) -> Point:
        """The chips of whoever is at work."""
        return self._hand.place.chips

    def peoples(self) -> dict[str, list[int]]:
        near, places = self._tabletop.chips_near, self._hand.places
        return {name: near(place.chips, _PILE_RADIUS) for name, place in places.items()}

    def pot(self) -> list[int]:
        return self._tabletop.chips_near(self._pot, _PILE_RADIUS)

    def own(self) -> list[int]:
        return self._tabletop.chips_near(self._own, _PILE_RADIUS)

    def bank(self) -> list[int]:
        return self._tabletop.chips_near(self._table.spots.bank, _PILE_RADIUS)

    def bet_so_far(self) -> list[int]:
        return self._tabletop.chips_near(self._table.spots.person_bet, _BET_RADIUS)

    def baxters(self) -> list[int]:
        return [chip for pile in self._chips.stacks for chip in self._tabletop.chips_near(pile.at)]

    def in_whole_chips(self, amount: int) -> int:
        return amount - amount % self._chips.smallest

    def bet(self, amount: int) -> Movement:
        chips = self._take(self._own, fewest(self._chips, amount) or ())
        yield from self._hand.carry(self._stacked(chips, self._hand.place.bet))

    def counts_for(self, amount: int, room: int) -> Counts:
        """Out of what they hold if there is room for that, or else after making change."""
        held = fewest(self._chips, amount, self._counts(self.own()))
        return held if held and sum(held) <= min(room, 4) else fewest(self._chips, amount) or ()

    def pick_out(self, amount: int, room: int, oversize: bool) -> list[int]:
        largest, value = self._columns(self.own())[-1][-1:], self._chips.values[-1]
        if oversize and largest and value > amount:
            return largest
        return self._take(self._own, self.counts_for(amount, room))

    def lay(self, chips: Sequence[int]) -> Movement:
        """Flat on the betting spot, off its centre and in no order."""
        rng, (x, y) = self._fumbles, self._table.spots.person_bet
        taken = [self._world.piece_poses()[n, :2, 3] for n in self.bet_so_far() if n not in chips]
        if not taken:
            self._drift = (rng.uniform(-1, 1) * _LOOSE_DRIFT, rng.uniform(-1, 1) * _LOOSE_DRIFT)
        pitch, z = self._chips.diameter + _LOOSE_GAP, self._table.surface.z
        places = [
            (x + self._drift[0] + pitch * row, y + self._drift[1] + pitch * column)
            for row, column in product((-0.5, 0.5), (-1, 0, 1))
        ]
        free = [at for at in places if all(math.dist(at, other) > pitch / 2 for other in taken)]
        poses = {}
        for chip, place in zip(chips, rng.sample(free, len(free))):
            x, y = (axis + rng.uniform(-1, 1) * _LOOSE_GAP / 2 for axis in place)
            poses[chip] = pose(
                (x, y, z + self._chips.thickness / 2), (0, 0, rng.uniform(0, math.tau))
            )
        yield from self._hand.carry(poses)

    def show(self, counts: Sequence[int]) -> Movement:
        """Out of the case, since they may hold none of that colour."""
        chips = self._exchange([], counts, self._case)
        self._shown += chips
        yield from self.lay(chips)

    def take_back(self) -> Movement:
        shown, self._shown = self._shown, []
        yield from self._hand.carry(self._by_colour(shown, self._case))
        self._exchange(shown, (), self._case)

    def overlap(self, chip: int, under: int) -> Movement:
        turn = pose(rpy=(0, 0, self._fumbles.uniform(0, math.tau)))
        aside = pose((self._chips.diameter * 0.45, 0, self._chips.thickness))
        yield from self._hand.carry({chip: self._world.piece_poses()[under] @ turn @ aside})

    def take_winnings(self) -> Movement:
        yield from self._add_to(self._own, self.bet_so_far())

    def restock(self, counts: Sequence[int]) -> Movement:
        yield from self._hand.rest_on(self._table.spots.bank, 1.0)
        self._exchange(self.bank(), counts, self._table.spots.bank)

    def bet_for_baxter(self, counts: Sequence[int]) -> Movement:
        columns = (self._tabletop.chips_near(stack.at) for stack in self._chips.stacks)
        chips = [chip for n, column in zip(counts, columns) for chip in column[len(column) - n :]]
        yield from self._hand.carry(self._stacked(chips, self._table.spots.baxter_bet))

    def gather(self) -> Movement:
        yield from self._add_to(self._pot, self._tabletop.chips_near(self._table.spots.baxter_bet))
        yield from self._add_to(self._pot, self.bet_so_far())

    def make_pot(self, counts: Sequence[int]) -> Movement:
        yield from self.gather()
        kept = self._take(self._pot, counts)
        yield from self._add_to(self._own, [chip for chip in self.pot() if chip not in kept])
        self._exchange(kept, counts, self._pot)

    def change(self, changes: Sequence[int]) -> Movement:
        yield from self._restack(changes, self._own)

    def pay(self, changes: Sequence[int]) -> Movement:
        yield from self._restack(changes, self._pot)
        if not self._hand.place.seat.is_one_of_several:
            yield from self._add_to(self._own, self.pot())

    def take_share(self, amount: int, pile: Point | None = None) -> Movement:
        counts = fewest(self._chips, amount, self._counts(self.pot())) or stock(self._chips, amount)
        yield from self._add_to(pile or self._own, self._take(self._pot, counts))

    def restore(self, counts: Sequence[int], stacks: Mapping[str, int]) -> Movement:
        """`stacks` are those of several people. Somebody alone has what is left."""
        yield from self.take_back()
        pot = self.pot()
        elsewhere = [chip for chip in self._tabletop.chips_in_play() if chip not in pot]
        yield from self._add_to(self._pot, elsewhere)
        if self.bank_float:
            bank = self._take(self._pot, self.bank_float)
            yield from self._hand.carry(self._by_colour(bank, self._table.spots.bank))
        yield from self.pay(counts)
        for name, stack in stacks.items():
            yield from self.take_share(stack, self._hand.places[name].chips)

    def _restack(self, changes: Sequence[int], by_way_of: Point) -> Movement:
        """Add to Baxter's stacks, or take from them."""
        for stack, change in zip(self._chips.stacks, changes):
            if change < 0:
                yield from self._add_to(by_way_of, self._tabletop.chips_near(stack.at)[change:])
        chips = self._take(by_way_of, [max(change, 0) for change in changes])
        yield from self._hand.carry(self._onto_baxters_stacks(chips))

    def _add_to(self, pile: Point, chips: list[int]) -> Movement:
        yield from self._hand.carry(self._by_colour(chips, pile))
        chips = self._tabletop.chips_near(pile, _PILE_RADIUS)
        if max(self._counts(chips)) > self._chips.tallest_stack:
            self._exchange(chips, stock(self._chips, self._tabletop.worth(chips)), pile)

    def _take(self, pile: Point, counts: Sequence[int]) -> list[int]:
        """Those chips from the top of a pile, after making change if it lacks them."""
        chips = self._tabletop.chips_near(pile, _PILE_RADIUS)
        if any(wanted > held for wanted, held in zip(counts, self._counts(chips))):
            left = self._tabletop.worth(chips) - worth(self._chips, counts)
            if left < 0:
                return chips  # short, and the audit will find it so
            rest = stock(self._chips, left)
            chips = self._exchange(chips, [a + b for a, b in zip(counts, rest)], pile)
        columns = zip(counts, self._columns(chips))
        return [chip for count, column in columns for chip in column[len(column) - count :]]

    def _exchange(self, chips: list[int], counts: Sequence[int], pile: Point) -> list[int]:
        for chip in chips:
            self._world.place(chip, out_of_sight(chip))
        in_play = set(self._tabletop.chips_in_play())
        spare = self._columns([n for n in range(len(self._tabletop.pieces)) if n not in in_play])
        fresh = [chip for count, column in zip(counts, spare) for chip in column[:count]]
        for chip, place in self._by_colour(fresh, pile).items():
            self._world.place(chip, place)
        return fresh

    def _columns(self, chips: Sequence[int]) -> list[list[int]]:
        pieces = self._tabletop.pieces
        return [[n for n in chips if pieces[n].value == value] for value in self._chips.values]

    def _counts(self, chips: Sequence[int]) -> list[int]:
        return [len(column) for column in self._columns(chips)]

    def _by_colour(self, chips: Sequence[int], pile: Point) -> dict[int, Array]:
        return self._onto(chips, self._table.piles(pile))

    def _onto_baxters_stacks(self, chips: Sequence[int]) -> dict[int, Array]:
        return self._onto(chips, [stack.at for stack in self._chips.stacks])

    def _onto(self, chips: Sequence[int], places: Sequence[Point]) -> dict[int, Array]:
        poses = {}
        for column, place in zip(self._columns(chips), places):
            poses.update(self._stacked(column, place))
        return poses

    def _stacked(self, chips: Sequence[int], place: Point) -> dict[int, Array]:
        """Poses on top of whatever else is there."""
        height = len(set(self._tabletop.chips_near(place)) - set(chips))
        poses = {}
        for level, chip in enumerate(chips, height):
            x, y = (axis + _OFF_CENTRE * self._fumbles.uniform(-1, 1) for axis in place)
            z = self._table.surface.z + (level + 0.5) * self._chips.thickness
            poses[chip] = pose((x, y, z), (0, 0, self._fumbles.uniform(0, math.tau)))
        return poses

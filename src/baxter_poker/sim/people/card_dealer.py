"""The simulated people's work with the cards."""

from __future__ import annotations

import math
from random import Random
from typing import Sequence

from baxter_poker.geometry.poses import Array, pointing, pose
from baxter_poker.holdem.cards import DECK, Card, Cards
from baxter_poker.interfaces.seats import ROBOT, Seat
from baxter_poker.sim.people.movements import Movement, PersonsHand
from baxter_poker.sim.world.protocol import World
from baxter_poker.table.layout import Footprint, Table
from baxter_poker.table.spots import Area

_OFF_CENTRE = 0.003
_ASKEW = math.radians(3)
_CARELESSLY = 2.5  # times both of those, for the person's own cards
_SHUFFLING_SECONDS = 2.0
_ON_A_SPOT = 0.025


class CardDealer:
    """A card's number in the scene is its own number, so cards serve as pieces."""

    def __init__(
        self, world: World, hand: PersonsHand, table: Table, shuffles: Random, fumbles: Random
    ) -> None:
        self._world = world
        self._hand = hand
        self._table = table
        self._shuffles = shuffles
        self._fumbles = fumbles
        self._spots = table.named_spots()
        self._deck: list[Card] = []
        self._baxters: Cards = ()
        self._burned = 0
        self._board = 0
        self.holes: dict[str, Cards] = {}
        """Each person's own cards, by their seat."""
        self._square_up(DECK)

    def deal(self, people: Sequence[str]) -> Movement:
        yield from self._shuffle()
        holes: dict[str, Cards] = dict.fromkeys(people, ())
        self._baxters = ()
        for index, spot in enumerate(self._table.row(Area.BAXTER_CARDS)):
            self._baxters += (card := self._deck.pop(),)
            yield from self._hand.carry({card: self._lying(spot)})
            for name in people:
                holes[name] += (card := self._deck.pop(),)
                yield from self._hand.carry({card: self._before(name, index)})
        self.holes = holes

    def shuffle_for_baxter(self) -> Movement:
        yield from self._shuffle()
        yield from self._hand.rest_on(self._table.spots.deck, _SHUFFLING_SECONDS)

    def take(self) -> Movement:
        """The cards that Baxter has dealt: the top one of each, should two have stuck together."""
        seat = self._hand.place.seat
        dealt = [self._cards_on(spot) for spot in self._table.row(seat.shows_on)]
        yield from self._hand.carry(
            {card: self._before(seat.name, n) for n, cards in enumerate(dealt) for card in cards}
        )
        self.holes[seat.name] = tuple(cards[-1] for cards in dealt)

    def deal_board(self, count: int) -> Movement:
        burn_pile = self._spots[Area.BURN]
        yield from self._hand.carry({self._deck.pop(): self._lying(burn_pile, self._burned)})
        self._burned += 1
        for spot in self._table.row(Area.BOARD)[self._board :][:count]:
            yield from self._hand.carry({self._deck.pop(): self._lying(spot, face_up=True)})
        self._board += count

    def show(self, baxters: bool = False) -> Movement:
        seat, cards = self._holding(baxters)
        places = zip(cards, self._table.row(seat.shows_on))
        yield from self._hand.carry({c: self._lying(at, 0, True, _CARELESSLY) for c, at in places})

    def muck(self, baxters: bool = False) -> Movement:
        seat, cards = self._holding(baxters)
        if seat.folds_on == Area.MUCK:
            places = [(self._spots[Area.MUCK], level) for level in range(len(cards))]
        else:
            places = [(spot, 0) for spot in self._table.row(seat.folds_on)]
        yield from self._hand.carry(
            {card: self._lying(*at, False, _CARELESSLY) for card, at in zip(cards, places)}
        )

    def present(self, index: int) -> Movement:
        hold = self._table.arms.reading
        yield from self._hand.carry({self._baxters[index]: pointing(hold.at, hold.facing)})

    def put_back(self, index: int) -> Movement:
        spot = self._table.row(Area.BAXTER_CARDS)[index]
        yield from self._hand.carry({self._baxters[index]: self._lying(spot)})

    def _holding(self, baxters: bool) -> tuple[Seat, Cards]:
        seat = self._hand.place.seat
        return (ROBOT, self._baxters) if baxters else (seat, self.holes.get(seat.name, ()))

    def _shuffle(self) -> Movement:
        self.holes, self._burned, self._board = {}, 0, 0
        deck = self._cards_on(self._spots[Area.DECK])
        in_play = [card for card in DECK if card not in deck]
        for card in in_play:  # swept together face down, so that none flashes its face
            if self._world.piece_poses()[card][2, 2] > 0:
                self._world.place(card, self._world.piece_poses()[card] @ pose(rpy=(math.pi, 0, 0)))
        levels = enumerate(in_play, len(deck))
        yield from self._hand.carry(
            {card: self._lying(self._spots[Area.DECK], n) for n, card in levels}
        )
        self._square_up(self._shuffles.sample(DECK, len(DECK)))

    def _cards_on(self, spot: Footprint) -> list[Card]:
        """Bottom first."""
        places = self._world.piece_poses()[:, :3, 3]
        near = (card for card in DECK if math.dist(places[card, :2], (spot.x, spot.y)) < _ON_A_SPOT)
        return sorted(near, key=lambda card: places[card, 2])

    def _before(self, name: str, index: int) -> Array:
        x, y = self._hand.places[name].cards
        return self._lying(Footprint(x, y + 0.04 - 0.08 * index, False))

    def _square_up(self, cards: Sequence[Card]) -> None:
        self._deck = list(cards)
        for level, card in enumerate(cards):
            self._world.place(card, self._lying(self._spots[Area.DECK], level, care=0.15))

    def _lying(
        self, spot: Footprint, level: int = 0, face_up: bool = False, care: float = 1
    ) -> Array:
        dx, dy, turn = (care * self._fumbles.uniform(-1, 1) for _ in range(3))
        z = self._table.surface.z + (level + 0.5) * self._table.cards.thickness
        place = (spot.x + dx * _OFF_CENTRE, spot.y + dy * _OFF_CENTRE, z)
        return pose(place, (0 if face_up else math.pi, 0, turn * _ASKEW))

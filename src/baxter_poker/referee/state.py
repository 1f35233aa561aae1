"""All that the referee knows of the game, and the part of it that the person may know."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Mapping, Sequence

from baxter_poker.display import wording
from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import Stakes
from baxter_poker.holdem.cards import Card, Cards
from baxter_poker.holdem.evaluator import hand_name
from baxter_poker.holdem.hand import Hand
from baxter_poker.interfaces.hand_record import record_of
from baxter_poker.interfaces.seats import Seat
from baxter_poker.interfaces.table_state import Chair, Explanation, SeatState, TableState
from baxter_poker.table.spots import Area, Spot


@dataclass
class HandState:
    number: int
    seats: Sequence[Seat]
    """In the hand's order."""
    hand: Hand
    shown: set[int] = field(default_factory=set)
    """Seats whose cards lie face up. No other hole card is ever announced."""
    explanations: list[Explanation] = field(default_factory=list)
    corrected: set[Spot] = field(default_factory=set)
    """Where the operator's word stands, whatever a camera makes of the card."""
    in_progress: bool = True
    concluded: bool = False

    def known(self) -> dict[Spot, Card]:
        """Every card that has been read."""
        rows = {Area.BAXTER_CARDS: (), Area.BOARD: self.hand.board}
        rows.update((seat.read_on, hole) for seat, hole in zip(self.seats, self.hand.holes))
        return {row.at(n): card for row, cards in rows.items() for n, card in enumerate(cards)}

    def verify_correction(self, spot: Spot, card: Card) -> None:
        known = self.known()
        if spot not in known:
            raise InputError(f"no card has been read at {wording.spot_name(spot)}; choose another")
        if card in known.values() and card != known[spot]:
            raise InputError(f"{card} is elsewhere in this hand; correct that one first")

    def correct(self, spot: Spot, card: Card) -> Card:
        """Gives the card that was taken to lie there."""
        wrong = self.known()[spot]

        def corrected(cards: Cards) -> Cards:
            return tuple(card if old == wrong else old for old in cards)

        self.hand.board = corrected(self.hand.board)
        self.hand.holes = list(map(corrected, self.hand.holes))
        self.corrected.add(spot)
        return wrong

    def seat_state(self, seat: Seat) -> SeatState:
        hand, index = self.hand, self.seats.index(seat)
        moves = [move for move in hand.moves if (move.seat, move.street) == (index, hand.street)]
        hole = hand.holes[index] if index in self.shown else ()
        return SeatState(
            stack=hand.stacks[index] + (hand.payouts()[index] if self.concluded else 0),
            bet=0 if self.concluded else hand.bets[index],
            has_button=seat == self.seats[-1],
            folded=hand.folded[index],
            last_action=str(moves[-1].action) if moves else "",
            shown=tuple(map(repr, hole)),
            hand_name=hand_name(hole + hand.board) if hole else "",
        )


class GameState:
    def __init__(
        self,
        seats: Sequence[Seat],
        stakes: Stakes,
        buy_in: int,
        policy: str,
        levels: Mapping[str, str],
    ) -> None:
        self.seats, self.stakes, self.buy_in = seats, stakes, buy_in
        self.policy, self.levels = policy, levels
        self._first_policy = policy
        self.empty: set[Seat] = set()
        """The seats that people have left. Their chips stay, for whoever sits down next."""
        self.stacks = dict.fromkeys(seats, buy_in)
        """As they were before the hand in progress."""
        self.new_stacks: dict[Seat, int] | None = None
        """To be laid out before the next deal."""
        self.latest: HandState | None = None
        self.turn: Seat | None = None
        self.preamble: tuple[str, ...] = ()
        """The first lines of the next hand's log."""
        self.visitor = 1
        self.reserved_for = ""
        """Whom the game is for, if no other visitor may sit down."""
        self.blind = False
        """In a study, the person is told of no policy and no reason."""
        self.awaits_the_deal = self.over = False
        self._cleared: HandState | None = None

    @property
    def is_for_several(self) -> bool:
        return len(self.seats) > 2

    @property
    def taken(self) -> list[Seat]:
        """The seats to deal to, clockwise from Baxter's."""
        return [seat for seat in self.seats if seat not in self.empty]

    @property
    def on_the_table(self) -> HandState | None:
        """The latest hand, until it is void or the stacks are set afresh."""
        return None if self.latest is self._cleared else self.latest

    @property
    def playing(self) -> HandState | None:
        hand = self.on_the_table
        return hand if hand and hand.in_progress else None

    def corrected(self) -> set[Spot]:
        return self.latest.corrected if self.latest else set()

    def clear_the_table(self) -> None:
        self._cleared, self.turn = self.latest, None

    def start_over(self, stacks: dict[Seat, int], why: str) -> None:
        self.clear_the_table()
        self.new_stacks, self.preamble = stacks, (why,)

    def buy_in_again(self) -> None:
        stacks = dict.fromkeys(self.seats, self.buy_in)
        self.start_over(stacks, f"A new game, with {self.buy_in} chips each")

    def seat_the_next_visitor(self) -> None:
        self.buy_in_again()
        self.visitor, self.policy = self.visitor + 1, self._first_policy

    def result_stands(self) -> bool:
        return bool(self.latest and self.latest.concluded)

    def view(self) -> TableState:
        latest = self.on_the_table
        level_of = {policy: level for level, policy in self.levels.items()}
        dealt = {seat: latest.seat_state(seat) for seat in latest.seats} if latest else {}
        stacks = self.new_stacks or self.stacks
        baxter, *people = (dealt.get(seat) or SeatState(stacks[seat]) for seat in self.seats)
        chairs = (
            Chair(seat.name, seat.title, seat not in self.empty, seat in dealt, person)
            for seat, person in zip(self.seats[1:], people)
            if seat.is_one_of_several
        )
        state = TableState(
            hand=self.latest.number if self.latest else 0,
            game=self.stakes.game.value,
            small_blind=self.stakes.small_blind,
            big_blind=self.stakes.big_blind,
            policy="" if self.blind else self.policy,
            level=level_of.get(self.policy, ""),
            levels=tuple(self.levels),
            turn=self.turn.name if self.turn else "",
            baxter=baxter,
            person=people[0],
            over=self.over,
            chairs=tuple(chairs),
        )
        if latest is None:
            return state
        return replace(
            state,
            street=latest.hand.street.name.lower(),
            pot=0 if latest.concluded else latest.hand.pot,
            board=tuple(map(repr, latest.hand.board)),
            record=record_of(latest.hand, latest.shown),
            result=wording.result(latest.hand, latest.seats) if latest.concluded else "",
            explanations=tuple(latest.explanations) if latest.concluded and not self.blind else (),
        )

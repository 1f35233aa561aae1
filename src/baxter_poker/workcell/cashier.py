"""Which chips Baxter has in front of it, and which it moves to make a bet."""

from __future__ import annotations

from collections import Counter
from typing import Mapping

from baxter_poker.dialogue.gestures import ROOM, Recogniser
from baxter_poker.display.wording import holdings, pledged
from baxter_poker.holdem.betting import Options
from baxter_poker.interfaces.goals import Piece
from baxter_poker.interfaces.seats import LONE_PERSON, ROBOT, Seat
from baxter_poker.interfaces.table_state import ChoreKind
from baxter_poker.table.chips import Counts, describe, fewest, stock, worth
from baxter_poker.table.spots import Area
from baxter_poker.workcell.betting_spot import BettingSpot
from baxter_poker.workcell.cell import Workcell
from baxter_poker.workcell.chip_moves import Piles
from baxter_poker.workcell.lesson import Lesson
from baxter_poker.workcell.table_drift import check_for_drift


class Cashier:
    """The person keeps their own chips and the pot in order, so only Baxter's are counted."""

    gives_change = False

    def __init__(self, cell: Workcell) -> None:
        self._cell, self._arms, self._chips = cell, cell.arms, cell.table.chips
        self._stacks = stock(self._chips, cell.table.stakes.buy_in)
        self._bet: list[int] = []
        """The colours on Baxter's betting spot, bottom first."""
        self._pledges: Counter[Seat] = Counter()
        """Bets that stand on a player's word, with their chips still in the stacks."""
        self.spot = BettingSpot(cell, self.gives_change)
        self._lesson = cell.poller and Lesson(cell, cell.poller)

    def check_the_table(self) -> None:
        if self._lesson:
            self._lesson.take()
            self._lesson = None
        if self._cell.table.arms.moves_chips:
            piles = zip(self._chips.stacks, self._stacks)
            check_for_drift(self._cell, {Area.STACK.at(s.colour): n - 1 for s, n in piles if n})

    def make_way(self, seat: Seat, options: Options, bet: int) -> Recogniser:
        if self.spot.needs_clearing:
            self._clear_the_spot()
        self._arms.make_way()
        return self.spot.wager.for_action(options, bet, seat)

    def bet(self, seat: Seat, amount: int, seen: bool) -> None:
        if not seen and self._is_slow(seat, amount) and not self._cell.journal.is_unhurried:
            self._pledges[seat] += amount
            self._cell.journal.write("pledge", who=seat.name, amount=amount)
            self._cell.announcer.note(pledged(seat, amount))
        elif seat.is_robot:
            self._baxter_bets(amount)
        else:
            self._person_bets(seat, amount, seen)

    def _is_slow(self, seat: Seat, amount: int) -> bool:
        """Whether an arm would have more than a spotful of chips to move for such a bet."""
        at_hand = fewest(self._chips, amount, self._stacks) if seat.is_robot else None
        by_arm = self._cell.table.arms.moves_chips if seat.is_robot else self.gives_change
        return by_arm and sum(at_hand or fewest(self._chips, amount) or ()) > ROOM

    def _person_bets(self, seat: Seat, amount: int, seen: bool) -> None:
        if seat != self.spot.bettor and self.spot.needs_clearing:  # between the blinds
            self._clear_the_spot()
        self.spot.bettor = seat
        if seen:
            self.spot.count(amount)
        else:
            while amount := amount - self.spot.request(amount):
                self._clear_the_spot()

    def _baxter_bets(self, amount: int) -> None:
        counts = fewest(self._chips, amount, self._stacks) or self._make_change(amount)
        left = tuple(held - paid for held, paid in zip(self._stacks, counts))
        chips = Piles(Area.STACK, self._stacks).above(self._chips, left)
        self._stacks = left
        if not self._cell.table.arms.moves_chips:
            text = f"Please move {describe(self._chips, counts)} to my betting spot"
            self._cell.request(ChoreKind.BET_MINE, text, amount, counts)
            self._bet += [chip.colour for chip in chips]
            return
        for chip in sorted(chips, key=lambda chip: -chip.colour):
            if len(self._bet) == self._chips.tallest_stack:
                self._gather_all()
            self._arms.move(chip.piece, Piece(Area.BAXTER_BET, len(self._bet)), chip=True)
            self._bet.append(chip.colour)

    def gather(self) -> None:
        self._gather_all()

    def after_the_betting(self) -> None:
        self.gather()

    def pay(self, stacks: Mapping[Seat, int], winnings: Mapping[Seat, int]) -> None:
        self._pledges.clear()
        if stacks[ROBOT] != worth(self._chips, self._stacks):
            self._restack(ChoreKind.PAY, stock(self._chips, stacks[ROBOT]))
        elif LONE_PERSON in stacks:
            self._restack(ChoreKind.PAY, self._stacks)
        for seat, amount in winnings.items():
            if seat.is_one_of_several:
                text = f"Please take {amount} from the pot"
                self._cell.request(ChoreKind.TAKE_SHARE, text, amount, who=seat)

    def restore(self, stacks: Mapping[Seat, int], also: str = "") -> None:
        counts = stock(self._chips, stacks[ROBOT])
        people = {seat: stack for seat, stack in stacks.items() if seat.is_one_of_several}
        rest = f"Then {holdings(people)}" if people else "The rest is yours"
        text = f"Please set my stacks to {describe(self._chips, counts)}{also}. {rest}"
        self._cell.request(ChoreKind.RESTORE, text, chips=counts)
        self._stacks = counts
        self._pledges.clear()
        self._clear_the_bets()

    def _gather_all(self) -> None:
        if self._bet or self.spot.worth:
            self._cell.request(ChoreKind.GATHER, "Please push the bets into the pot")
        self._clear_the_bets()

    def _clear_the_spot(self) -> None:
        self._gather_all()

    def _clear_the_bets(self) -> None:
        self._bet = []
        self.spot.clear()

    def _make_change(self, amount: int) -> Counts:
        """Have the stacks changed so that they can pay `amount`, and give the chips that do."""
        total = worth(self._chips, self._stacks)
        stacks = stock(self._chips, total)
        counts = fewest(self._chips, amount, stacks)
        if counts is None:
            counts, rest = (fewest(self._chips, part) or () for part in (amount, total - amount))
            stacks = tuple(map(sum, zip(counts, rest)))
        self._restack(ChoreKind.CHANGE, stacks)
        return counts

    def _restack(self, kind: ChoreKind, stacks: Counts) -> None:
        changes = [wanted - held for wanted, held in zip(stacks, self._stacks)]
        give, take = (describe(self._chips, [sign * n for n in changes]) for sign in (1, -1))
        text = f"Please put {give} on my stacks" if give else "Please take the pot"
        self._cell.request(kind, text + (f", and take {take}" if take else ""), chips=changes)
        self._stacks = stacks

"""Baxter in charge of all the chips: it gathers, pays, makes change and checks its stacks."""

from __future__ import annotations

from collections import Counter
from statistics import median
from typing import Mapping

from baxter_poker.interfaces.goals import Goal, Piece, Skill
from baxter_poker.interfaces.seats import LONE_PERSON, ROBOT, Seat
from baxter_poker.interfaces.table_state import ChoreKind
from baxter_poker.table.chips import Counts, bank_float, describe, fewest, ways, worth
from baxter_poker.table.spots import Area
from baxter_poker.workcell.cashier import Cashier
from baxter_poker.workcell.cell import Workcell
from baxter_poker.workcell.chip_moves import Chip, Piles, Plan, plan_shares

_MISCOUNT = 0.65  # of a chip's thickness


class Banker(Cashier):
    gives_change = True

    def __init__(self, cell: Workcell) -> None:
        super().__init__(cell)
        self._nothing = (0,) * len(self._chips.stacks)
        self._pot, self._bank = self._nothing, bank_float(self._chips)
        self._last_felt = self._nothing
        self._height_error: float | None = None

    def check_the_table(self) -> None:
        super().check_the_table()
        self._feel_the_stacks()

    def gather(self) -> None:
        """Bets that are in nobody's way go straight to the winner, and so are moved only once."""
        if self._cell.journal.is_unhurried:
            self._gather_all()

    def after_the_betting(self) -> None:
        if self.spot.change_due:
            self._clear_the_spot()

    def pay(self, stacks: Mapping[Seat, int], winnings: Mapping[Seat, int]) -> None:
        winnings = self._redeem_pledges(winnings)
        if len(winnings) > 1:
            self._gather_all()
        self._cell.announcer.say("Paying the pot")
        if not self._pay_in_turn(stacks[ROBOT], winnings):
            self.restore(stacks)
        self._feel_the_stacks()

    def restore(self, stacks: Mapping[Seat, int], also: str = "") -> None:
        self._pot, self._bank = self._nothing, bank_float(self._chips)
        super().restore(stacks, f", and the bank to {describe(self._chips, self._bank)}")

    def _gather_all(self) -> None:
        if self._bet or self.spot.lying:
            self._cell.announcer.say("Gathering the bets")
            bets = self.spot.worth + sum(self._chips.values[colour] for colour in self._bet)
            total = worth(self._chips, self._pot) + bets
            shared = self._share(Piles(Area.POT, self._pot), total, [], self.spot.bettor, "change")
            self._pot = shared or self._have_the_pot_made(total)

    def _clear_the_spot(self) -> None:
        """Baxter's own bet stays, unless the pot cannot be made without it."""
        if self._cell.journal.is_unhurried:
            return self._gather_all()
        self._cell.announcer.say("Gathering the bets")
        total = worth(self._chips, self._pot) + self.spot.worth
        if (plan := self._plan(Piles(Area.POT, self._pot), total, [], self._loose())) is None:
            return self._gather_all()
        self._pot = self._carry_out(plan, self.spot.bettor, "change")
        return self.spot.clear()

    def _redeem_pledges(self, winnings: Mapping[Seat, int]) -> dict[Seat, int]:
        """Each pays only what their winnings leave of their pledge. Gives what is left to win."""
        pledges, self._pledges = self._pledges, Counter()
        own, won = pledges.pop(ROBOT, 0), Counter(winnings)
        for seat, due in (pledges - won).items():
            if self.spot.needs_clearing:
                self._clear_the_spot()
            self._person_bets(seat, due, seen=False)
            self.after_the_betting()
        if own and len(won - pledges) > 1:  # a lone winner is paid straight from the stacks
            self._baxter_bets(own)
        return won - pledges

    def _pay_in_turn(self, baxter_stack: int, winnings: Mapping[Seat, int]) -> bool:
        """The last person gets what Baxter leaves. False if the chips cannot make the shares."""
        *others, last = winnings or [LONE_PERSON]
        for seat in others:
            left = worth(self._chips, self._pot) - winnings[seat]
            if not (kept := self._share(Piles(Area.POT, self._pot), left, [], seat, "winnings")):
                return False
            self._pot = kept
        pot = Piles(Area.POT, self._pot).above(self._chips, self._nothing)
        stacks = self._share(Piles(Area.STACK, self._stacks), baxter_stack, pot, last, "winnings")
        if stacks:
            self._stacks, self._pot = stacks, self._nothing
        return bool(stacks)

    def _make_change(self, amount: int) -> Counts:
        self._cell.announcer.say("Making change")
        stacks, total = Piles(Area.STACK, self._stacks), worth(self._chips, self._stacks)
        if (plan := self._plan(stacks, total, [], [], amount)) is None:
            return super()._make_change(amount)
        self._stacks = self._carry_out(plan)
        return fewest(self._chips, amount, self._stacks) or ()

    def _have_the_pot_made(self, total: int) -> Counts:
        counts = min(ways(self._chips, total), key=sum)
        text = f"Please change the bets and the pot to {describe(self._chips, counts)}, in the pot"
        rest = ". The rest is yours" * (self.spot.change_due > 0)
        self._cell.request(ChoreKind.MAKE_POT, text + rest, chips=counts, who=self.spot.bettor)
        self._clear_the_bets()
        return counts

    def _share(
        self, piles: Piles, amount: int, more: list[Chip], taker: Seat, rest: str
    ) -> Counts | None:
        """Make `piles` worth `amount` out of the bets and `more`. The `rest` is the taker's."""
        bet = [Chip(colour, Piece(Area.BAXTER_BET, n)) for n, colour in enumerate(self._bet)]
        if (plan := self._plan(piles, amount, bet[::-1] + more, self._loose())) is None:
            return None
        counts = self._carry_out(plan, taker, rest)
        self._clear_the_bets()
        return counts

    def _loose(self) -> list[Chip]:
        colours = [str(stack.colour) for stack in self._chips.stacks]
        return [Chip(colours.index(c.colour), self.spot.piece(c)) for c in self.spot.lying]

    def _plan(
        self, piles: Piles, amount: int, piled: list[Chip], loose: list[Chip], to_pay: int = 0
    ) -> Plan | None:
        """None if even a fresh bank will not do, and the person has to make the change."""
        while True:
            bank = Piles(Area.BANK, self._bank)
            if plan := plan_shares(self._chips, piles, bank, amount, piled, loose, to_pay):
                return plan
            if self._bank == bank_float(self._chips):
                return None
            self._bank = bank_float(self._chips)
            text = f"Please change the bank to {describe(self._chips, self._bank)}"
            self._cell.request(ChoreKind.RESTOCK, text, chips=self._bank)

    def _carry_out(self, plan: Plan, taker: Seat = LONE_PERSON, rest: str = "") -> Counts:
        """The person's chips are piled on one of their own, or else on the bare spot."""
        top = plan.staying[0] if plan.staying else Piece(Area.PERSON_BET, -1)
        for source, target in plan.moves:
            if target is None and top.level + 1 == self._chips.tallest_stack:
                self._cell.request(
                    ChoreKind.TAKE_CHIPS, "Please take these; there are more", who=taker
                )
                top = Piece(Area.PERSON_BET, -1)
            if target is None:
                top = target = top._replace(level=top.level + 1)
            self._arms.move(source, target, chip=True)
        if top.level >= 0:
            self._cell.request(ChoreKind.TAKE_CHIPS, f"Please take your {rest}", who=taker)
        self._bank = plan.bank
        return plan.piles

    def _feel_the_stacks(self) -> None:
        """Those that have changed. The first time, what most agree on is the arm's own error."""
        counts = zip(self._chips.stacks, self._stacks, self._last_felt)
        changed = {str(stack.colour): n for stack, n, felt in counts if n not in (0, felt)}
        while complaint := self._miscount(changed):
            if not self._cell.try_again(complaint):
                break
            self._height_error = self._height_error if any(self._last_felt) else None
        self._last_felt = self._stacks

    def _miscount(self, counts: dict[str, int]) -> str | None:
        tops = {colour: Piece(Area.STACK.at(colour), count - 1) for colour, count in counts.items()}
        rises = {colour: self._feel(top) for colour, top in tops.items()}
        if self._height_error is None and rises:
            self._height_error = median(rises.values())
        for colour, rise in rises.items():
            # A cup that fails to seal feels nothing, so it is tried again before anyone is asked.
            if self._excess(rise) and (excess := self._excess(self._feel(tops[colour]))):
                how = "tall" if excess > 0 else "short"
                return f"My {colour} stack feels too {how}. Would you make it {counts[colour]}?"
        return None

    def _feel(self, top: Piece) -> float:
        """How much taller than expected a pile is."""
        return self._arms.do(Goal(Skill.FEEL, top.spot, top.level)).rise

    def _excess(self, rise: float) -> float:
        """In chips, and zero if it is too little to be a miscount."""
        chips_over = (rise - (self._height_error or 0)) / self._chips.thickness
        return chips_over if abs(chips_over) > _MISCOUNT else 0

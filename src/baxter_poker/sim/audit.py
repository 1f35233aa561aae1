"""The simulator's ground truth, written down so that a game can be scored against it."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Callable

import numpy as np

from baxter_poker.game.journal import Journal
from baxter_poker.game.state import BAXTER, PERSON
from baxter_poker.holdem.cards import DECK
from baxter_poker.robot.clearance import zone_clearance
from baxter_poker.robot.geometry import Array
from baxter_poker.robot.goals import HELD
from baxter_poker.sim.baxter import SimulatedBaxter
from baxter_poker.sim.chip_dealer import ChipDealer
from baxter_poker.sim.tabletop import Tabletop
from baxter_poker.table.chips import worth as worth_of
from baxter_poker.table.layout import SIDES, Table

TRUTH_FILE = "truth.jsonl"
_BATCH = 200


class Audit:
    def __init__(
        self,
        baxter: SimulatedBaxter,
        tabletop: Tabletop,
        chips: ChipDealer,
        table: Table,
        folder: Path,
        now: Callable[[], float],
    ) -> None:
        self._baxter = baxter
        self._tabletop = tabletop
        self._chips = chips
        self._table = table
        self._journal = Journal(folder / TRUTH_FILE, now)
        self._postures: list[list[Array]] = []
        self._clearance = math.inf
        self._first_stacks = self._stacks()
        self._at_the_result: dict[str, object] = {}
        self._held: list[str] = []
        self.persons_seconds = 0.0
        """Spent thinking and moving things, since the deal began."""
        self.on_record: Callable[[str], None] | None = None

    def watch_arms(self) -> None:
        self._postures.append([self._baxter.true_joints(side) for side in SIDES])
        if len(self._postures) == _BATCH:
            self._measure_clearance()

    def watch_the_dealing(self, hand: int) -> None:
        """Note the cards whenever a cup takes one or lets one go."""
        grippers = (self._baxter.grippers[side] for side in SIDES)
        held = [
            repr(DECK[g.lowest]) for g in grippers if g.lowest is not None and g.lowest < len(DECK)
        ]
        if held != self._held:
            self._held = held
            self.record("cards", hand=hand, row=HELD, cards=held)
            self.note_cards(hand)

    def note_cards(self, hand: int) -> None:
        """The cards that lie on each row of spots."""
        rows = {"baxter_cards": False, "board": True, "person_showdown": True}
        for row, face_up in rows.items():
            cards = self._tabletop.cards_on(self._table.row(row), face_up)
            self.record("cards", hand=hand, row=row, cards=[repr(card) for card in cards])

    def note_stacks(self) -> None:
        """Call before the blinds."""
        self._first_stacks, self.persons_seconds = self._stacks(), 0.0

    def note_result(self) -> None:
        """Call after the last bet, and before the pot is touched."""
        shown = self._tabletop.cards_on(self._table.row("baxter_showdown"), face_up=True)
        self._at_the_result = {
            "bets": {who: self._first_stacks[who] - left for who, left in self._stacks().items()},
            "baxter_showed": [repr(card) for card in shown],
        }

    def note_payout(self, hand: int) -> None:
        bank = worth_of(self._table.chips, self._chips.bank_float)
        self.record(
            "paid",
            hand=hand,
            stacks=self._stacks(),
            in_play=self._tabletop.worth(self._tabletop.chips_in_play()) - bank,
            persons_seconds=round(self.persons_seconds, 2),
            **self._at_the_result,
        )
        self.note_clearance()

    def note_clearance(self) -> None:
        self.watch_arms()
        self._measure_clearance()
        self.record("clearance", metres=self._clearance)

    def _stacks(self) -> dict[str, int]:
        worth = self._tabletop.worth
        return {BAXTER: worth(self._chips.baxters()), PERSON: worth(self._chips.own())}

    def _measure_clearance(self) -> None:
        for side, angles in zip(SIDES, zip(*self._postures)):
            frames = self._baxter.arms[side].frames(np.array(angles))
            self._clearance = min(self._clearance, zone_clearance(frames, self._table))
        self._postures = []

    def record(self, event: str, **fields: object) -> None:
        line = self._journal.write(event, **fields)
        if self.on_record:
            self.on_record(line.decode())

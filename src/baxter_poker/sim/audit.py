"""The simulator's ground truth, written down so that a game can be scored against it."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Callable

import numpy as np

from baxter_poker.game.journal import Journal
from baxter_poker.game.state import BAXTER, PERSON
from baxter_poker.robot.clearance import zone_clearance
from baxter_poker.robot.geometry import Array
from baxter_poker.sim.baxter import SimulatedBaxter
from baxter_poker.sim.chip_dealer import ChipDealer
from baxter_poker.sim.tabletop import Tabletop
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
        self._bets = dict.fromkeys((BAXTER, PERSON), 0)
        self.on_record: Callable[[str], None] | None = None

    def watch_arms(self) -> None:
        self._postures.append([self._baxter.true_joints(side) for side in SIDES])
        if len(self._postures) == _BATCH:
            self._measure_clearance()

    def note_cards(self, hand: int) -> None:
        """The cards that lie on each row of spots."""
        rows = {"baxter_cards": False, "board": True, "person_showdown": True}
        for row, face_up in rows.items():
            cards = self._tabletop.cards_on(self._table.row(row), face_up)
            self.record("cards", hand=hand, row=row, cards=[repr(card) for card in cards])

    def note_bets(self) -> None:
        """Call before each gathering of the bets."""
        spots = {BAXTER: self._table.spots.baxter_bet, PERSON: self._table.spots.person_bet}
        for who, spot in spots.items():
            self._bets[who] += self._tabletop.worth(self._tabletop.chips_near(spot))

    def forget_bets(self) -> None:
        self._bets = dict.fromkeys(self._bets, 0)

    def note_payout(self, hand: int) -> None:
        worth, shown = self._tabletop.worth, self._table.row("baxter_showdown")
        self.record(
            "paid",
            hand=hand,
            bets=self._bets,
            stacks={BAXTER: worth(self._chips.baxters()), PERSON: worth(self._chips.own())},
            in_play=worth(self._tabletop.chips_in_play()),
            baxter_showed=[repr(card) for card in self._tabletop.cards_on(shown, face_up=True)],
        )
        self.note_clearance()

    def note_clearance(self) -> None:
        self.watch_arms()
        self._measure_clearance()
        self.record("clearance", metres=self._clearance)

    def _measure_clearance(self) -> None:
        for side, angles in zip(SIDES, zip(*self._postures)):
            frames = self._baxter.arms[side].frames(np.array(angles))
            self._clearance = min(self._clearance, zone_clearance(frames, self._table))
        self._postures = []

    def record(self, event: str, **fields: object) -> None:
        line = self._journal.write(event, **fields)
        if self.on_record:
            self.on_record(line.decode())

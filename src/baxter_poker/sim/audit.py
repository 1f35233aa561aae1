"""The simulator's ground truth, written down so that a game can be scored against it."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Callable

import numpy as np

from baxter_poker.geometry.poses import Array
from baxter_poker.holdem.cards import DECK
from baxter_poker.interfaces.hand_record import replay
from baxter_poker.interfaces.table_state import BAXTER, TableState
from baxter_poker.records.journal import Journal
from baxter_poker.sim.people.chip_dealer import ChipDealer
from baxter_poker.sim.robot.baxter import SimulatedBaxter
from baxter_poker.sim.robot.hull import TIP_FRAME
from baxter_poker.sim.robot.servos import TICK
from baxter_poker.sim.settings import TRUTH_FILE
from baxter_poker.sim.tabletop import Tabletop
from baxter_poker.sim.world.protocol import ARM_JOINTS
from baxter_poker.table.chips import worth as worth_of
from baxter_poker.table.layout import SIDES, Table
from baxter_poker.table.spots import Area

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
        opponent: str,
    ) -> None:
        self._baxter = baxter
        self._tabletop = tabletop
        self._chips = chips
        self._table = table
        self._journal = Journal(folder / TRUTH_FILE, now, opponent=opponent)
        self._postures: list[Array] = [baxter.true_angles]
        self._clearance, self._top_tip_speed = math.inf, 0.0
        baxter.contacts.on_collision = lambda arms, hit: self.record(
            "collision", arms=arms, hit=hit
        )
        self._first_stacks = self._stacks()
        self._at_the_result: dict[str, object] = {}
        self._on_screen: dict[str, int] = {}
        self._held: list[str] = []
        self._over_the_line = self._waiting = False
        self.persons_seconds = 0.0
        """Spent thinking and moving things, since the deal began."""
        self.on_record: Callable[[str], None] | None = None

    def watch_arms(self) -> None:
        """Call after every step."""
        self._postures.append(self._baxter.true_angles)
        if len(self._postures) == _BATCH:
            self._measure_the_arms()

    def watch_the_line(self, hand_is_over: bool, arms_wait_for_one: bool) -> None:
        if hand_is_over != self._over_the_line:
            self.record("line", over=hand_is_over)
        if arms_wait_for_one and not self._waiting:
            self.record("waits_for_a_hand")
        self._over_the_line, self._waiting = hand_is_over, arms_wait_for_one

    def watch_the_dealing(self, hand: int) -> None:
        """Note the cards whenever a cup takes one or lets one go."""
        grippers = (self._baxter.grippers[side] for side in SIDES)
        held = [
            repr(DECK[g.lowest]) for g in grippers if g.lowest is not None and g.lowest < len(DECK)
        ]
        if held != self._held:
            self._held = held
            self.record("cards", hand=hand, row=Area.HELD, cards=held)
            self.note_cards(hand)

    def note_cards(self, hand: int) -> None:
        """The cards that lie on each row of spots."""
        rows = {Area.BAXTER_CARDS: False, Area.BOARD: True}
        rows.update(dict.fromkeys(self._table.peoples_rows, True))
        for row, face_up in rows.items():
            cards = self._tabletop.cards_on(self._table.row(row), face_up)
            self.record("cards", hand=hand, row=row, cards=[repr(card) for card in cards])

    def note_stacks(self) -> None:
        """Call before the blinds."""
        self._first_stacks, self.persons_seconds = self._stacks(), 0.0

    def note_result(self, screen: TableState) -> None:
        """Call after the last bet, and before the pot is touched."""
        shown = self._tabletop.cards_on(self._table.row(Area.BAXTER_SHOWDOWN), face_up=True)
        left = self._stacks()
        bets = {who: self._first_stacks[who] - left[who] for who in screen.order()}
        if self._chips.virtual:  # what the person was shown is all the truth that there is
            self._on_screen = {who: seat.stack for who, seat in screen.seats().items()}
            hand = replay(screen.record)
            spent = [first - left for first, left in zip(hand.starting_stacks, hand.stacks)]
            bets = dict(zip(screen.order(), spent))
        self._at_the_result = {"bets": bets, "baxter_showed": [repr(card) for card in shown]}

    def note_payout(self, hand: int) -> None:
        bank = worth_of(self._table.chips, self._chips.bank_float)
        on_the_table = self._tabletop.worth(self._tabletop.chips_in_play()) - bank
        self.record(
            "paid",
            hand=hand,
            stacks=self._on_screen or self._stacks(),
            in_play=on_the_table + sum(self._on_screen.values()),
            persons_seconds=round(self.persons_seconds, 2),
            **self._at_the_result,
        )
        self.note_the_arms()

    def note_the_arms(self) -> None:
        """Their record since the start."""
        self._measure_the_arms()
        self.record(
            "clearance",
            metres=self._clearance,
            top_tip_speed=self._top_tip_speed,
            collisions=self._baxter.contacts.count,
            seconds_pushed_apart=round(self._baxter.avoidance.seconds_pushing, 2),
            seconds_suppressed=round(self._baxter.avoidance.seconds_suppressed, 2),
        )

    def _stacks(self) -> dict[str, int]:
        piles = {BAXTER: self._chips.baxters(), **self._chips.peoples()}
        return {who: self._tabletop.worth(chips) for who, chips in piles.items()}

    def _measure_the_arms(self) -> None:
        postures, self._postures = np.array(self._postures), self._postures[-1:]
        card = math.hypot(self._table.cards.width, self._table.cards.length) / 2
        for side in SIDES:
            angles, hull = postures[:, ARM_JOINTS[side]], self._baxter.contacts.hulls[side]
            moved = np.append(True, np.diff(angles, axis=0).any(axis=1))
            frames = self._baxter.arms[side].frames(angles[moved])
            tips = frames[:, TIP_FRAME, :3, 3]
            for centres, radii in ((hull.centres(frames), hull.radii), (tips, card)):
                room = self._table.line_x(centres[..., 1]) - centres[..., 0] - radii
                self._clearance = min(self._clearance, float(room.min()))
            stride = np.linalg.norm(np.diff(tips, axis=0), axis=1).max(initial=0)
            self._top_tip_speed = max(self._top_tip_speed, float(stride) / TICK)

    def record(self, event: str, **fields: object) -> None:
        line = self._journal.write(event, **fields)
        if self.on_record:
            self.on_record(line.decode())

"""Grippers that hold only what they really touch."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Callable, Mapping

import numpy as np

from baxter_poker.geometry.poses import Array, inverse, shifted
from baxter_poker.sim.robot.traits import CupTraits
from baxter_poker.sim.tabletop import Tabletop, Touch
from baxter_poker.sim.world.protocol import World
from baxter_poker.table.layout import SIDES, Arms, Side, other

USUAL_ATTEMPT_SECONDS = 5.0
_RISE_SECONDS = {"suction": 0.12, "electric": 0.5, "none": 1.0}
_FALL_SECONDS = {"suction": 0.1, "electric": 0.5, "none": 1.0}
_FIRM = 0.6
_FINGER_ROOM = 0.009  # on each side of a chip, with the fingers open
_LIFTED = 0.02
_BLOW_OFFS = (0.1, 0.4)  # seconds: the longest that moves no card, and one that does its worst


@dataclass
class Gripper:
    """A cup, or two fingers with a pad between them that rests on the top chip of a stack."""

    kind: str
    calibrated: bool
    trying_for: float = 0.0
    """Seconds left in which to find something to hold."""
    firmness: float = 0.0
    """From 0 to 1: the vacuum, or the fingers' force."""
    piece: int | None = None
    carries: bool = False
    """False while the piece still lies on something, with the gripper pressed against it."""
    spoiled: bool = False
    passenger: int | None = None
    """A second card, which has stuck to the first."""
    vacuum: float = 0.0
    """What a cup's sensor reads, in percent, like the `threshold`."""
    threshold: float = 18.0
    blow_off: float = 0.4
    confirmed: bool = False
    """Whether the sensor has ever said that it holds this piece."""

    @property
    def lowest(self) -> int | None:
        """The piece whose face is turned away from the gripper."""
        return self.piece if self.passenger is None else self.passenger

    @property
    def load(self) -> list[int]:
        """The pieces that go where it goes."""
        return [n for n in (self.passenger, self.piece) if n is not None and self.carries]

    @property
    def active(self) -> bool:
        return self.trying_for > 0

    @property
    def holding(self) -> bool:
        if self.kind == "suction":
            return self.vacuum > 0 and self.vacuum >= self.threshold
        return self.firmness >= _FIRM


class Grippers:
    def __init__(
        self,
        world: World,
        tabletop: Tabletop,
        arms: Arms,
        tip_pose: Callable[[Side], Array],
        cups: Mapping[Side, CupTraits],
        rng: np.random.Generator,
    ) -> None:
        self._cups = cups
        self._rng = rng
        self._world = world
        self._tabletop = tabletop
        self._tip_pose = tip_pose
        kinds = {side: arms.gripper(side).kind for side in SIDES}
        self._grippers = {side: Gripper(kind, kind == "suction") for side, kind in kinds.items()}
        self.spoils_a_grip: Callable[[], bool] = bool
        self.slip_of_a_stuck_card: Callable[[], Array | None] = lambda: None
        """Asked as a card leaves the deck: where the next one hangs under it, if it sticks."""

    def __getitem__(self, side: Side) -> Gripper:
        return self._grippers[side]

    def grip(self, side: Side, seconds: float) -> None:
        """A cup tries for that long. Fingers close once, and only if they have been calibrated."""
        gripper = self[side]
        if gripper.calibrated and not gripper.active:
            gripper.spoiled = self.spoils_a_grip()
        if gripper.calibrated:
            gripper.trying_for = seconds if gripper.kind == "suction" else 1e-3

    def release(self, side: Side) -> None:
        """Stop sucking, and blow."""
        gripper = self[side]
        gust = np.interp(gripper.blow_off, _BLOW_OFFS, (0, self._cups[side].blown))
        is_card = gripper.piece is not None and not self._tabletop.pieces[gripper.piece].value
        self.let_fall(side, float(gust) * is_card)

    def let_fall(self, side: Side, aside: float = 0.0) -> None:
        gripper, rival = self[side], self[other(side)]
        moves = gripper.carries or (aside and rival.lowest != gripper.piece)
        pieces = [n for n in (gripper.passenger, gripper.piece) if n is not None and moves]
        gripper.trying_for, gripper.carries = 0.0, False
        gripper.piece = gripper.passenger = None
        if pieces and rival.piece == pieces[0]:
            self._carry(other(side), *pieces)
            return
        heading = self._rng.uniform(0, math.tau) if aside else 0.0
        gust = (aside * math.cos(heading), aside * math.sin(heading), 0)
        for piece in pieces:
            # Where the arm has pressed the piece into its support, it is the gripper that gave.
            pose = shifted(self._world.piece_poses()[piece], gust)
            sunk = self._tabletop.support_z(piece, pose) - self._tabletop.lowest_z(piece, pose)
            self._world.drop(piece, shifted(pose, (0, 0, max(sunk, 0))))

    def carries_a_card(self, side: Side) -> bool:
        """Whether a card is on that cup, and clear of whatever it lay on."""
        piece = self[side].piece
        if piece is None or not self[side].carries or self._tabletop.pieces[piece].value:
            return False
        pose = self._world.piece_poses()[piece]
        return bool(pose[2, 3] - self._tabletop.support_z(piece, pose) > _LIFTED)

    def step(self, seconds: float) -> None:
        for side, gripper in self._grippers.items():
            if gripper.active and not gripper.carries:
                self._feel(side, seconds)
            empty = gripper.piece is None
            slowness = -_FALL_SECONDS[gripper.kind] if empty else _RISE_SECONDS[gripper.kind]
            gripper.firmness = min(max(gripper.firmness + seconds / slowness, 0.0), 1.0)
            if gripper.kind == "suction":
                self._sense_vacuum(side, seconds)

    def _sense_vacuum(self, side: Side, seconds: float) -> None:
        """A cup whose sensor never reaches its threshold gives up, whatever hangs on it."""
        gripper, cup = self[side], self._cups[side]
        gripper.vacuum = max(gripper.firmness * cup.sealed, gripper.active * cup.unsealed)
        if gripper.vacuum and cup.noise:
            gripper.vacuum = max(gripper.vacuum + self._rng.normal(0, cup.noise), 0.0)
        gripper.confirmed = gripper.piece is not None and (gripper.confirmed or gripper.holding)
        if gripper.active and not gripper.confirmed and not gripper.holding:
            gripper.trying_for -= seconds
            if not gripper.active:
                self.let_fall(side)

    def _feel(self, side: Side, seconds: float) -> None:
        gripper, rival = self[side], self[other(side)]
        touch = self._tabletop.touch(self._tip_pose(side))
        if gripper.piece is None:
            if touch and not gripper.spoiled and self._takes(side, touch):
                gripper.piece = touch.piece
            elif gripper.kind != "suction":
                gripper.trying_for -= seconds
        elif touch is None or touch.piece != gripper.piece or touch.gap >= 0:
            if rival.lowest == gripper.piece and rival.carries:
                gripper.piece = None  # pulled off a piece that the other cup still holds
            else:
                self._lift(side, gripper.piece)

    def _takes(self, side: Side, touch: Touch) -> bool:
        if self[side].kind == "suction":
            return touch.seals
        is_chip = self._tabletop.pieces[touch.piece].value > 0
        return (
            is_chip and float(np.linalg.norm(self._on_tip(side, touch.piece)[:2, 3])) < _FINGER_ROOM
        )

    def _on_tip(self, side: Side, piece: int) -> Array:
        return np.asarray(inverse(self._tip_pose(side)) @ self._world.piece_poses()[piece])

    def _lift(self, side: Side, piece: int) -> None:
        deck = self._tabletop.deck()
        slip = self.slip_of_a_stuck_card() if deck[-1:] == [piece] and len(deck) > 1 else None
        if slip is None:
            self._carry(side, piece)
        else:
            self._world.place(deck[-2], self._world.piece_poses()[deck[-2]] @ slip)
            self._carry(side, piece, deck[-2])

    def _carry(self, side: Side, piece: int, passenger: int | None = None) -> None:
        on_tip = self._on_tip(side, piece)
        on_tip[2, 3] = self._tabletop.pieces[piece].size[2] / 2
        if self[side].kind == "electric":
            on_tip[1, 3] = 0  # closing fingers centre it
        self._world.hold(piece, side, on_tip)
        self[side].carries, self[side].passenger = True, passenger
        if passenger is not None:
            under = self._on_tip(side, passenger)
            under[2, 3] = 3 * on_tip[2, 3]
            self._world.hold(passenger, side, under)

"""Suction cups that hold only what they really touch."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Callable

from baxter_poker.robot.geometry import Array, inverse, shifted
from baxter_poker.sim.tabletop import Tabletop
from baxter_poker.sim.world import World
from baxter_poker.table.layout import SIDES, Side, other

_SEAL_SECONDS = 0.12
_VENT_SECONDS = 0.1


@dataclass
class Cup:
    sucking_for: float = 0.0
    """Seconds left in which to find something to hold."""
    vacuum: float = 0.0
    """From 0 to 1."""
    piece: int | None = None
    carries: bool = False
    """False while the piece still lies on something, with the bellows pressed against it."""

    @property
    def sucking(self) -> bool:
        return self.sucking_for > 0


class Suction:
    def __init__(self, world: World, tabletop: Tabletop, cup_pose: Callable[[Side], Array]) -> None:
        self._world = world
        self._tabletop = tabletop
        self._cup_pose = cup_pose
        self.cups = {side: Cup() for side in SIDES}

    def suck(self, side: Side, seconds: float) -> None:
        self.cups[side].sucking_for = seconds

    def release(self, side: Side) -> None:
        cup, rival = self.cups[side], self.cups[other(side)]
        piece, carried = cup.piece, cup.carries
        cup.sucking_for, cup.piece, cup.carries = 0.0, None, False
        if piece is None or not carried:
            return
        if rival.piece == piece:
            self._carry(other(side), piece)
            return
        # Where the arm has pressed the piece into its support, it is the bellows that gave.
        pose = self._world.piece_poses()[piece]
        sunk = self._tabletop.support_z(piece, pose) - self._tabletop.lowest_z(piece, pose)
        self._world.drop(piece, shifted(pose, (0, 0, max(sunk, 0))))

    def step(self, seconds: float) -> None:
        for side, cup in self.cups.items():
            if cup.sucking and not cup.carries:
                self._feel(side, seconds)
            rate = -1 / _VENT_SECONDS if cup.piece is None else 1 / _SEAL_SECONDS
            cup.vacuum = min(max(cup.vacuum + rate * seconds, 0.0), 1.0)

    def _feel(self, side: Side, seconds: float) -> None:
        cup = self.cups[side]
        touch = self._tabletop.touch(self._cup_pose(side))
        if cup.piece is None:
            if touch and touch.seals:
                cup.piece = touch.piece
            else:
                cup.sucking_for -= seconds
        elif touch is None or touch.piece != cup.piece or touch.gap >= 0:
            if self.cups[other(side)].piece == cup.piece and self.cups[other(side)].carries:
                cup.piece = None  # pulled off a piece that the other cup still holds
            else:
                self._carry(side, cup.piece)

    def _carry(self, side: Side, piece: int) -> None:
        on_cup = inverse(self._cup_pose(side)) @ self._world.piece_poses()[piece]
        on_cup[2, 3] = self._tabletop.pieces[piece].size[2] / 2
        self._world.hold(piece, side, on_cup)
        self.cups[side].carries = True

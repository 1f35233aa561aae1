"""What a physics engine does for the simulated Baxter."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol, Sequence

from baxter_poker.geometry.kinematics import joint_names
from baxter_poker.geometry.poses import Array, Image
from baxter_poker.sim.robot.model import HEAD_JOINT
from baxter_poker.table.layout import Side

JOINT_ORDER = (*joint_names("left"), *joint_names("right"), HEAD_JOINT)
ARM_JOINTS: dict[Side, slice] = {"left": slice(0, 7), "right": slice(7, 14)}
LCD_TEXTURE = (512, 300)
LONGEST_FALL = 2.0


@dataclass
class Fall:
    stand_in: str
    """The free body that falls in a piece's place."""
    seconds: float = 0.0


class World(Protocol):
    """Built from a `Scene` and the joints' first angles. Pieces are numbered as in the scene.

    A piece starts out of sight. It stays where it is put until a cup holds it or drops it.
    """

    def step(self, targets: Array, seconds: float, clear: bool = False) -> None:
        """Let time pass while stiff servos draw the joints to `targets`, in `JOINT_ORDER`.

        If the arms' way is known to be `clear`, an engine may save itself the servos.
        """

    def joint_angles(self) -> Array: ...

    def link_poses(self, links: Sequence[str]) -> Array:
        """(links, 4, 4), of the robot's."""

    def hand_pose(self) -> Array:
        """Of the person's hand."""

    def piece_poses(self) -> Array:
        """(pieces, 4, 4). Not to be changed by the caller."""

    def place(self, piece: int, pose: Array) -> None:
        """Put a piece down as a person would, even if it was held or falling."""

    def hold(self, piece: int, side: Side, on_cup: Array) -> None:
        """Fix a piece to an arm, at a pose in the frame of its cup."""

    def drop(self, piece: int, pose: Array) -> None:
        """Let a piece fall from `pose` until it comes to rest."""

    def move_hand(self, pose: Array) -> None:
        """Show the person's hand there."""

    def show(self, image: Image) -> None:
        """Put a 1024x600 BGR picture on the LCD."""

    def render(self, camera: str) -> Image:
        """What one of the scene's cameras sees now, in BGR."""

    def close(self) -> None: ...

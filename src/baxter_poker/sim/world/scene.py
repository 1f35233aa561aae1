"""Everything that a `World` is built from, so that no two simulators can differ in it."""

from __future__ import annotations

import math
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from baxter_poker.geometry.poses import Array, Image, pointing, pose, rotation_matrix
from baxter_poker.holdem.cards import DECK
from baxter_poker.sim.robot.model import FLOOR_Z, baxter_links
from baxter_poker.sim.robot.traits import IDEAL, CameraTraits, Traits
from baxter_poker.sim.world import artwork
from baxter_poker.sim.world.designs import chip_colours
from baxter_poker.sim.world.room import PLAIN, Room, Top
from baxter_poker.sim.world.shapes import QUARTER, Colour, Link, Mesh, Shape, slab
from baxter_poker.sim.world.wood import wood_picture
from baxter_poker.table.layout import SIDES, Point3, Side, Table

PERSON_CAMERA = "person"
GLANCE = 4
"""The hand watch shrinks its frames this many times, so they can be rendered that small."""
OUT_OF_SIGHT_Z = -10.0
"""Pieces that are out of play, and the person's hand when it is withdrawn, wait down here."""

VENEER = "veneer"

_FRAME = (0.3, 0.19, 0.12)
_VENEER_THICKNESS = 0.001


class Attire(NamedTuple):
    """What the person's hand and forearm look like. Without a sleeve or a glove, skin shows."""

    skin: Colour = (0.72, 0.52, 0.4)
    sleeve: Colour | None = (0.2, 0.26, 0.38)
    glove: Colour | None = None


class Piece(NamedTuple):
    """A card or a chip. Its face is on its +z side, and a card is long in x."""

    look: str
    """A card's name, or a chip's colour."""
    value: int
    """0 for a card."""
    size: Point3

    @property
    def picture(self) -> str:
        """Its name in `Scene.pictures`, which is fit for a file whatever a colour is called."""
        return f"chip_{self.look.encode().hex()}" if self.value else self.look


class Camera(NamedTuple):
    """An ideal pinhole that looks along its z, with x to the right and y down."""

    link: str
    pose: Array
    width: int
    height: int
    focal_length: float


class Veneer(NamedTuple):
    """A table top that has a picture, where a cloth has only a colour."""

    mesh: Mesh
    pose: Array
    picture: Image


@dataclass(frozen=True)
class Scene:
    links: list[Link]
    furniture: list[Shape]
    pieces: list[Piece]
    """The 52 cards in the order of `DECK`, then the chips."""
    card_mesh: Mesh
    chip_mesh: Mesh
    hand: list[Shape]
    """The person's hand and forearm, fingertips at the origin and elbow towards +x."""
    cameras: dict[str, Camera]
    table_z: float
    room: Room
    veneer: Veneer | None

    def pictures(self) -> dict[str, Image]:
        """In RGB: one for each `Piece.picture`, and the veneer's."""
        room, chips = self.room, {piece.look: piece for piece in self.pieces if piece.value}
        pictures = {repr(card): artwork.card_picture(card, room.backs) for card in DECK}
        for name, clay in chip_colours(list(chips), room.chips).items():
            pictures[chips[name].picture] = artwork.chip_picture(
                clay, room.chips, chips[name].value
            )
        return {**pictures, VENEER: self.veneer.picture} if self.veneer else pictures


def hand_camera(side: Side, shrink: int = 1) -> str:
    """The name of a hand's camera, or of its twin with fewer pixels."""
    return side if shrink == 1 else f"{side}_small"


def out_of_sight(piece: int) -> Array:
    """A place of its own for each piece, so that none collides with another."""
    return pose((0.2 * piece, 0, OUT_OF_SIGHT_Z))


def build_scene(
    table: Table, meshes: Path | None = None, traits: Traits = IDEAL, room: Room = PLAIN
) -> Scene:
    cards, chips = table.cards, table.chips
    card_size = (cards.length, cards.width, cards.thickness)
    chip_size = (chips.diameter, chips.diameter, chips.thickness)
    pieces = [Piece(repr(card), 0, card_size) for card in DECK]
    for stack in chips.stacks:
        # Enough to fill every player's stack, both bets and the pot at once, and the bank.
        players = table.most_players
        count = min(
            players * table.stakes.buy_in // stack.value, (players + 3) * chips.tallest_stack
        )
        count += chips.tallest_stack
        pieces += [Piece(stack.colour, stack.value, chip_size)] * count
    eye = np.array([table.surface.x[1] + 0.85, 0, table.surface.z + 0.85])
    cameras = {
        hand_camera(side, n): _hand_camera(side, traits.arms[side].camera, n)
        for side in SIDES
        for n in (1, GLANCE)
    }
    gaze = pointing(eye, np.array([0.55, 0, table.surface.z + 0.36]) - eye)
    cameras[PERSON_CAMERA] = Camera("base", gaze, 1280, 720, 800.0)
    return Scene(
        baxter_links(table.arms, meshes, traits),
        _walls() + _table(table, room.top) + _markings(table, room.top),
        pieces,
        slab(*card_size, corner=0.0035),
        slab(*chip_size, corner=chips.diameter / 2),
        hand_shapes(Attire()),
        cameras,
        table.surface.z,
        room,
        _veneer(table, room.top) if room.top.kind == "wood" else None,
    )


def _hand_camera(side: Side, traits: CameraTraits, shrink: int) -> Camera:
    mount = pose(traits.shift)
    mount[:3, :3] = rotation_matrix(traits.turn)
    # A little wider than the real lens, whose distortion reaches outside the ideal picture.
    focal_length = 385 * traits.zoom * (1 - abs(traits.off_centre[1]) / 400)
    size = 1280 // shrink, 800 // shrink
    return Camera(f"{side}_hand_camera", mount, *size, focal_length / shrink)


def _walls() -> list[Shape]:
    paint, middle = (0.8, 0.82, 0.86), FLOOR_Z + 1.6
    return [
        Shape("box", (6, 6, 0.1), (0.36, 0.35, 0.35), (1, 0, FLOOR_Z - 0.05), solid=True),
        Shape("box", (0.1, 6, 3.2), paint, (-1.2, 0, middle)),
        *(Shape("box", (6, 0.1, 3.2), paint, (1, y, middle)) for y in (-3, 3)),
    ]


def _table(table: Table, top: Top) -> list[Shape]:
    (near, far), (right, left), z = table.surface.x, table.surface.y, table.surface.z
    x, y, depth, width = (near + far) / 2, (right + left) / 2, far - near, left - right
    leg = (0.06, 0.06, z - 0.05 - FLOOR_Z)
    return [
        Shape(
            "box",
            (depth, width, 0.04),
            top.colour,
            (x, y, z - 0.02),
            solid=True,
            visible=top.kind != "wood",
        ),
        Shape("box", (depth + 0.06, width + 0.06, 0.05), _FRAME, (x, y, z - 0.027)),
        *(
            Shape("box", leg, _FRAME, (leg_x, leg_y, FLOOR_Z + leg[2] / 2))
            for leg_x in (near + 0.05, far - 0.05)
            for leg_y in (right + 0.05, left - 0.05)
        ),
    ]


def _veneer(table: Table, top: Top) -> Veneer:
    (near, far), (right, left), z = table.surface.x, table.surface.y, table.surface.z
    middle = ((near + far) / 2, (right + left) / 2, z - _VENEER_THICKNESS / 2)
    mesh = slab(far - near, left - right, _VENEER_THICKNESS, corner=0.002)
    return Veneer(mesh, pose(middle), wood_picture(top, table))


def _markings(table: Table, top: Top) -> list[Shape]:
    """A line where the person's zone begins and, on a cloth, a patch under each spot."""
    z, (right, left) = table.surface.z - 0.0009, table.surface.y
    disc = (table.chips.diameter / 2 + 0.007, 0.002)
    patch = (table.cards.length + 0.008, table.cards.width + 0.008, 0.002)
    line = (0.004, left - right, 0.002)
    middle, turn = (left + right) / 2, math.radians(table.person_zone_turn)
    marks = [Shape("box", line, top.marks, (table.line_x(middle), middle, z), (0, 0, turn))]
    for spot in table.marked_spots().values() if top.kind != "wood" else ():
        mark = (
            Shape("cylinder", disc, top.marks)
            if spot.holds_chips
            else Shape("box", patch, top.marks)
        )
        marks.append(mark._replace(xyz=(spot.x, spot.y, z)))
    return marks


def hand_shapes(attire: Attire) -> list[Shape]:
    """For `Scene.hand`."""
    hand, forearm = attire.glove or attire.skin, attire.sleeve or attire.skin
    slope = (0, QUARTER - 0.3, 0)
    fingers = [
        Shape("cylinder", (0.009, 0.085), hand, (0.04 + abs(y) / 3, y, 0.024), slope)
        for y in (-0.029, -0.01, 0.01, 0.029)
    ]
    return [
        *fingers,
        Shape("cylinder", (0.01, 0.07), hand, (0.105, -0.053, 0.036), (0.5, QUARTER - 0.3, 0)),
        Shape("box", (0.09, 0.078, 0.024), hand, (0.12, 0, 0.047), (0, -0.25, 0)),
        Shape("cylinder", (0.027, 0.06), attire.skin, (0.185, 0, 0.064), slope),
        Shape("cylinder", (0.038, 0.5), forearm, (0.44, 0, 0.1), (0, QUARTER - 0.13, 0)),
    ]

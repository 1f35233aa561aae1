"""A simulated table on which the arms, the pieces, the light and a hand are posed at will."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import NamedTuple, Sequence

import cv2
import numpy as np

from baxter_poker.geometry.kinematics import Pair
from baxter_poker.geometry.poses import Array, Image, inverse, pointing, pose, shifted
from baxter_poker.holdem.cards import DECK
from baxter_poker.interfaces.goals import VIEWS
from baxter_poker.interfaces.robot import COMMAND_PERIOD
from baxter_poker.robot.control.response import Response
from baxter_poker.robot.planning.planner import Destination, Planner
from baxter_poker.robot.planning.postures import Postures, cup_down
from baxter_poker.sim.robot.baxter import FIRST_ANGLES
from baxter_poker.sim.robot.camera import HAND_INTRINSICS, SimulatedCamera
from baxter_poker.sim.robot.model import to_urdf
from baxter_poker.sim.world.mujoco.world import MujocoWorld
from baxter_poker.sim.world.photography import Photography, grid_pixels
from baxter_poker.sim.world.room import PLAIN, Light, Room
from baxter_poker.sim.world.scene import (
    GLANCE,
    Attire,
    Camera,
    build_scene,
    hand_shapes,
    out_of_sight,
)
from baxter_poker.table.layout import SIDES, MeasuredArm, Side, Table, other
from baxter_poker.table.spots import Area

LENS = HAND_INTRINSICS.shrunk(GLANCE)

_OVERHEAD, _OVERHEAD_HEIGHT = "overhead", 1.1
_OVERHEAD_SIZE, _OVERHEAD_FOCUS = (320, 200), 230.0
_WARDROBE_PITCH = 20.0  # every attire is built into the scene, this far above the last
_CARRIED_CARD = len(DECK) - 1
_CHIPS_IN_A_STACK = 12
_NOISE = 3.0  # grey levels
_SETTLING_STEPS, _SETTLED = 300, 0.002


class Reach(NamedTuple):
    """Where the person's fingertips are, in metres."""

    over: float
    """The line; below zero inside their own zone."""
    y: float
    height: float
    yaw: float = 0.0
    attire: int = 0


class Stage:
    def __init__(
        self, table: Table, attires: Sequence[Attire], rng: np.random.Generator, room: Room = PLAIN
    ) -> None:
        self._table = table
        self._rng = rng
        self.room = room
        hands = [
            shape._replace(xyz=(*shape.xyz[:2], shape.xyz[2] + number * _WARDROBE_PITCH))
            for number, attire in enumerate(attires)
            for shape in hand_shapes(attire)
        ]
        above = (table.person_zone_x, sum(table.surface.y) / 2, table.surface.z + _OVERHEAD_HEIGHT)
        looking_down = pointing(above, (0, 0, -1))
        scene = build_scene(table, room=room)
        cameras = {
            **scene.cameras,
            _OVERHEAD: Camera("base", looking_down, *_OVERHEAD_SIZE, _OVERHEAD_FOCUS),
        }
        self._scene = replace(scene, hand=hands, cameras=cameras)
        self._world = MujocoWorld(self._scene, FIRST_ANGLES)
        self._shading = np.ones((1, 1, 1), np.float32)
        self.seconds = 0.0
        """Into the game, for a room whose light drifts."""
        self._cameras = {
            side: SimulatedCamera(self._world, self._scene, side, rng, now=lambda: self.seconds)
            for side in SIDES
        }
        self._from_above = None
        if room.ambience:
            offsets = grid_pixels(*_OVERHEAD_SIZE) - np.subtract(_OVERHEAD_SIZE, 1) / 2
            rays = np.insert(offsets, 2, _OVERHEAD_FOCUS, axis=1)
            self._from_above = Photography(self._world, self._scene, room.ambience, _OVERHEAD, rays)
        self.push_table(0, 0)

    def push_table(self, metres: float, radians: float) -> None:
        """Put the table that far from where `urdf` has it, in any direction and either turn."""
        heading, turn = self._rng.uniform(0, math.tau), radians * self._rng.choice([-1, 1])
        middle = np.array([np.mean(self._table.surface.x), np.mean(self._table.surface.y), 0])
        offset = metres * np.array([math.cos(heading), math.sin(heading), 0])
        self._to_file = pose(middle + offset, (0, 0, turn)) @ pose(-middle)
        torso, *rest = self._scene.links
        x, y, z = self._to_file[:3, 3]
        self.urdf = to_urdf([torso._replace(xyz=(x, y, z), rpy=(0, 0, turn)), *rest])
        self.postures = Postures(self.urdf, self._table)
        self._own_things_from = self._table.person_zone_x + (0.055 if metres else 0.01)

    def lay_pieces(self) -> None:
        """Something on every spot, and the person's own cards and chips close to the line."""
        rng, table = self._rng, self._table
        cards = iter(rng.permutation(_CARRIED_CARD))
        chips = iter(rng.permutation(np.arange(len(DECK), len(self._scene.pieces))))
        for piece in range(len(self._scene.pieces)):
            self._world.place(piece, out_of_sight(piece))
        places = [(spot.x, spot.y, spot.holds_chips) for spot in table.named_spots().values()]
        for y in np.linspace(-0.3, 0.3, 5):
            is_chips = bool(rng.integers(2))
            half = (table.chips.diameter if is_chips else table.cards.length) / 2
            places.append((self._own_things_from + half + rng.uniform(0, 0.03), y, is_chips))
        for x, y, is_chips in places:
            for level in range(rng.integers(1, _CHIPS_IN_A_STACK + 1) if is_chips else 1):
                z = table.surface.z + (level + 0.5) * table.chips.thickness
                lying = pose((x, y, z), (math.pi * rng.integers(2), 0, 0))
                self._world.place(int(next(chips if is_chips else cards)), lying)

    def relight(self) -> None:
        """From dim to bright, warm to cold, and with soft shadows, which MuJoCo does not cast.

        A drawn room has its own light, and only moves on to another moment of its drift.
        """
        rng = self._rng
        if ambience := self.room.ambience:
            self.seconds = rng.uniform(0, ambience.period)
            return
        level, warmth = rng.uniform(0.5, 1.4), rng.uniform(-0.2, 0.2)
        colour = (0.6 * level * (1 + warmth), 0.6 * level, 0.6 * level * (1 - warmth))
        direction = (rng.uniform(-0.7, 0.7), rng.uniform(-0.7, 0.7), -1.0)
        self._world.relight(Light(direction, colour, 0.45 * level))
        patches = rng.uniform(0.7, 1.0, (6, 10)).astype(np.float32)
        camera = self._scene.cameras["left"]
        size = (camera.width // GLANCE, camera.height // GLANCE)
        shading = cv2.resize(patches, size, interpolation=cv2.INTER_CUBIC)
        self._shading = np.asarray(shading, np.float32)[..., None]

    def show_hand(self, reach: Reach | None) -> None:
        if reach is None:
            self._world.move_hand(out_of_sight(-9))
            return
        table = self._table
        place = (table.person_zone_x - reach.over, reach.y, table.surface.z + reach.height)
        placed = inverse(self._to_file) @ pose(place, (0, 0, reach.yaw))
        self._world.move_hand(shifted(placed, (0, 0, -reach.attire * _WARDROBE_PITCH)))

    def errand(self, watcher: Side) -> list[Pair]:
        """The other arm's way from rest to two places where it works, for each command period."""
        side, postures = other(watcher), self.postures
        cards = side == postures.card_arm
        of_chips = (Area.STACK, Area.BAXTER_BET, Area.BAXTER_SHOWDOWN)
        own = (Area.BAXTER_CARDS, Area.MUCK) if cards else of_chips
        spots = [s for name, s in self._table.named_spots().items() if name.area in own]
        places = [postures.above(side, cup_down(s.x, s.y, 0), "a spot") for s in spots]
        row = Area.PERSON_SHOWDOWN if cards else Area.BOARD
        places += [postures.viewing(row, look)[side] for look in range(VIEWS)]
        planner = Planner(postures, lambda _: Response(MeasuredArm()).likeliest, lambda _: False)
        way = [postures.rest]
        for place in self._rng.choice(places, 2, replace=False):
            destinations = {side: Destination(place), watcher: Destination()}
            plan = planner.plan(way[-1], destinations).schedule.angles
            way += [dict(zip(plan, angles)) for angles in zip(*plan.values())]
        self._world.place(_CARRIED_CARD, out_of_sight(_CARRIED_CARD))
        if self._rng.integers(2):
            self._world.hold(_CARRIED_CARD, side, np.eye(4))
        return way

    def frame(self, watcher: Side, joints: Pair) -> Image:
        targets = np.concatenate([*(joints[side] for side in SIDES), [0]])
        for _ in range(_SETTLING_STEPS):
            if np.abs(self._world.joint_angles() - targets).max() < _SETTLED:
                break
            self._world.step(targets, COMMAND_PERIOD)
        return self._shaded(self._cameras[watcher].capture(GLANCE))

    def overhead_frame(self) -> Image:
        """The same moment as the last `frame`, from an extra camera above the line."""
        image = self._world.render(_OVERHEAD)
        if self._from_above:
            image = self._from_above.develop(image, self.seconds)
        return self._shaded(image + _NOISE * self._rng.standard_normal(image.shape, np.float32))

    def overhead_region(self) -> str:
        surface, line = self._table.surface, self._table.person_zone_x
        xs, ys = (line, line, surface.x[1], surface.x[1]), (*surface.y[::-1], *surface.y)
        _, placed, width, height, focal_length = self._scene.cameras[_OVERHEAD]
        rays = inverse(self._to_file @ placed) @ np.array([xs, ys, [surface.z] * 4, [1] * 4])
        pixels = (focal_length * rays[:2] / rays[2]).T + (np.array([width, height]) - 1) / 2
        return " ".join(f"{number:.0f}" for number in pixels.ravel())

    def close(self) -> None:
        self._world.close()

    def _shaded(self, image: Image | Array) -> Image:
        return np.asarray(np.clip(image * self._shading, 0, 255), np.uint8)

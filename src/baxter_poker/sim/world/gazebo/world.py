"""Gazebo moves the joints, lets pieces fall and renders the cameras."""

from __future__ import annotations

import itertools
import math
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Sequence

import cv2
import numpy as np
from PIL import Image as Picture

from baxter_poker.geometry.poses import Array, Image, from_quaternion, inverse
from baxter_poker.sim.robot.model import LCD_LINK, LCD_SIZE
from baxter_poker.sim.world.gazebo import sdf
from baxter_poker.sim.world.gazebo.server import Server, find_gazebo
from baxter_poker.sim.world.protocol import JOINT_ORDER, LCD_TEXTURE, LONGEST_FALL, Fall
from baxter_poker.sim.world.scene import OUT_OF_SIGHT_Z, VENEER, Camera, Scene, out_of_sight
from baxter_poker.table.layout import Side

_FALLING_STEP = 0.001
_AT_REST_SPEED = 0.0005  # m/s and rad/s
_ON_TARGET = 1e-6  # rad


class GazeboWorld:
    """Changes are gathered, and sent with the next step or frame.

    A piece is a static model from its first appearance on, and so costs the physics nothing. While
    it falls, a free twin takes its place.
    """

    def __init__(self, scene: Scene, angles: Array, gui: bool = False) -> None:
        prefix = find_gazebo()
        self._scene = scene
        self._gui = gui
        self._angles = np.array(angles, float)
        self._poses = np.array([out_of_sight(n) for n in range(len(scene.pieces))])
        self._hand_pose = out_of_sight(-9)
        self._held: dict[int, tuple[Side, Array]] = {}
        self._just_held = False
        self._falling: dict[int, Fall] = {}
        self._appeared: set[int] = set()
        self._moved: dict[str, Array] = {}
        self._added: dict[str, str] = {}
        self._removed: list[str] = []
        self._serial_numbers = itertools.count()
        self._step_size = 0.0
        self._next_lcd: Image | None = np.zeros((*LCD_TEXTURE[::-1], 3), np.uint8)
        with ExitStack() as resources:
            self._folder = Path(resources.enter_context(TemporaryDirectory(prefix="gazebo-")))
            self._lcd = self._folder / "lcd.png"
            world_file = self._folder / "world.sdf"
            world_file.write_text(sdf.world_sdf(scene, gui), encoding="utf-8")
            self._server = resources.enter_context(closing(Server(prefix, world_file, gui)))
            self._write_assets()
            first = dict(zip(map(sdf.joint_name, JOINT_ORDER), self._angles.tolist()))
            self._server.ask("start", sdf.ROBOT, first, list(scene.cameras))
            if gui:
                self._server.ask("await_window")
            self._resources = resources.pop_all()

    def step(self, targets: Array, seconds: float, clear: bool = False) -> None:
        if self._is_asleep(targets):
            self._server.check()
            return
        steps = max(round(seconds / _FALLING_STEP), 1) if self._falling else 1
        self._set_step_size(seconds / steps)
        if self._gui:
            self._update_lcd(None)
        watched = [(sdf.ROBOT, f"{side}_gripper") for side, _ in self._held.values()]
        watched += [(fall.stand_in, sdf.BODY) for fall in self._falling.values()]
        angles, links = self._server.ask("step", self._changes(), targets.tolist(), steps, watched)
        self._angles, self._just_held = np.array(angles), False
        poses = map(_matrix, links)
        for piece, (_, on_cup) in self._held.items():
            self._set_pose(piece, next(poses) @ on_cup)
        for piece in list(self._falling):
            self._follow_fall(piece, next(poses), seconds)

    def joint_angles(self) -> Array:
        return self._angles.copy()

    def link_poses(self, links: Sequence[str]) -> Array:
        found = self._server.ask("locate", [(sdf.ROBOT, link) for link in links])
        return np.array([_matrix(link) for link in found])

    def hand_pose(self) -> Array:
        return self._hand_pose

    def piece_poses(self) -> Array:
        return self._poses

    def place(self, piece: int, pose: Array) -> None:
        self._free(piece)
        self._set_pose(piece, pose)

    def hold(self, piece: int, side: Side, on_cup: Array) -> None:
        self.place(piece, self._poses[piece])
        self._held[piece] = side, on_cup
        self._just_held = True

    def drop(self, piece: int, pose: Array) -> None:
        pose = pose.copy()
        self.place(piece, out_of_sight(piece))
        self._poses[piece] = pose
        self._set_step_size(_FALLING_STEP)
        twin = f"falling_{next(self._serial_numbers)}"
        self._add_piece(twin, piece, falls=True)
        self._falling[piece] = Fall(twin)

    def move_hand(self, pose: Array) -> None:
        self._moved[sdf.HAND] = self._hand_pose = pose.copy()

    def show(self, image: Image) -> None:
        self._next_lcd = np.asarray(cv2.resize(image, LCD_TEXTURE, interpolation=cv2.INTER_AREA))

    def render(self, camera: str) -> Image:
        size = self._scene.cameras[camera]
        self._update_lcd(size)
        pixels = np.frombuffer(self._server.ask("render", self._changes(), camera), np.uint8)
        rgb = pixels.reshape(size.height, size.width, 3)
        return np.asarray(cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR), np.uint8)

    def close(self) -> None:
        self._resources.close()

    def _is_asleep(self, targets: Array) -> bool:
        """Whether a step would change nothing. The window is only served during steps."""
        on_target = np.abs(targets - self._angles).max() < _ON_TARGET
        return on_target and not (self._falling or self._just_held or self._gui)

    def _set_step_size(self, seconds: float) -> None:
        if seconds != self._step_size:
            self._step_size = seconds
            self._server.ask("set_step_size", seconds)

    def _write_assets(self) -> None:
        meshes = {"card": self._scene.card_mesh, "chip": self._scene.chip_mesh, "lcd": sdf.LCD_MESH}
        if veneer := self._scene.veneer:
            meshes[VENEER] = veneer.mesh
            files = (self._folder / f"{VENEER}.{kind}" for kind in ("obj", "png"))
            self._added[VENEER] = sdf.veneer_sdf(veneer.pose, *files)
        for name, mesh in meshes.items():
            (self._folder / f"{name}.obj").write_text(sdf.mesh_obj(mesh))
        for look, picture in self._scene.pictures().items():
            Picture.fromarray(picture).save(self._folder / f"{look}.png")

    def _changes(self) -> dict[str, list[float]]:
        """Add and remove the models that are due, and give the poses that have yet to be sent."""
        if self._added or self._removed:
            self._server.ask("replace", self._removed, self._added)
        moved = {name: sdf.xyz_wxyz(pose) for name, pose in self._moved.items()}
        self._added, self._removed, self._moved = {}, [], {}
        return moved

    def _update_lcd(self, camera: Camera | None) -> None:
        """Gazebo cannot repaint a texture, so each picture is a new model in front of the head.

        That costs several frames' time, and so waits until a camera faces it or a window is open.
        """
        links = [(sdf.ROBOT, LCD_LINK), (sdf.ROBOT, camera.link if camera else LCD_LINK)]
        at, mount = map(_matrix, self._server.ask("locate", links))
        if self._next_lcd is None or (camera and not _may_see_lcd(camera, inverse(mount) @ at)):
            if self._lcd.exists():
                self._moved[self._lcd.stem] = at
            return
        if self._lcd.exists():
            self._lcd.unlink()
            self._remove(self._lcd.stem)
        self._lcd = self._folder / f"lcd_{next(self._serial_numbers)}.png"
        Picture.fromarray(self._next_lcd[..., ::-1]).save(self._lcd)
        name, self._next_lcd = self._lcd.stem, None
        self._added[name] = sdf.lcd_sdf(name, at, self._folder / "lcd.obj", self._lcd)

    def _follow_fall(self, piece: int, pose: Array, seconds: float) -> None:
        fall = self._falling[piece]
        fall.seconds += seconds
        speed = np.abs(pose - self._poses[piece]).max() / seconds
        self._poses[piece] = pose
        if speed < _AT_REST_SPEED or fall.seconds > LONGEST_FALL:
            self.place(piece, pose)

    def _free(self, piece: int) -> None:
        self._held.pop(piece, None)
        if fall := self._falling.pop(piece, None):
            self._remove(fall.stand_in)

    def _remove(self, model: str) -> None:
        if self._added.pop(model, None) is None:
            self._removed.append(model)

    def _set_pose(self, piece: int, pose: Array) -> None:
        self._poses[piece] = pose
        model = f"piece_{int(piece)}"  # a `Card` is a piece's number too, but prints its name
        if piece in self._appeared:
            self._moved[model] = pose.copy()
        elif pose[2, 3] > OUT_OF_SIGHT_Z:
            self._appeared.add(piece)
            self._add_piece(model, piece, falls=False)

    def _add_piece(self, name: str, number: int, falls: bool) -> None:
        piece = self._scene.pieces[number]
        mesh = self._folder / ("chip.obj" if piece.value else "card.obj")
        picture = self._folder / f"{piece.picture}.png"
        self._added[name] = sdf.piece_sdf(name, piece, self._poses[number], mesh, picture, falls)


def _matrix(xyz_wxyz: list[float]) -> Array:
    return from_quaternion(xyz_wxyz[:3], xyz_wxyz[3:])


def _may_see_lcd(camera: Camera, lcd_on_mount: Array) -> bool:
    """Whether a ball around the LCD reaches into the camera's field of view."""
    x, y, z = (inverse(camera.pose) @ lcd_on_mount)[:3, 3]
    halves = np.arctan(np.array([camera.width, camera.height]) / 2 / camera.focal_length)
    outside = np.abs([x, y]) * np.cos(halves) - z * np.sin(halves)
    return bool(outside.max() < math.hypot(*LCD_SIZE) / 2)

"""MuJoCo moves the joints, lets pieces fall and renders the cameras."""

from __future__ import annotations

from typing import Sequence

import cv2
import mujoco
import numpy as np

from baxter_poker.geometry.poses import Array, Image
from baxter_poker.sim.world.mujoco.mjcf import FALLERS, HAND, HIDDEN_GROUP, LCD, to_mjcf
from baxter_poker.sim.world.protocol import JOINT_ORDER, LCD_TEXTURE, LONGEST_FALL, Fall
from baxter_poker.sim.world.room import Light
from baxter_poker.sim.world.scene import OUT_OF_SIGHT_Z, Scene, out_of_sight
from baxter_poker.table.layout import Side

_FALLING_STEP = 0.0004
_AT_REST_SPEED = 0.005  # m/s and rad/s
_ON_TARGET = 1e-4  # rad


class MujocoWorld:
    """Use it from one thread only: the one that renders owns the OpenGL context."""

    def __init__(self, scene: Scene, angles: Array) -> None:
        self._scene = scene
        pictures = {**scene.pictures(), LCD: np.zeros((*LCD_TEXTURE[::-1], 3), np.uint8)}
        self._model = mujoco.MjModel.from_xml_string(to_mjcf(scene, pictures))
        self._data = mujoco.MjData(self._model)
        for name, picture in pictures.items():
            self._paint(name, picture)
        self._joints = np.array([self._model.joint(name).qposadr[0] for name in JOINT_ORDER])
        self._data.qpos[self._joints] = self._data.ctrl[:] = angles
        self._on_target = True
        self._bodies = [self._model.body(f"piece.{n}") for n in range(len(scene.pieces))]
        self._poses = np.array([out_of_sight(n) for n in range(len(scene.pieces))])
        self._hand_pose = out_of_sight(-9)
        self._held: dict[int, tuple[Side, Array]] = {}
        self._falling: dict[int, Fall] = {}
        self._renderer: _Renderer | None = None
        self._next_lcd: Image | None = None
        self.relight(scene.room.light)
        for piece, pose in enumerate(self._poses):
            self._set_pose(piece, pose)

    def step(self, targets: Array, seconds: float, clear: bool = False) -> None:
        self._data.ctrl[:] = targets
        glides = clear and self._on_target
        if self._falling or not glides:
            steps = round(seconds / _FALLING_STEP) if self._falling else 1
            self._model.opt.timestep = seconds / steps
            mujoco.mj_step(self._model, self._data, steps)
        if glides:
            self._data.qpos[self._joints], self._data.qvel[self._joints] = targets, 0
        else:
            self._on_target = np.abs(self.joint_angles() - targets).max() < _ON_TARGET
        if self._held or self._falling:
            mujoco.mj_kinematics(self._model, self._data)
        for piece, (side, on_cup) in self._held.items():
            self._set_pose(piece, self._body_pose(f"{side}_gripper") @ on_cup)
        for piece, fall in list(self._falling.items()):
            fall.seconds += seconds
            self._set_pose(piece, self._body_pose(fall.stand_in))
            speed = np.abs(self._data.joint(fall.stand_in).qvel).max()
            if speed < _AT_REST_SPEED or fall.seconds > LONGEST_FALL:
                self._free(piece)

    def joint_angles(self) -> Array:
        return np.asarray(self._data.qpos[self._joints])

    def link_poses(self, links: Sequence[str]) -> Array:
        mujoco.mj_kinematics(self._model, self._data)
        return np.array([self._body_pose("world" if link == "base" else link) for link in links])

    def hand_pose(self) -> Array:
        return self._hand_pose

    def piece_poses(self) -> Array:
        return self._poses

    def place(self, piece: int, pose: Array) -> None:
        self._free(piece)
        self._set_pose(piece, pose)

    def hold(self, piece: int, side: Side, on_cup: Array) -> None:
        self._free(piece)
        self._held[piece] = side, on_cup

    def drop(self, piece: int, pose: Array) -> None:
        self.place(piece, pose)
        kind = "chip" if self._scene.pieces[piece].value else "card"
        busy = {fall.stand_in for fall in self._falling.values()}
        faller = next(name for name in FALLERS if name.startswith(kind) and name not in busy)
        self._falling[piece] = Fall(faller)
        self._launch(faller, pose, gravity=True)
        self._model.geom_conaffinity[self._bodies[piece].geomadr[0] + 1] = 0

    def move_hand(self, pose: Array) -> None:
        self._hand_pose = pose.copy()
        self._move_mocap(self._model.body(HAND).mocapid[0], pose)

    def show(self, image: Image) -> None:
        self._next_lcd = image

    def relight(self, light: Light) -> None:
        self._model.light_dir[0] = np.array(light.direction) / np.linalg.norm(light.direction)
        self._model.light_diffuse[0] = light.colour
        self._model.vis.headlight.ambient[:] = light.ambient

    def render(self, camera: str) -> Image:
        self._renderer = self._renderer or _Renderer(self._model)
        if self._next_lcd is not None:
            small = cv2.resize(self._next_lcd, LCD_TEXTURE, interpolation=cv2.INTER_AREA)
            self._paint(LCD, np.asarray(cv2.cvtColor(small, cv2.COLOR_BGR2RGB), np.uint8))
            self._renderer.reload_texture(LCD)
            self._next_lcd = None
        mujoco.mj_kinematics(self._model, self._data)
        mujoco.mj_camlight(self._model, self._data)
        size = self._scene.cameras[camera]
        return self._renderer.render(self._data, camera, size.width, size.height)

    def close(self) -> None:
        if self._renderer:
            self._renderer.close()
            self._renderer = None

    def _free(self, piece: int) -> None:
        """End a hold or a fall, and leave the piece where it is."""
        self._held.pop(piece, None)
        if fall := self._falling.pop(piece, None):
            parked = out_of_sight(-1 - FALLERS.index(fall.stand_in))
            self._launch(fall.stand_in, parked, gravity=False)
            self._model.geom_conaffinity[self._bodies[piece].geomadr[0] + 1] = 1

    def _launch(self, faller: str, pose: Array, gravity: bool) -> None:
        joint = self._data.joint(faller)
        joint.qpos[:3], joint.qvel[:] = pose[:3, 3], 0
        mujoco.mju_mat2Quat(joint.qpos[3:], pose[:3, :3].ravel())
        self._model.body_gravcomp[self._model.body(faller).id] = not gravity

    def _set_pose(self, piece: int, pose: Array) -> None:
        body = self._bodies[piece]
        self._poses[piece] = pose
        self._move_mocap(body.mocapid[0], pose)
        self._model.geom_group[body.geomadr[0]] = HIDDEN_GROUP * (pose[2, 3] <= OUT_OF_SIGHT_Z)

    def _move_mocap(self, mocap: int, pose: Array) -> None:
        self._data.mocap_pos[mocap] = pose[:3, 3]
        mujoco.mju_mat2Quat(self._data.mocap_quat[mocap], pose[:3, :3].ravel())

    def _body_pose(self, name: str) -> Array:
        body, pose = self._data.body(name), np.eye(4)
        pose[:3, :3], pose[:3, 3] = body.xmat.reshape(3, 3), body.xpos
        return pose

    def _paint(self, texture: str, picture: Image) -> None:
        start = self._model.tex_adr[self._model.texture(texture).id]
        self._model.tex_data[start : start + picture.size] = picture.ravel()


class _Renderer:
    """One OpenGL context for cameras of every size, so that textures are loaded once."""

    def __init__(self, model: mujoco.MjModel) -> None:
        self._model = model
        self._gl = mujoco.GLContext(model.vis.global_.offwidth, model.vis.global_.offheight)
        self._gl.make_current()
        self._context = mujoco.MjrContext(model, mujoco.mjtFontScale.mjFONTSCALE_50)
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, self._context)
        self._scene = mujoco.MjvScene(model, maxgeom=model.ngeom)
        self._scene.flags[mujoco.mjtRndFlag.mjRND_SHADOW] = False
        self._scene.flags[mujoco.mjtRndFlag.mjRND_REFLECTION] = False
        self._camera, self._options = mujoco.MjvCamera(), mujoco.MjvOption()
        self._camera.type = mujoco.mjtCamera.mjCAMERA_FIXED

    def reload_texture(self, name: str) -> None:
        self._gl.make_current()
        mujoco.mjr_uploadTexture(self._model, self._context, self._model.texture(name).id)

    def render(self, data: mujoco.MjData, camera: str, width: int, height: int) -> Image:
        self._gl.make_current()
        self._camera.fixedcamid = self._model.camera(camera).id
        everything, groups = mujoco.mjtCatBit.mjCAT_ALL, self._model.geom_group.copy()
        self._model.geom_group[self._out_of_view(data, width / height)] = HIDDEN_GROUP
        mujoco.mjv_updateScene(
            self._model, data, self._options, None, self._camera, everything, self._scene
        )
        self._model.geom_group[:] = groups
        viewport = mujoco.MjrRect(0, 0, width, height)
        pixels = np.empty((height, width, 3), np.uint8)
        mujoco.mjr_render(viewport, self._scene, self._context)
        mujoco.mjr_readPixels(pixels, None, viewport, self._context)
        return np.asarray(cv2.cvtColor(cv2.flip(pixels, 0), cv2.COLOR_RGB2BGR), np.uint8)

    def _out_of_view(self, data: mujoco.MjData, aspect: float) -> Array:
        """For each geom. MuJoCo would send these to the renderer too."""
        camera = self._camera.fixedcamid
        places = (data.geom_xpos - data.cam_xpos[camera]) @ data.cam_xmat[camera].reshape(3, 3)
        slopes = np.tan(np.radians(self._model.cam_fovy[camera]) / 2) * np.array([aspect, 1])
        outside = (np.abs(places[:, :2]) + slopes * places[:, 2:]) / np.hypot(slopes, 1)
        return np.asarray(outside.max(axis=1) > self._model.geom_rbound)

    def close(self) -> None:
        self._gl.make_current()
        self._context.free()
        self._gl.free()

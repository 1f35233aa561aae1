"""Gazebo's server, stepped on request. A script for Gazebo's own Python, which has only `gz`.

    python bridge.py WORLD.sdf SOCKET_FD [GUI_COMMAND...]

The server runs in this process, and waits inside each iteration until the next request comes. So
a step costs one exchange over a socket, and nothing moves between requests.
"""

from __future__ import annotations

import ctypes
import os
import queue
import select
import shutil
import signal
import subprocess
import sys
import threading
import time
import traceback
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Generator, Iterator, NoReturn, Sequence, TypeVar

from gz.common import set_verbosity
from gz.math import Pose3d
from gz.msgs.boolean_pb2 import Boolean
from gz.msgs.entity_factory_pb2 import EntityFactory
from gz.msgs.entity_pb2 import Entity
from gz.msgs.image_pb2 import Image
from gz.msgs.physics_pb2 import Physics
from gz.sim import Joint, Link, Model, TestFixture, World, world_entity
from gz.transport import Node

T = TypeVar("T")
Iterations = Generator[None, None, T]
"""Each `yield` lets Gazebo run one iteration."""

_FLAT_OUT = 1e6
_SERVICE_MILLISECONDS = 10_000
_FRAME_SECONDS = 0.5
_WINDOW_SECONDS = 30.0
_FIRST_STATE_SECONDS = 4.0
_PR_SET_PDEATHSIG = 1

_children: list[subprocess.Popen[bytes]] = []


class Bridge:
    """Its public generators are the requests. A pose is x, y, z and a quaternion's w, x, y, z."""

    def __init__(self, connection: Connection[Any, Any]) -> None:
        self._node = Node()
        self._joints: list[Joint] = []
        self._models: dict[str, Model] = {}
        self._frames: queue.SimpleQueue[Image] = queue.SimpleQueue()
        self._heard_triggers: queue.SimpleQueue[Boolean] = queue.SimpleQueue()
        self._triggers: dict[str, Any] = {}
        self._iterations = self._serve(connection)

    def on_iteration(self, info: Any, entities: Any) -> None:
        self._info, self._entities = info, entities
        try:
            next(self._iterations)
        except (EOFError, ConnectionError):
            _leave()
        except Exception:
            traceback.print_exc()
            os._exit(1)

    def start(
        self, robot: str, angles: dict[str, float], cameras: Sequence[str]
    ) -> Iterations[None]:
        self._world = World(world_entity(self._entities))
        while not self._exists(robot):
            yield
        for name, angle in angles.items():
            joint = Joint(self._model(robot).joint_by_name(self._entities, name))
            joint.enable_position_check(self._entities, True)
            joint.reset_position(self._entities, [angle])
            self._joints.append(joint)
        for camera in cameras:
            self._triggers[camera] = self._node.advertise(f"{camera}/trigger", Boolean)
            self._node.subscribe(Boolean, f"{camera}/trigger", self._heard_triggers.put)
            self._node.subscribe(Image, camera, self._frames.put)
        yield

    def await_window(self) -> Iterations[None]:
        """The window misses any model that is added while it takes in the world's first state."""
        deadline = time.monotonic() + _WINDOW_SECONDS
        while time.monotonic() < deadline:
            if "/gui/camera/view_control" in self._node.service_list():
                deadline = min(deadline, time.monotonic() + _FIRST_STATE_SECONDS)
            time.sleep(0.05)
            yield from self._stand_still()

    def replace(self, removed: Sequence[str], added: dict[str, str]) -> Iterations[None]:
        """Take models out by name, and put others in from their SDF."""
        for name in removed:
            self._models.pop(name, None)
            self._ask("remove", Entity(name=name, type=Entity.MODEL))
        while any(map(self._exists, removed)):
            yield from self._stand_still()
        for sdf in added.values():
            self._ask("create", EntityFactory(sdf=sdf))
        while not all(map(self._exists, added)):
            yield from self._stand_still()

    def set_step_size(self, seconds: float) -> Iterations[None]:
        physics = Physics(max_step_size=seconds, real_time_factor=_FLAT_OUT)
        physics.gravity.z = self._world.gravity(self._entities).z()  # or it would be set to zero
        self._ask("set_physics", physics)
        while abs(self._info.dt.total_seconds() - seconds) > 2e-6:
            yield from self._stand_still()

    def step(
        self,
        moved: dict[str, Sequence[float]],
        targets: Sequence[float],
        steps: int,
        watched: Sequence[tuple[str, str]],
    ) -> Iterations[tuple[list[float], list[list[float]]]]:
        """The joints' angles afterwards, and the pose of each watched (model, link)."""
        self._move(moved)
        for left in range(steps, 0, -1):
            seconds = left * self._info.dt.total_seconds()
            # The engine meets a speed as a constraint, with no more than the joint's torque.
            for joint, angle, target in zip(self._joints, self._angles(), targets):
                joint.set_velocity(self._entities, [(target - angle) / seconds])
            yield
        return self._angles(), (yield from self.locate(watched))

    def locate(self, links: Sequence[tuple[str, str]]) -> Iterations[list[list[float]]]:
        """The pose of each (model, link)."""
        yield from ()
        return [self._pose(*link) for link in links]

    def render(self, moved: dict[str, Sequence[float]], camera: str) -> Iterations[bytes]:
        """RGB. Cameras render in a thread of their own, so a frame's stamp shows that it is new."""
        self._move(moved)
        now = self._info.sim_time.total_seconds() - 1e-6
        while True:
            self._triggers[camera].publish(Boolean(data=True))
            self._heard_triggers.get()
            yield from self._stand_still()
            if frame := self._await_frame(camera, now):
                return bytes(frame.data)

    def _serve(self, connection: Connection[Any, Any]) -> Iterator[None]:
        while True:
            request, arguments = connection.recv()
            connection.send((yield from getattr(self, request)(*arguments)))

    def _await_frame(self, camera: str, since: float) -> Image | None:
        try:
            while True:
                frame = self._frames.get(timeout=_FRAME_SECONDS)
                source = next(item.value[0] for item in frame.header.data if item.key == "frame_id")
                stamp = frame.header.stamp
                if source == camera and stamp.sec + stamp.nsec * 1e-9 >= since:
                    return frame
        except queue.Empty:
            return None

    def _stand_still(self) -> Iterations[None]:
        for joint in self._joints:
            joint.set_velocity(self._entities, [0.0])
        yield

    def _move(self, poses: dict[str, Sequence[float]]) -> None:
        for name, pose in poses.items():
            self._model(name).set_world_pose_cmd(self._entities, Pose3d(*pose))

    def _angles(self) -> list[float]:
        return [joint.position(self._entities)[0] for joint in self._joints]

    def _pose(self, model: str, link: str) -> list[float]:
        entity = self._model(model).link_by_name(self._entities, link)
        pose = Link(entity).world_pose(self._entities)
        turn = pose.rot()
        return [pose.x(), pose.y(), pose.z(), turn.w(), turn.x(), turn.y(), turn.z()]

    def _exists(self, name: str) -> bool:
        return bool(self._world.model_by_name(self._entities, name))

    def _model(self, name: str) -> Model:
        if name not in self._models:
            if not self._exists(name):
                raise LookupError(f"no model is called {name}")
            self._models[name] = Model(self._world.model_by_name(self._entities, name))
        return self._models[name]

    def _ask(self, service: str, request: Any) -> None:
        topic = f"/world/{self._world.name(self._entities)}/{service}"
        answered, reply = self._node.request(
            topic, request, type(request), Boolean, _SERVICE_MILLISECONDS
        )
        if not (answered and reply.data):
            raise RuntimeError(f"{topic} failed")


def _start_child(command: Sequence[str], **options: Any) -> None:
    """The kernel ends it when this process ends, even by a crash or SIGKILL."""
    prctl = ctypes.CDLL(None).prctl
    follow_parent = partial(prctl, _PR_SET_PDEATHSIG, signal.SIGKILL)
    _children.append(subprocess.Popen(command, preexec_fn=follow_parent, **options))


def _start_screen() -> str:
    """The name of a new virtual display."""
    reading, writing = os.pipe()
    options = ["-displayfd", str(writing), "-screen", "0", "64x64x24", "-nolisten", "tcp"]
    _start_child(["Xvfb", *options, "-noreset"], pass_fds=[writing], stderr=subprocess.DEVNULL)
    os.close(writing)
    with open(reading) as announcement:
        if number := announcement.readline().strip():
            return f":{number}"
    sys.exit("Xvfb did not start")


def _harden_contacts() -> None:
    """SDF cannot set these. By default a card that lands takes half a second to surface."""
    dart = ctypes.CDLL(str(min(Path(sys.prefix).glob("lib/libdart.so*"))))
    settings = {"setErrorReductionParameter": 0.5, "setMaxErrorReductionVelocity": 0.02}
    for name, value in settings.items():
        dart[f"_ZN4dart10constraint17ContactConstraint{len(name)}{name}Ed"](ctypes.c_double(value))


def _leave_on_hang_up(socket: int) -> None:
    watch = select.poll()
    watch.register(socket, select.POLLHUP)
    watch.poll()
    _leave()


def _leave() -> NoReturn:
    """The client has hung up. Gazebo's own shut-down can hang, and has nothing to save."""
    shutil.rmtree(Path(sys.argv[1]).parent, ignore_errors=True)
    for child in _children:
        child.kill()
        child.wait()
    os._exit(0)


def main(world_file: str, socket: str, *gui_command: str) -> None:
    if gui_command:
        _start_child(gui_command)
    os.environ["DISPLAY"] = _start_screen()
    threading.Thread(target=_leave_on_hang_up, args=[int(socket)], daemon=True).start()
    set_verbosity(1)
    _harden_contacts()
    fixture = TestFixture(world_file)
    fixture.on_pre_update(Bridge(Connection(int(socket))).on_iteration)
    fixture.finalize()
    # Gazebo's handlers would wait for an iteration to end, and it ends only on request.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    fixture.server().run(True, 0, False)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""One arm's commands, its endpoint, and its inverse kinematics service."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import rospy
from geometry_msgs.msg import Point, Pose, Quaternion, Twist, Vector3
from sensor_msgs.msg import JointState
from std_msgs.msg import Empty, Float64

from baxter_poker.geometry.kinematics import joint_names, untucked
from baxter_poker.geometry.poses import Array, from_quaternion, quaternion, rotation_vector
from baxter_poker.msg import (
    CollisionAvoidanceState,
    CollisionDetectionState,
    EndpointState,
    JointCommand,
)
from baxter_poker.ros.simulator.scheduler import Scheduler
from baxter_poker.sim.robot.baxter import FIRST_SPEED_RATIO, SimulatedBaxter
from baxter_poker.sim.world.protocol import ARM_JOINTS
from baxter_poker.srv import SolvePositionIK, SolvePositionIKRequest, SolvePositionIKResponse
from baxter_poker.table.layout import Side, other

_POSITION_MODES = (JointCommand.POSITION_MODE, JointCommand.RAW_POSITION_MODE)
_INSTANT = 0.01  # seconds


class Limb:
    def __init__(self, scheduler: Scheduler, baxter: SimulatedBaxter, side: Side) -> None:
        self._scheduler = scheduler
        self._baxter = baxter
        self._side: Side = side
        self._names = joint_names(side)
        self._speed_ratio = 1.0 if scheduler.quirks.rethink else FIRST_SPEED_RATIO
        limb = f"/robot/limb/{side}"
        scheduler.publish(f"{limb}/endpoint_state", EndpointState, 100, self._endpoint)
        scheduler.subscribe(f"{limb}/joint_command", JointCommand, self._command)
        service = f"/ExternalTools/{side}/PositionKinematicsNode/IKService"
        rospy.Service(service, SolvePositionIK, self._solve)
        if scheduler.quirks.rethink:
            baxter.set_timeout(side, math.inf)
            return
        scheduler.subscribe(f"{limb}/set_speed_ratio", Float64, self._set_speed_ratio)
        scheduler.subscribe(
            f"{limb}/joint_command_timeout", Float64, lambda m: baxter.set_timeout(side, m.data)
        )
        scheduler.publish_io(
            f"{limb}/collision_detection_state", CollisionDetectionState, self._collision
        )
        scheduler.publish_io(
            f"{limb}/collision_avoidance_state", CollisionAvoidanceState, self._avoidance
        )
        scheduler.subscribe(
            f"{limb}/suppress_collision_avoidance", Empty, lambda _: baxter.suppress_avoidance(side)
        )

    def _set_speed_ratio(self, ratio: Any) -> None:
        self._speed_ratio = ratio.data

    def _command(self, command: Any) -> None:
        if command.mode in _POSITION_MODES:
            ratio, before = self._speed_ratio, self._baxter.commanded(self._side)
            angles = self._merged(before, command.names, command.command)
        elif command.mode == JointCommand.VELOCITY_MODE:
            ratio, speeds = 1.0, self._merged(np.zeros(7), command.names, command.command)
            angles = self._baxter.servos.commands_for(ARM_JOINTS[self._side], speeds)
        else:
            rospy.logwarn_once("the simulator takes only position and velocity commands")
            return
        self._baxter.set_speed_ratio(self._side, ratio)
        self._baxter.command(self._side, angles)

    def _collision(self) -> Any:
        felt = self._baxter.feels_a_collision(self._side)
        return CollisionDetectionState(self._scheduler.header(), felt)

    def _avoidance(self) -> Any:
        pushed = self._side in self._baxter.avoidance.pushing
        objects = [f"{other(self._side)}_hand"] if pushed else []
        return CollisionAvoidanceState(self._scheduler.header(), pushed, objects)

    def _endpoint(self) -> Any:
        angles = self._baxter.joints(self._side)
        onward = angles + self._baxter.speeds[ARM_JOINTS[self._side]] * _INSTANT
        tip, soon = self._baxter.arms[self._side].tip(np.array([angles, onward]))
        w, x, y, z = quaternion(tip)
        linear = (soon - tip)[:3, 3] / _INSTANT
        angular = rotation_vector(soon[:3, :3] @ tip[:3, :3].T) / _INSTANT
        return EndpointState(
            header=self._scheduler.header("base"),
            pose=Pose(Point(*tip[:3, 3]), Quaternion(x, y, z, w)),
            twist=Twist(Vector3(*linear), Vector3(*angular)),
        )

    def _solve(self, request: Any) -> Any:
        answers = [self._solve_one(request, index) for index in range(len(request.pose_stamp))]
        return SolvePositionIKResponse(
            [
                JointState(name=self._names, position=angles) if mode else JointState()
                for mode, angles in answers
            ],
            [mode != 0 for mode, _ in answers],
            bytes(mode for mode, _ in answers),
        )

    def _solve_one(self, request: Any, index: int) -> tuple[int, list[float]]:
        """The seed mode that worked, or 0, and its angles."""
        wanted = request.pose_stamp[index].pose
        place, turn = wanted.position, wanted.orientation
        target = from_quaternion((place.x, place.y, place.z), (turn.w, turn.x, turn.y, turn.z))
        current = self._baxter.joints(self._side)
        seeds = {
            SolvePositionIKRequest.SEED_CURRENT: current,
            SolvePositionIKRequest.SEED_NS_MAP: untucked(self._side),
        }
        for given in request.seed_angles[index : index + 1]:
            seeds[request.SEED_USER] = self._merged(current, given.name, given.position)
        for mode in sorted(seeds):
            if request.seed_mode in (mode, SolvePositionIKRequest.SEED_AUTO):
                angles = self._baxter.arms[self._side].solve(target, seeds[mode])
                if angles is not None:
                    return mode, angles.tolist()
        return 0, []

    def _merged(self, angles: Array, names: list[str], values: list[float]) -> Array:
        given = dict(zip(names, values))
        return np.array([given.get(name, angle) for name, angle in zip(self._names, angles)])

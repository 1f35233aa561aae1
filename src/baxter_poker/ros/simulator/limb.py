"""One arm's commands, its endpoint, and its inverse kinematics service."""

from __future__ import annotations

from typing import Any

import numpy as np
import rospy
from sensor_msgs.msg import JointState
from std_msgs.msg import Float64

from baxter_poker.msg import CollisionDetectionState, DigitalIOState, EndpointState, JointCommand
from baxter_poker.robot.geometry import Array, from_quaternion, quaternion
from baxter_poker.robot.kinematics import untucked
from baxter_poker.robot.protocol import joint_names
from baxter_poker.ros.simulator.bus import Bus
from baxter_poker.sim.baxter import SimulatedBaxter
from baxter_poker.srv import SolvePositionIK, SolvePositionIKRequest, SolvePositionIKResponse
from baxter_poker.table.layout import Side

_POSITION_MODES = (JointCommand.POSITION_MODE, JointCommand.RAW_POSITION_MODE)


class Limb:
    def __init__(self, bus: Bus, baxter: SimulatedBaxter, side: Side) -> None:
        self._bus = bus
        self._baxter = baxter
        self._side: Side = side
        self._names = joint_names(side)
        limb = f"/robot/limb/{side}"
        bus.publish(f"{limb}/endpoint_state", EndpointState, 100, self._endpoint)
        bus.subscribe(f"{limb}/joint_command", JointCommand, self._command)
        bus.subscribe(
            f"{limb}/set_speed_ratio", Float64, lambda m: baxter.set_speed_ratio(side, m.data)
        )
        bus.subscribe(
            f"{limb}/joint_command_timeout", Float64, lambda m: baxter.set_timeout(side, m.data)
        )
        bus.publish(
            f"{limb}/collision_detection_state", CollisionDetectionState, 20, self._collision
        )
        bus.publish(f"/robot/digital_io/{side}_lower_cuff/state", DigitalIOState, 20, self._cuff)
        service = f"/ExternalTools/{side}/PositionKinematicsNode/IKService"
        rospy.Service(service, SolvePositionIK, self._solve)

    def _command(self, command: Any) -> None:
        if command.mode not in _POSITION_MODES:
            rospy.logwarn_once("the simulator takes only position commands")
            return
        angles = self._merged(self._baxter.commanded(self._side), command.names, command.command)
        self._baxter.command(self._side, angles)

    def _collision(self) -> Any:
        return CollisionDetectionState(collision_state=self._side in self._baxter.colliding)

    def _cuff(self) -> Any:
        return DigitalIOState(int(self._side in self._baxter.cuffs_held), True)

    def _endpoint(self) -> Any:
        tip = self._baxter.arms[self._side].tip(self._baxter.joints(self._side))
        state = EndpointState()
        state.header.stamp, state.header.frame_id = self._bus.stamp, "base"
        position, orientation = state.pose.position, state.pose.orientation
        position.x, position.y, position.z = tip[:3, 3]
        orientation.w, orientation.x, orientation.y, orientation.z = quaternion(tip)
        return state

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
            seeds[SolvePositionIKRequest.SEED_USER] = self._merged(
                current, given.name, given.position
            )
        for mode in sorted(seeds):
            if request.seed_mode in (mode, SolvePositionIKRequest.SEED_AUTO):
                angles = self._baxter.arms[self._side].solve(target, seeds[mode])
                if angles is not None:
                    return mode, angles.tolist()
        return 0, []

    def _merged(self, angles: Array, names: list[str], values: list[float]) -> Array:
        given = dict(zip(names, values))
        return np.array([given.get(name, angle) for name, angle in zip(self._names, angles)])

"""Baxter's own controllers, with the faults of the real ones, over any `World`."""

from __future__ import annotations

import math
from typing import Sequence

import numpy as np

from baxter_poker.geometry.kinematics import Arm, untucked
from baxter_poker.geometry.poses import Array, Image
from baxter_poker.interfaces.robot import Cause
from baxter_poker.sim.robot.avoidance import Avoidance
from baxter_poker.sim.robot.contact import Contacts
from baxter_poker.sim.robot.encoders import Encoders
from baxter_poker.sim.robot.grippers import USUAL_ATTEMPT_SECONDS, Grippers
from baxter_poker.sim.robot.model import to_urdf
from baxter_poker.sim.robot.servos import TICK, Servos
from baxter_poker.sim.robot.traits import JointTraits, Traits
from baxter_poker.sim.tabletop import Tabletop
from baxter_poker.sim.world.protocol import ARM_JOINTS, JOINT_ORDER, World
from baxter_poker.sim.world.scene import Scene
from baxter_poker.table.layout import SIDES, Side, Table

FIRST_ANGLES = np.concatenate([untucked("left"), untucked("right"), [0.0]])
HEAD = 14
LCD_SHAPE = (600, 1024, 3)
FIRST_SPEED_RATIO = 0.3
_STILL = 0.02  # rad/s


class SimulatedBaxter:
    """A `Robot`. Each joint trails its command, and is off by a little that it cannot sense."""

    def __init__(
        self,
        world: World,
        tabletop: Tabletop,
        scene: Scene,
        table: Table,
        traits: Traits,
        unsensed: Array,
        rng: np.random.Generator,
        recorded_jitter: Sequence[Array] = (),
    ) -> None:
        self._world = world
        self._urdf = to_urdf(scene.links)
        self.traits = traits
        self.arms = {side: Arm(self._urdf, side, table.arms.gripper(side).length) for side in SIDES}
        cups = {side: arm.cup for side, arm in traits.arms.items()}
        self.grippers = Grippers(world, tabletop, table.arms, self._true_tip, cups, rng)
        self.contacts = Contacts(self.arms, self.grippers, tabletop, table)
        self.avoidance = Avoidance(self.arms, traits.keeps_apart)
        limbs = [*(traits.arms[side].joints for side in SIDES), (JointTraits(),)]
        joints = [joint for limb in limbs for joint in limb]
        limits = {link.joint: link.limits for link in scene.links}
        self._lower, self._upper, described, _ = np.array([limits[j] for j in JOINT_ORDER]).T
        self._top_speed = np.minimum(described, [joint.top_speed for joint in joints])
        self._unsensed = unsensed
        self.servos = Servos(limbs, FIRST_ANGLES - unsensed)
        self._encoders = Encoders([joint.jitter for joint in joints], rng, recorded_jitter)
        self.true_angles = world.joint_angles()
        """In `JOINT_ORDER`. Each step makes new arrays, of these and of the three below."""
        self.true_speeds = np.zeros(len(JOINT_ORDER))
        self.angles, self.speeds = self._encoders.read(self.servos.angles, self.true_speeds)
        """As the robot measures them."""
        self._speed_ratios = np.full(len(JOINT_ORDER), FIRST_SPEED_RATIO)
        self._timeouts = dict.fromkeys(SIDES, 0.2)
        self.silences = dict.fromkeys(SIDES, math.inf)
        """Seconds since each arm was last commanded."""
        self.enabled = True
        self.stopped = False
        self.estop_pressed = False
        self.cuffs_held: set[Side] = set()
        self.buttons_held: set[Side] = set()
        self.colliding: set[Side] = set()
        """The arms that something outside the simulation has bumped into."""
        self.clock_offset = 0.0
        """Seconds by which the stamps on the robot's messages are off."""
        self.lcd: Image = np.zeros(LCD_SHAPE, np.uint8)

    def step(self) -> None:
        powered = [side for side in SIDES if self.enabled and side not in self.cuffs_held]
        for side, joints in ARM_JOINTS.items():
            if side not in powered or self.silences[side] >= self._timeouts[side]:
                self.servos.hold(joints)
            self.silences[side] += TICK
        before = self.servos.angles.copy()
        self.servos.step(self._speed_ratios * self._top_speed)
        self.avoidance.deflect(before, self.servos.angles, powered)
        targets = self.servos.angles + self._unsensed
        self.contacts.step(targets)
        self._world.step(targets, TICK, clear=not self.contacts.touching)
        before, self.true_angles = self.true_angles, self._world.joint_angles()
        self.true_speeds = (self.true_angles - before) / TICK
        sensed = self.true_angles - self._unsensed
        self.angles, self.speeds = self._encoders.read(sensed, self.true_speeds)
        self.grippers.step(TICK)

    def true_joints(self, side: Side) -> Array:
        return self._world.joint_angles()[ARM_JOINTS[side]]

    def moving_arms(self) -> list[Side]:
        moving = np.abs(self.true_speeds) > _STILL
        return [side for side in SIDES if moving[ARM_JOINTS[side]].any()]

    def distance_to_go(self, side: Side) -> float:
        """The most by which a joint has yet to move, under its last command."""
        return float(self.servos.to_go()[ARM_JOINTS[side]].max())

    def commanded(self, side: Side) -> Array:
        return np.array(self.servos.commands[ARM_JOINTS[side]])

    def feels_a_collision(self, side: Side) -> bool:
        return side in self.colliding or self.contacts.felt(side)

    def enable(self, enabled: bool) -> None:
        self.enabled = enabled and not self.stopped

    def stop(self) -> None:
        self.enabled, self.stopped = False, True

    def press_estop(self, pressed: bool) -> None:
        """Letting the button go leaves the robot stopped until it is reset."""
        self.estop_pressed = pressed
        if pressed:
            self.stop()

    def reset(self) -> None:
        self.enabled, self.stopped = False, self.estop_pressed

    def turn_head(self, angle: float, speed_ratio: float = FIRST_SPEED_RATIO) -> None:
        self.servos.commands[HEAD] = np.clip(angle, self._lower[HEAD], self._upper[HEAD])
        self._speed_ratios[HEAD] = speed_ratio

    def set_speed_ratio(self, side: Side, ratio: float) -> None:
        self._speed_ratios[ARM_JOINTS[side]] = min(max(ratio, 0.0), 1.0)

    def set_timeout(self, side: Side, seconds: float) -> None:
        self._timeouts[side] = seconds

    def description(self) -> str:
        return self._urdf

    def alarms(self) -> set[Cause]:
        raised = {
            Cause.ESTOP: not self.enabled,
            Cause.CUFF: self.cuffs_held,
            Cause.COLLISION: any(map(self.feels_a_collision, SIDES)),
        }
        return {cause for cause, on in raised.items() if on}

    def joints(self, side: Side) -> Array:
        return np.asarray(self.angles[ARM_JOINTS[side]])

    def command(self, side: Side, angles: Array) -> None:
        joints = ARM_JOINTS[side]
        if np.isfinite(angles).all():
            self.servos.commands[joints] = np.clip(angles, self._lower[joints], self._upper[joints])
            self.silences[side] = 0.0

    def suppress_avoidance(self, side: Side) -> None:
        self.avoidance.suppress(side)

    def grip(self, side: Side) -> None:
        self.grippers.grip(side, USUAL_ATTEMPT_SECONDS)

    def release(self, side: Side) -> None:
        self.grippers.release(side)

    def holding(self, side: Side) -> bool:
        return self.grippers[side].holding

    def vacuum(self, side: Side) -> float:
        return self.grippers[side].vacuum

    def set_suction(self, side: Side, threshold: float, blow_off: float) -> None:
        gripper = self.grippers[side]
        gripper.threshold, gripper.blow_off = threshold, blow_off

    def button(self, side: Side) -> bool:
        return side in self.buttons_held

    def show(self, image: Image) -> None:
        """A picture of another size sits in the top left corner, as it does on the robot."""
        lcd, part = np.zeros(LCD_SHAPE, np.uint8), image[: LCD_SHAPE[0], : LCD_SHAPE[1]]
        lcd[: part.shape[0], : part.shape[1]] = part
        self.lcd = lcd
        self._world.show(lcd)

    def _true_tip(self, side: Side) -> Array:
        return self.arms[side].tip(self.true_joints(side))

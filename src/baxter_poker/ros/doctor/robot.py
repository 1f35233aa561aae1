"""The checks that listen to the robot. None of them publishes a message."""

from __future__ import annotations

import statistics
import time
from contextlib import suppress
from typing import Any, Callable, Iterator

import rospy
from sensor_msgs.msg import JointState
from std_msgs.msg import Empty

from baxter_poker.msg import AssemblyState, EndEffectorProperties, EndEffectorState
from baxter_poker.ros.doctor.findings import Finding, failed, ok, warning
from baxter_poker.ros.drivers.cameras import TopicCameras, open_camera, powered_cameras
from baxter_poker.ros.drivers.grippers import KINDS, gripper_topic
from baxter_poker.ros.drivers.settings import DriverSettings
from baxter_poker.ros.drivers.signals import Latest, touch_sensors
from baxter_poker.ros.launching.master import STATE_TOPIC, Graph, in_time
from baxter_poker.table.layout import SIDES, Side, Table

_PATIENCE_SECONDS = 4.0
_LARGEST_OFFSET = 0.5
_DARK = 20  # mean grey level
_STOP_TOPIC = "/robot/set_super_stop"
_ENABLE = "enable it: `rosrun baxter_tools enable_robot.py -e`"


def examine_robot(graph: Graph, table: Table) -> Iterator[Finding]:
    """Ends early if nothing is heard from the robot."""
    rospy.init_node("doctor", [], anonymous=True, disable_rosout=True, disable_signals=True)
    state = Latest(STATE_TOPIC, AssemblyState)
    if not _soon(lambda: state.message):
        yield failed(
            "traffic in",
            f"nothing arrives on {STATE_TOPIC}",
            "mend any failure above, and let the robot through this computer's firewall",
        )
        return
    yield ok("traffic in", "the robot's state arrives")
    yield _check_traffic_out(graph)
    yield _check_clock(graph)
    yield check_estop(state.message)
    yield _check_touch(graph)
    for side in SIDES:
        yield _check_camera(side, "/cameras/list" in graph.services)
    for side in SIDES:
        yield _check_gripper(side, table.arms.gripper(side).kind)


def check_estop(state: Any) -> Finding:
    reset = f"reset the robot (`rosrun baxter_tools enable_robot.py -r`), then {_ENABLE}"
    if state.estop_button == state.ESTOP_BUTTON_PRESSED:
        cause = "the E-stop is pressed, or its plug is loose"
        return failed("e-stop", cause, f"when it is safe, release it, {reset}")
    if state.estop_button == state.ESTOP_BUTTON_RELEASED:
        return failed("e-stop", "the E-stop is released, but the robot has not been reset", reset)
    if state.stopped:
        return failed("e-stop", "the robot was stopped by software or by a fault", reset)
    if not state.enabled:
        untuck = "if its arms are tucked, use `rosrun baxter_tools tuck_arms.py -u` instead"
        return failed("e-stop", "the robot is not enabled", f"{_ENABLE}; {untuck}")
    if state.error:
        return warning("e-stop", "the robot is enabled, but reports an error", "read /diagnostics")
    return ok("e-stop", "released, and the robot is enabled")


def _check_traffic_out(graph: Graph) -> Finding:
    """It is the subscriber that connects, so to advertise a topic is enough."""
    listeners = set(graph.subscribers.get(_STOP_TOPIC, ()))
    publisher = rospy.Publisher(_STOP_TOPIC, Empty, queue_size=1)
    if _soon(lambda: listeners & {link.endpoint_id for link in publisher.impl.connections}):
        return ok("traffic out", "the robot connects to this computer")
    return failed(
        "traffic out",
        "the robot does not connect to this computer, so commands would vanish",
        "set ROS_IP to this computer's address on the robot's network, and open its firewall",
    )


def _check_clock(graph: Graph) -> Finding:
    if not rospy.rostime.is_wallclock() and not _soon(rospy.get_time):
        if "/clock" in graph.publishers:
            return failed("clock", "the simulator's clock is not running", "unpause it")
        remedy = "run `rosparam delete /use_sim_time`, and restart any node started since"
        return failed("clock", "/use_sim_time is set, and no clock is running", remedy)
    leads: list[float] = []
    listener = rospy.Subscriber(
        "/robot/joint_states",
        JointState,
        lambda joints: leads.append(joints.header.stamp.to_sec() - rospy.get_time()),
    )
    _soon(lambda: len(leads) >= 20)
    listener.unregister()
    if not leads:
        return failed("clock", "nothing arrives on /robot/joint_states", "reboot the robot")
    lead = statistics.median(leads)
    detail = f"the robot's is {abs(lead):.2f} s {'ahead of' if lead > 0 else 'behind'} ours"
    if abs(lead) < _LARGEST_OFFSET:
        return ok("clock", detail)
    return warning(
        "clock",
        f"{detail}; the game does not mind, but tf and recordings do",
        "give both the same NTP server and reboot the robot, whose clock jumps only at boot",
    )


def _check_touch(graph: Graph) -> Finding:
    cuffs, collisions = touch_sensors()
    _soon(lambda: all(sensor.message for sensor in cuffs + collisions))
    if silent := [sensor.topic for sensor in cuffs + collisions if not sensor.message]:
        if "/clock" in graph.publishers:
            detail = "this simulator reports no cuffs or collisions"
            return warning("touch", detail, "play with baxter_sim.launch")
        return failed("touch", f"nothing arrives on {silent[0]}", "reboot the robot")
    if any(c.message.state for c in cuffs) or any(c.message.collision_state for c in collisions):
        return failed("touch", "a cuff is squeezed or an arm is pushed", "stand clear of the arms")
    return ok("touch", "cuffs and collisions are reported")


def _check_camera(side: Side, has_services: bool) -> Finding:
    check, name = f"{side} camera", f"{side}_hand_camera"
    try:
        if has_services and name not in in_time(powered_cameras):
            remedy = "run `rosservice call /cameras/close head_camera`, and wait 5 s"
            return failed(check, "has no power, which only two cameras can have", remedy)
    except (rospy.ServiceException, TimeoutError) as error:
        return failed(check, f"/cameras/list fails ({error})", "reboot the robot")
    frame = TopicCameras().frame(side)
    if frame is None and has_services:  # it may only be closed
        with suppress(rospy.ServiceException, TimeoutError):
            in_time(lambda: open_camera(name, DriverSettings()))
            frame = TopicCameras().frame(side)
    if frame is None:
        remedy = "run `rosservice call /cameras/reset`; if that does not help, reboot the robot"
        return failed(check, "delivers no frames", remedy)
    image, _ = frame
    if image.mean() < _DARK:
        return failed(check, "delivers black frames", "uncover it, and light the table")
    return ok(check, f"delivers {image.shape[1]}x{image.shape[0]}")


def _check_gripper(side: Side, kind: str) -> Finding:
    check, topic = f"{side} gripper", gripper_topic(side)
    if kind == "none":
        return ok(check, "the table file uses none")
    state = Latest(f"{topic}/state", EndEffectorState)
    properties = Latest(f"{topic}/properties", EndEffectorProperties)
    if not _soon(lambda: state.message and properties.message):
        return failed(check, f"nothing arrives on {topic}", "check its cable, and reboot the robot")
    if (found := KINDS.get(properties.message.ui_type, "none")) != kind:
        return failed(
            check,
            f"the table file says {kind}, and the robot reports {found}",
            f"correct arms.{side} in the table file, or fit that gripper",
        )
    if state.message.error == EndEffectorState.STATE_TRUE:
        return failed(check, f"{kind}, and reports an error", "clear it, and reseat its cable")
    if kind == "electric" and state.message.calibrated != EndEffectorState.STATE_TRUE:
        return ok(check, "electric; the game will calibrate it")
    return ok(check, kind if kind == "electric" else "suction; its air supply was not tried")


def _soon(condition: Callable[[], object]) -> bool:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return bool(condition())

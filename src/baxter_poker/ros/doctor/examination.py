"""Every check, in the order in which one depends on another."""

from __future__ import annotations

import os
from importlib.util import find_spec
from typing import Iterator

from baxter_poker.ros.doctor import network
from baxter_poker.ros.doctor.findings import Finding, Status, failed, ok
from baxter_poker.ros.launching.master import STATE_TOPIC, Master, MasterError
from baxter_poker.table.layout import SIDES, Table

CHECKS = (
    *("master", "names", "address", "state publisher", "version", "reach"),
    *("traffic in", "traffic out", "clock", "e-stop", "touch"),
    *(f"{side} {part}" for part in ("camera", "gripper") for side in SIDES),
)


def examine(master: Master, table: Table) -> Iterator[Finding]:
    """A finding for each of `CHECKS`."""
    left = list(CHECKS)
    try:
        for finding in _findings(master, table):
            left.remove(finding.check)
            yield finding
    except MasterError as error:
        yield failed("master", error.cause, error.REMEDY)
    for check in left:
        if check != "master":
            yield Finding(check, Status.SKIPPED, "needs what failed above")


def _findings(master: Master, table: Table) -> Iterator[Finding]:
    graph = master.graph()
    robots = master.living(graph.publishers.get(STATE_TOPIC, []))
    nodes = {
        node
        for topic, publishers in graph.publishers.items()
        if topic.startswith(("/robot/", "/cameras/"))
        for node in publishers
    }
    yield ok("master", f"answers at {master.uri}")
    yield network.check_names(map(master.address, nodes))
    yield network.check_address(master.uri, os.environ)
    yield network.check_publishers(robots)
    if not robots:
        return
    yield network.check_version(master.parameter("/rethink/software_version"))
    yield network.check_reach(master.parameter("/robot_description"), table)
    if not (find_spec("rospy") and find_spec("baxter_poker.msg")):
        remedy = "use `./run doctor`, or source the catkin workspace that holds this package"
        yield failed("traffic in", "ROS cannot be imported", remedy)
        return
    from baxter_poker.ros.doctor.robot import examine_robot

    yield from examine_robot(graph, table)

"""The checks that need only the master. Imports no ROS."""

from __future__ import annotations

import ipaddress
import socket
from typing import Callable, Iterable, Mapping
from urllib.parse import urlsplit

from baxter_poker.errors import InputError
from baxter_poker.robot.planning.postures import Postures, UnreachableError
from baxter_poker.ros.doctor.findings import Finding, failed, ok, warning
from baxter_poker.ros.launching.master import STATE_TOPIC, in_time
from baxter_poker.table.layout import Table

Resolver = Callable[[str], str]

_VERSION = "1.2.0"


def resolve(host: str) -> str:
    """An address, or nothing."""
    try:
        return in_time(lambda: socket.gethostbyname(host))
    except (OSError, UnicodeError):
        return ""


def check_names(node_uris: Iterable[str], look_up: Resolver = resolve) -> Finding:
    hosts = sorted({urlsplit(uri).hostname or "" for uri in node_uris} - {""})
    if unknown := [host for host in hosts if not look_up(host)]:
        return failed(
            "names",
            f"{', '.join(unknown)} does not resolve, so topics are listed but no data arrives",
            f"add the line `ROBOT'S-ADDRESS {unknown[0]}` to /etc/hosts, or install libnss-mdns",
        )
    return ok("names", f"resolved {', '.join(hosts) or 'none, since there is no robot'}")


def check_address(
    master_uri: str, environment: Mapping[str, str], look_up: Resolver = resolve
) -> Finding:
    given = [name for name in ("ROS_HOSTNAME", "ROS_IP") if environment.get(name)]
    remedy = "unset ROS_HOSTNAME, and set ROS_IP to this computer's address on the robot's network"
    if _is_loopback(look_up(urlsplit(master_uri).hostname or "")):
        return ok("address", "the master is on this computer")
    if not given:
        return warning("address", "neither ROS_IP nor ROS_HOSTNAME is set", remedy)
    setting, address = f"{given[0]} is {environment[given[0]]}", look_up(environment[given[0]])
    if not address or _is_loopback(address):
        return failed("address", f"{setting}, which the robot cannot reach", remedy)
    if len(given) > 1:
        return warning("address", f"{setting}, and it overrides ROS_IP", remedy)
    return ok("address", setting)


def check_publishers(publishers: list[str]) -> Finding:
    if len(publishers) == 1:
        return ok("state publisher", f"{publishers[0]} alone publishes {STATE_TOPIC}")
    if publishers:
        return failed(
            "state publisher",
            f"{' and '.join(publishers)} each publish {STATE_TOPIC}",
            "stop the simulator or `rosbag play` that shares the robot's master",
        )
    return failed(
        "state publisher",
        f"nothing publishes {STATE_TOPIC}",
        "let the robot finish booting, and check that ROS_MASTER_URI names it",
    )


def check_version(version: object) -> Finding:
    if str(version).split(".")[:3] == _VERSION.split("."):
        return ok("version", f"the robot's software is {version}")
    return failed(
        "version",
        f"/rethink/software_version is {'not set' if version is None else version}",
        f"update the robot to the Research SDK {_VERSION}",
    )


def check_reach(urdf: object, table: Table) -> Finding:
    if not isinstance(urdf, str):
        return failed("reach", "/robot_description is not set", "let the robot finish booting")
    try:
        Postures(urdf, table).verify()
    except UnreachableError as error:
        return failed("reach", error.cause, f"{error.remedy} (see docs/table.md)")
    except InputError as error:
        return failed("reach", str(error), "then run this again")
    return ok("reach", "this robot's arms reach every place that the game takes them to")


def _is_loopback(address: str) -> bool:
    return bool(address) and ipaddress.ip_address(address).is_loopback

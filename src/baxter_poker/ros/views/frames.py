"""Poses as tf frames."""

from __future__ import annotations

from typing import Any, Iterable

import rospy
from geometry_msgs.msg import Quaternion, Transform, TransformStamped, Vector3
from std_msgs.msg import Header
from tf2_msgs.msg import TFMessage

from baxter_poker.geometry.poses import Array, pose, quaternion
from baxter_poker.table.layout import Table

BASE, TABLE = "base", "poker/table"


def to_transform(parent: str, child: str, where: Array, stamp: Any) -> Any:
    w, *xyz = quaternion(where)
    transform = Transform(Vector3(*where[:3, 3]), Quaternion(*xyz, w))
    return TransformStamped(Header(0, stamp, parent), child, transform)


def publish_fixed(transforms: Iterable[Any]) -> None:
    """Once in a node's life, since only its last message is latched."""
    rospy.Publisher("/tf_static", TFMessage, queue_size=1, latch=True).publish(list(transforms))


def table_frames(table: Table) -> list[Any]:
    """The middle of the table's top, and each spot on it."""
    x, y, now = sum(table.surface.x) / 2, sum(table.surface.y) / 2, rospy.get_rostime()
    spots = (
        to_transform(TABLE, f"poker/{name.replace(' ', '_')}", pose((at.x - x, at.y - y, 0)), now)
        for name, at in table.marked_spots().items()
    )
    return [to_transform(BASE, TABLE, pose((x, y, table.surface.z)), now), *spots]

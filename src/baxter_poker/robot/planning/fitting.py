"""A layout for a lab's own table, with every spot where this robot can work at it."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from typing import Iterator, NamedTuple

from msgspec.structs import replace

from baxter_poker.errors import InputError
from baxter_poker.robot.planning.postures import Postures, UnreachableError
from baxter_poker.table.arranging import NoRoomError, arranged
from baxter_poker.table.checks import PERSONS_ROOM
from baxter_poker.table.layout import BASE_HEIGHT, Placement, Surface, Table
from baxter_poker.table.placing import placed

_MOST_PULL = 0.05
"""How far the whole layout may be drawn towards Baxter, for a shallow table or a low one."""
_REACH_LOST = 0.4  # for each metre that the table is lower
_GENEROUS_ROOM = 0.2  # beyond the line
_EASY_HEIGHTS = (0.62, 0.9)
_WIDTHS = (0.8, 0.9, 1.0, 1.2, 1.3, 1.4)


class Top(NamedTuple):
    """A table's size, in metres."""

    width: float
    """Across Baxter."""
    depth: float
    height: float


def fitted(urdf: str, shipped: Table, top: Top) -> Table:
    """If there is no such layout, the error names the nearest table that has one."""
    least_depth = round(_line(shipped) - _MOST_PULL + PERSONS_ROOM, 2)
    if top.depth < least_depth:
        raise InputError(
            f"a table {top.depth:.2f} m deep leaves no room for the person beyond the arms' "
            f"reach; use one at least {least_depth:.2f} m deep"
        )
    try:
        return _fitted(urdf, shipped, top)
    except (NoRoomError, UnreachableError) as error:
        cause = error.cause if isinstance(error, UnreachableError) else error
    for size, better in _better_tops(top):
        with suppress(NoRoomError, UnreachableError):
            _fitted(urdf, shipped, better)
            raise InputError(f"{cause}; a table {size} would do")
    raise InputError(f"{cause}; use fewer colours of chip")


def _line(table: Table) -> float:
    """From the table's near edge to the person's zone."""
    return table.person_zone_x - table.surface.x[0]


def _fitted(urdf: str, shipped: Table, top: Top) -> Table:
    near, z = shipped.surface.x[0], top.height - BASE_HEIGHT
    rise, room = z - shipped.surface.z, top.depth - _line(shipped)
    pull = round(min(max(-rise * _REACH_LOST, _GENEROUS_ROOM - room, 0), _MOST_PULL), 2)
    wanted = replace(
        placed(shipped, Placement((-pull, 0, rise))),
        surface=Surface(z, (near, near + top.depth), (-top.width / 2, top.width / 2)),
    )
    table = arranged(wanted, lru_cache(maxsize=None)(Postures(urdf, wanted).reaches))
    postures = Postures(urdf, table)
    postures.verify()
    postures.verify_dealing()
    return table


def _better_tops(top: Top) -> Iterator[tuple[str, Top]]:
    lowest, highest = _EASY_HEIGHTS
    height = min(max(top.height, lowest), highest)
    taller = [f"{height:.2f} m high"] * (height != top.height)
    if taller:
        yield taller[0], top._replace(height=height)
    for width in (width for width in _WIDTHS if width > top.width):
        yield " and ".join([f"{width:.2f} m wide", *taller]), Top(width, top.depth, height)

"""What must hold of a table whatever the robot can reach."""

from __future__ import annotations

import math
import re
from itertools import combinations
from typing import Iterator, Tuple

from msgspec.structs import asdict

from baxter_poker.table.chips import largest_buy_in
from baxter_poker.table.layout import SIDES, Chips, Footprint, MeasuredArm, Table
from baxter_poker.table.spots import Area, Spot

MAX_TIP_SPEED = 0.25
MAX_SHIFT = 0.06
MAX_TURN = 4
TALLEST_STACK = 20
PERSONS_ROOM = 0.12
"""The least table beyond the line, for the person's own cards and chips."""
_MOST_MONEY = 1_000_000
_COLOUR_NAME = re.compile(r"(?!other$)[^\W\d][\w -]{0,23}")
_LOWEST_REST = 0.4
_JOINTS = 7

Problem = Tuple[str, str]
"""A key of the file, and the rest of a sentence about it."""


def problems(table: Table) -> Iterator[Problem]:
    """Later checks assume that earlier ones passed, so stop at the first problem."""
    yield from _out_of_range(table)
    for side in SIDES:
        for key, problem in implausible(table.robot.arm(side)):
            yield f"robot.{side}.{key}", problem
    yield from unplayable_chips(table.chips)
    if table.spots.person3_showdown and not table.spots.person2_showdown:
        yield "spots.person3_showdown", "is for a third person; add spots.person2_showdown first"
    yield from _unplayable_stakes(table)
    yield from _misplaced_spots(table)
    yield from _misplaced_poses(table)


def file_key(spot: Spot, table: Table) -> str:
    """The key in the file that places a named spot."""
    for index, stack in enumerate(table.chips.stacks):
        if spot == Area.STACK.at(stack.colour):
            return f"chips.stacks[{index}].at"
    return f"spots.{spot.area}" + f"[{spot.member}]" * spot.member.isdigit()


def implausible(arm: MeasuredArm) -> Iterator[Problem]:
    """Each range is well beyond what has been seen on any Baxter."""
    for key, values in {"lags": arm.lags, "inertias": arm.inertias}.items():
        if (arm.lags or arm.inertias) and len(values) != _JOINTS:
            yield key, f"has {len(values)} values; give {_JOINTS}, from s0 to w2, or calibrate"
    ranges: dict[str, tuple[float, float, float, str]] = {
        "vacuum_threshold": (arm.vacuum_threshold, 1, 90, "percent"),
        "blow_off": (arm.blow_off, 0, 1, "seconds"),
    }
    rows: dict[str, tuple[tuple[float, ...], float, float, str]] = {
        "lags": (arm.lags, 0, 1, "seconds"),
        "inertias": (arm.inertias, 0, 0.5, "seconds^2"),
    }
    if camera := arm.camera:
        ranges["camera.zoom"] = (camera.zoom, 0.94, 1.06, "times the reported focal length")
        rows["camera.shift"] = (camera.shift, -0.015, 0.015, "metres")
        rows["camera.turn"] = (camera.turn, -5, 5, "degrees")
        rows["camera.centre"] = (camera.centre, -0.06, 0.06, "focal lengths")
    for key, (values, least, most, unit) in rows.items():
        ranges.update({f"{key}[{i}]": (value, least, most, unit) for i, value in enumerate(values)})
    for key, (value, lowest, highest, unit) in ranges.items():
        if not lowest <= value <= highest:
            yield key, f"is {value:g}; use {lowest:g} to {highest:g} {unit}"


def unplayable_chips(chips: Chips) -> Iterator[Problem]:
    values, colours = chips.values, [stack.colour for stack in chips.stacks]
    if not values or values[0] < 1 or list(values) != sorted(set(values)):
        yield "chips.stacks", "must rise in value, from at least 1; give each colour its own"
    for index, stack in enumerate(chips.stacks):
        key = f"chips.stacks[{index}]"
        if not _COLOUR_NAME.fullmatch(stack.colour):
            yield key, f"is called {stack.colour!r}; name its colour in a word or two"
        if stack.colour in colours[:index]:
            yield key, f"is {stack.colour} again; give each value its own colour"
        if stack.value % chips.smallest:
            remedy = f"leave one out, or add a chip of {math.gcd(stack.value, chips.smallest)}"
            yield key, f"is {stack.value}, which {chips.smallest}s cannot change; {remedy}"


def _out_of_range(table: Table) -> Iterator[Problem]:
    cards, chips, arms, stakes = table.cards, table.chips, table.arms, table.stakes
    ranges = {
        "surface.z": (table.surface.z, -0.6, 0.3),
        "surface.x[0]": (table.surface.x[0], 0.25, 1),
        "surface.x[1]": (table.surface.x[1], round(table.person_zone_x + PERSONS_ROOM, 4), 5),
        "surface.y[0]": (table.surface.y[0], -5, -0.3),
        "surface.y[1]": (table.surface.y[1], 0.3, 5),
        "cards.width": (cards.width, 0.04, 0.1),
        "cards.length": (cards.length, 0.06, 0.15),
        "cards.thickness": (cards.thickness, 0.0002, 0.001),
        "chips.diameter": (chips.diameter, 0.025, 0.06),
        "chips.thickness": (chips.thickness, 0.001, 0.006),
        "chips.tallest_stack": (chips.tallest_stack, 4, TALLEST_STACK),
        "arms.left.length": (arms.left.length, 0.07, 0.16),
        "arms.right.length": (arms.right.length, 0.07, 0.16),
        "arms.cup_diameter": (arms.cup_diameter, 0.005, round(chips.diameter - 0.01, 4)),
        "arms.tip_speed": (arms.tip_speed, 0.02, MAX_TIP_SPEED),
        "arms.lag": (arms.lag, 0, 0.6),
        "stakes.big_blind": (stakes.big_blind, 1, _MOST_MONEY),
        "stakes.small_blind": (stakes.small_blind, 1, stakes.big_blind),
        "stakes.buy_in": (stakes.buy_in, stakes.big_blind, _MOST_MONEY),
        **{
            f"calibration.shift[{axis}]": (metres, -MAX_SHIFT, MAX_SHIFT)
            for axis, metres in enumerate(table.calibration.shift)
        },
    }
    if not abs(table.calibration.turn) <= MAX_TURN:
        yield "calibration.turn", f"is over {MAX_TURN} degrees; square the table up and calibrate"
    if not abs(table.person_zone_turn) <= 2 * MAX_TURN:
        yield "person_zone_turn", f"is over {2 * MAX_TURN} degrees; square the table up"
    if not 0.5 <= table.person_zone_x <= 3:
        yield "person_zone_x", f"is {table.person_zone_x}; use 0.5 to 3 (lengths are in metres)"
    for key, (value, least, most) in ranges.items():
        if not least <= value <= most:
            unit = " (lengths are in metres)" if isinstance(value, float) else ""
            yield key, f"is {value}; use {least:g} to {most:g}{unit}"


def _unplayable_stakes(table: Table) -> Iterator[Problem]:
    chips, buy_in = table.chips, table.stakes.buy_in
    for name, amount in asdict(table.stakes).items():
        if amount % chips.smallest:
            remedy = f"use a multiple of {chips.smallest}, the smallest chip"
            yield f"stakes.{name}", f"is {amount}; {remedy}"
    if (most := largest_buy_in(chips, table.most_players, buy_in)) < buy_in:
        remedy = f"lower it to {most}, add a colour or raise chips.tallest_stack"
        yield "stakes.buy_in", f"lets Baxter win more chips than its stacks hold; {remedy}"


def _misplaced_spots(table: Table) -> Iterator[Problem]:
    def half_size(spot: Footprint) -> tuple[float, float]:
        if spot.holds_chips:
            return table.chips.diameter / 2, table.chips.diameter / 2
        return table.cards.length / 2, table.cards.width / 2

    (near, far), (right, left) = table.surface.x, table.surface.y
    spots = [(file_key(name, table), spot) for name, spot in table.marked_spots().items()]
    for key, spot in spots:
        dx, dy = half_size(spot)
        if not (near + dx <= spot.x <= far - dx and right + dy <= spot.y <= left - dy):
            yield key, f"at ({spot.x:g}, {spot.y:g}) is off the table; move it inside `surface`"
        if spot.x + dx > table.line_x(spot.y):
            yield (
                key,
                f"at x = {spot.x:g} is in the person's zone, which no arm enters; move it closer",
            )
    for (key, spot), (rival_key, rival) in combinations(spots, 2):
        (dx, dy), (rival_dx, rival_dy) = half_size(spot), half_size(rival)
        if abs(spot.x - rival.x) < dx + rival_dx and abs(spot.y - rival.y) < dy + rival_dy:
            yield rival_key, f"overlaps {key}; move them apart"


def _misplaced_poses(table: Table) -> Iterator[Problem]:
    arms = table.arms
    if not arms.lifts_cards and "suction" in (arms.left.kind, arms.right.kind):
        yield "arms.card_arm", "has no suction cup; name the arm that has one"
    holds = {"arms.reading": arms.reading, "arms.handover": arms.handover}
    places = {"arms.rest_left": arms.rest_left, "arms.rest_right": arms.rest_right}
    for key, place in places.items():
        if place[2] < table.surface.z + _LOWEST_REST:
            yield key, f"is too low to watch for a hand; raise it {_LOWEST_REST} m above the table"
    places.update({f"{key}.at": hold.at for key, hold in holds.items()})
    for key, place in places.items():
        if not all(abs(metres) < 2 for metres in place) or place[2] < table.surface.z + 0.1:
            yield key, "must be within reach, and at least 0.1 m above the table"
    for key, hold in holds.items():
        if not 0.1 < math.hypot(*hold.facing) < 1000:
            yield f"{key}.facing", "is not a direction; give one such as [0, -1, 0]"
    forward, _, up = arms.reading.facing
    if forward > -0.2 * math.hypot(*arms.reading.facing) or up > 0:
        yield "arms.reading.facing", "could show the card to the person; turn it to -x, and not up"

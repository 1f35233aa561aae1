"""A light model of Baxter, built from the published figures of its kinematics."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from baxter_poker.sim.robot.traits import IDEAL, Traits
from baxter_poker.sim.world.shapes import ORIGIN, QUARTER, Colour, Limits, Link, Shape
from baxter_poker.table.layout import SIDES, Arms, Point3, Side

FLOOR_Z = -0.924
BELLOWS = 0.012
"""How far a cup gives."""
LCD_LINK = "display"
LCD_SIZE = (0.226, 0.1325)
"""The LCD looks along its link's z, with y up."""
HEAD_JOINT = "head_pan"

_RED, _DARK, _GREY = (0.72, 0.09, 0.09), (0.15, 0.15, 0.17), (0.55, 0.56, 0.58)
_BLUE = (0.1, 0.25, 0.6)
_H = QUARTER
_HEAD_LIMITS = Limits(-1.3963, 1.3963, 2, 20)
_HEAD_TILT = (1.75057, 0, _H)


def _rod(radius: float, start: float, end: float, colour: Colour, x: float = 0) -> Shape:
    return Shape("cylinder", (radius, end - start), colour, (x, 0, (start + end) / 2))


def _knuckle(radius: float, width: float, reach: float) -> tuple[Shape, ...]:
    """A hinge, and the neck that leads from it to the next joint."""
    neck = Shape("cylinder", (radius * 0.92, reach), _DARK, (reach / 2, 0, 0), (0, _H, 0))
    cap = _rod(radius * 0.55, -width / 2 - 0.003, width / 2 + 0.003, _GREY)
    return _rod(radius, -width / 2, width / 2, _DARK), cap, neck


def _limb(radius: float, length: float, offset: float) -> tuple[Shape, ...]:
    """A red shell that ends around the next hinge."""
    end = Shape("sphere", (radius * 1.05,), _RED, (offset / 2, 0, length - radius / 3))
    return _rod(radius, 0, length - radius / 3, _RED), end


# link, joint, xyz, rpy, limits, shapes
_ARM: tuple[tuple[str, str, Point3, Point3, Limits, tuple[Shape, ...]], ...] = (
    ("upper_shoulder", "s0", (0.055695, 0, 0.011038), ORIGIN,
     Limits(-1.70168, 1.70168, 1.5, 50), _limb(0.078, 0.27, 0.069)),
    ("lower_shoulder", "s1", (0.069, 0, 0.27035), (-_H, 0, 0),
     Limits(-2.147, 1.047, 1.5, 100), _knuckle(0.072, 0.16, 0.102)),
    ("upper_elbow", "e0", (0.102, 0, 0), (_H, 0, _H),
     Limits(-3.05418, 3.05418, 1.5, 50), _limb(0.066, 0.262, 0.069)),
    ("lower_elbow", "e1", (0.069, 0, 0.26242), (-_H, -_H, 0),
     Limits(-0.05, 2.618, 1.5, 50), _knuckle(0.06, 0.135, 0.104)),
    ("upper_forearm", "w0", (0.10359, 0, 0), (_H, 0, _H),
     Limits(-3.059, 3.059, 4, 15), _limb(0.054, 0.26, 0.01)),
    ("lower_forearm", "w1", (0.01, 0, 0.2707), (-_H, -_H, 0),
     Limits(-_H, 2.094, 4, 15), _knuckle(0.05, 0.115, 0.116)),
    ("wrist", "w2", (0.115975, 0, 0), (_H, 0, _H),
     Limits(-3.059, 3.059, 4, 15), (_rod(0.044, 0, 0.05, _RED), _rod(0.04, 0.05, 0.114, _DARK))),
)  # fmt: skip

_TORSO = (
    Shape("box", (0.24, 0.3, 0.5), _DARK, (-0.01, 0, 0.27)),
    Shape("cylinder", (0.135, 0.4), _RED, (0.02, 0, 0.33)),
    Shape("sphere", (0.135,), _RED, (0.02, 0, 0.52)),
    Shape("box", (0.2, 0.56, 0.1), _DARK, (0.03, 0, 0.08)),
    _rod(0.19, -0.06, 0.04, _DARK),
    _rod(0.045, 0.6, 0.72, _DARK, x=0.06),
)
_PEDESTAL = (
    _rod(0.09, FLOOR_Z, -0.06, _GREY),
    Shape("box", (0.8, 0.7, 0.06), _DARK, (0, 0, -0.87)),
)
_HEAD = (_rod(0.07, 0.02, 0.12, _DARK), _rod(0.085, 0.12, 0.145, _RED))
_SCREEN = (
    Shape("box", (0.27, 0.2, 0.04), _RED, (0, -0.005, -0.024)),
    Shape("box", (0.245, 0.175, 0.004), (0.02, 0.02, 0.02), (0, -0.005, -0.004)),
)

_OFFICIAL_MESHES: dict[str, tuple[str, Colour, Point3, Point3]] = {
    "torso": ("torso/base_link", _DARK, ORIGIN, ORIGIN),
    "pedestal": ("base/PEDESTAL", _DARK, ORIGIN, ORIGIN),
    "head": ("head/H0", _DARK, (0, 0, 0.00953), ORIGIN),
    "screen": ("head/H1", _RED, (0, -0.00953, -0.0347), (0, -_H, 0)),
    "upper_shoulder": ("upper_shoulder/S0", _RED, ORIGIN, ORIGIN),
    "lower_shoulder": ("lower_shoulder/S1", _DARK, ORIGIN, ORIGIN),
    "upper_elbow": ("upper_elbow/E0", _RED, ORIGIN, ORIGIN),
    "lower_elbow": ("lower_elbow/E1", _DARK, ORIGIN, ORIGIN),
    "upper_forearm": ("upper_forearm/W0", _RED, ORIGIN, ORIGIN),
    "lower_forearm": ("lower_forearm/W1", _DARK, ORIGIN, ORIGIN),
    "wrist": ("wrist/W2", _DARK, ORIGIN, ORIGIN),
}


def baxter_links(arms: Arms, meshes: Path | None = None, traits: Traits = IDEAL) -> list[Link]:
    """Every link below `base`, parents first, in the official `meshes` if those are given."""
    links = [
        Link("torso", "base", "torso_t0", shapes=_TORSO),
        Link("pedestal", "torso", "pedestal_fixed", shapes=_PEDESTAL),
        Link("head", "torso", HEAD_JOINT, (0.06, 0, 0.686), ORIGIN, _HEAD_LIMITS, _HEAD),
        Link("screen", "head", "head_nod", (0.1227, 0, 0), _HEAD_TILT, shapes=_SCREEN),
        Link(LCD_LINK, "screen", "display_joint", (0, -0.016, 0.002)),
        Link("head_camera", "head", "head_camera", (0.12839, 0, 0.06368), _HEAD_TILT),
        *(link for side in SIDES for link in _arm_links(side, arms, traits.arms[side].mount_shift)),
    ]
    return [_in_official_mesh(link, meshes) for link in links] if meshes else links


def find_official_meshes() -> Path | None:
    """The meshes of `baxter_description`, if that package is on `ROS_PACKAGE_PATH`."""
    for root in filter(None, os.environ.get("ROS_PACKAGE_PATH", "").split(os.pathsep)):
        for pattern in ("", "baxter_description/", "*/baxter_description/"):
            for torso in sorted(Path(root).glob(f"{pattern}meshes/torso/base_link.STL")):
                return torso.parents[1]
    return None


def to_urdf(links: Sequence[Link]) -> str:
    """The kinematics and the looks, as a robot gives them in `/robot_description`."""
    robot = Element("robot", name="baxter")
    SubElement(robot, "link", name="base")
    for link in links:
        SubElement(robot, "link", name=link.name).extend(
            _visual(s) for s in link.shapes if s.visible
        )
        kind = "revolute" if link.limits else "fixed"
        joint = SubElement(robot, "joint", name=link.joint, type=kind)
        SubElement(joint, "parent", link=link.parent)
        SubElement(joint, "child", link=link.name)
        SubElement(joint, "origin", xyz=_spaced(link.xyz), rpy=_spaced(link.rpy))
        if link.limits:
            SubElement(joint, "axis", xyz="0 0 1")
            names = ("lower", "upper", "velocity", "effort")
            SubElement(joint, "limit", dict(zip(names, map(str, link.limits))))
    return tostring(robot, encoding="unicode")


def _visual(shape: Shape) -> Element:
    visual, colour = Element("visual"), _spaced((*shape.colour, 1))
    SubElement(visual, "origin", xyz=_spaced(shape.xyz), rpy=_spaced(shape.rpy))
    if shape.file:
        measures = {"filename": shape.file.absolute().as_uri()}
    elif shape.kind == "box":
        measures = {"size": _spaced(shape.size)}
    else:
        measures = dict(zip(("radius", "length"), map(str, shape.size)))
    SubElement(SubElement(visual, "geometry"), shape.kind, measures)
    SubElement(SubElement(visual, "material", name=colour), "color", rgba=colour)
    return visual


def _spaced(numbers: Sequence[float]) -> str:
    return " ".join(map(str, numbers))


def _arm_links(side: Side, arms: Arms, shift: Point3) -> Iterator[Link]:
    sign = 1 if side == "left" else -1
    parent = f"{side}_arm_mount"
    mount = (0.024645 + shift[0], sign * 0.219645 + shift[1], 0.118588 + shift[2])
    yield Link(parent, "torso", f"{side}_torso_arm_mount", mount, (0, 0, sign * 0.7854))
    for name, joint, xyz, rpy, limits, shapes in _ARM:
        yield Link(f"{side}_{name}", parent, f"{side}_{joint}", xyz, rpy, limits, shapes)
        parent = f"{side}_{name}"
    hand, camera = f"{side}_hand", f"{side}_hand_camera"
    yield Link(hand, parent, hand, (0, 0, 0.11355), shapes=_gripper(arms, side))
    yield Link(camera, hand, camera, (0.03825, 0.012, 0.015355), (0, 0, -_H))
    yield Link(f"{side}_gripper", hand, f"{side}_endpoint", (0, 0, arms.gripper(side).length))


def _gripper(arms: Arms, side: Side) -> tuple[Shape, ...]:
    kind, length = arms.gripper(side).kind, arms.gripper(side).length
    give = length - BELLOWS
    hand = _rod(0.04, -0.06, 0, _DARK)._replace(solid=True, visible=False)
    if kind == "none":
        return (hand,)
    body = Shape("box", (0.036, 0.06, 0.016), _RED, (0, 0, 0.008))
    stem = _rod(0.004, 0.016, give, _GREY)._replace(solid=True)
    if kind == "suction":
        return hand, body, stem, _rod(arms.cup_diameter / 2, give, length - 0.0005, _BLUE)
    fingers = (
        Shape("box", (0.012, 0.004, length / 2), _GREY, (0, y, 0.75 * length + 0.002))
        for y in (-0.024, 0.024)
    )
    return hand, body, stem, _rod(0.008, give, length - 0.0005, _DARK), *fingers


def _in_official_mesh(link: Link, folder: Path) -> Link:
    if link.name == LCD_LINK:
        return link._replace(xyz=(0, -0.016, 0.004), rpy=(0.2618, 0, 0))  # that head tilts it more
    part = link.name.replace("left_", "").replace("right_", "")
    if part not in _OFFICIAL_MESHES:
        return link
    name, colour, xyz, rpy = _OFFICIAL_MESHES[part]
    file = folder / f"{name}.STL"
    shape = Shape("mesh", (), colour, xyz, rpy, file=file)
    return link._replace(shapes=(shape,)) if file.exists() else link

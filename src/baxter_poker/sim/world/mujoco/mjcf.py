"""A `Scene` in MuJoCo's own format."""

from __future__ import annotations

import math
from typing import Iterable, Mapping
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np

from baxter_poker.geometry.poses import Array, Image, pose, quaternion
from baxter_poker.sim.robot.model import LCD_LINK, LCD_SIZE
from baxter_poker.sim.world.protocol import JOINT_ORDER
from baxter_poker.sim.world.scene import VENEER, Piece, Scene, out_of_sight
from baxter_poker.sim.world.shapes import Link, Mesh, Shape, slab

FALLERS = ("card.0", "card.1", "chip.0", "chip.1")
"""Free bodies that stand in for a piece while it falls. Pieces at rest then cost nothing."""
LCD = "lcd"
HAND = "person_hand"
HIDDEN_GROUP = 3

# Arms and fallers each meet what is at rest, and not each other.
_AT_REST = {"contype": "0", "conaffinity": "1"}
_MOVING = {"contype": "1", "conaffinity": "0"}
_GHOST = {"contype": "0", "conaffinity": "0"}
_TO_MUJOCO_CAMERA = pose(rpy=(math.pi, 0, 0))


def to_mjcf(scene: Scene, pictures: Mapping[str, Image]) -> str:
    """Textures are declared blank, at the sizes of `pictures`, to be filled in once compiled."""
    root = Element("mujoco")
    SubElement(root, "compiler", angle="radian", inertiafromgeom="false")
    SubElement(root, "option", integrator="implicitfast")
    SubElement(root, "size", memory="16M")
    SubElement(root, "statistic", extent="1", center="0.6 0 0")
    _add_visual_settings(SubElement(root, "visual"), scene)
    assets, world = SubElement(root, "asset"), SubElement(root, "worldbody")
    for name, picture in pictures.items():
        size = {"height": str(picture.shape[0]), "width": str(picture.shape[1])}
        SubElement(assets, "texture", size, name=name, type="2d", builtin="flat")
        glow = "1" if name == LCD else "0"
        SubElement(assets, "material", name=name, texture=name, specular="0.1", emission=glow)
    SubElement(world, "light", directional="true", specular="0.15 0.15 0.15")
    for shape in scene.furniture:
        _add_shape(world, assets, shape, _AT_REST)
    if scene.veneer:
        _add_mesh(assets, VENEER, scene.veneer.mesh)
        placed = {**_GHOST, **_placement(scene.veneer.pose)}
        SubElement(world, "geom", placed, type="mesh", mesh=VENEER, material=VENEER)
    bodies = {"base": world}
    for link in scene.links:
        bodies[link.name] = _add_link(bodies[link.parent], assets, link)
    servos = SubElement(root, "actuator")
    for joint in JOINT_ORDER:
        SubElement(servos, "position", joint=joint, kp="6000", kv="60")
    panel = _numbers([LCD_SIZE[0] / 2, LCD_SIZE[1] / 2, 0.0005])
    SubElement(bodies[LCD_LINK], "geom", _GHOST, type="box", size=panel, material=LCD)
    for name, camera in scene.cameras.items():
        fovy = math.degrees(2 * math.atan(camera.height / 2 / camera.focal_length))
        placed = _placement(camera.pose @ _TO_MUJOCO_CAMERA)
        SubElement(bodies[camera.link], "camera", placed, name=name, fovy=str(fovy))
    _add_pieces(world, assets, scene)
    hand = SubElement(world, "body", _placement(out_of_sight(-9)), name=HAND, mocap="true")
    for shape in scene.hand:
        _add_shape(hand, assets, shape, _GHOST)
    return tostring(root, encoding="unicode")


def _add_visual_settings(visual: Element, scene: Scene) -> None:
    width = max(camera.width for camera in scene.cameras.values())
    height = max(camera.height for camera in scene.cameras.values())
    SubElement(visual, "global", offwidth=str(width), offheight=str(height))
    facets = {"numslices": "24", "numstacks": "10", "numquads": "1"}
    SubElement(visual, "quality", facets, offsamples="0", shadowsize="0")
    SubElement(visual, "map", znear="0.02", zfar="8")
    SubElement(visual, "headlight", diffuse="0.18 0.18 0.18", specular="0 0 0")


def _add_link(parent: Element, assets: Element, link: Link) -> Element:
    body = SubElement(parent, "body", _placement(pose(link.xyz, link.rpy)), name=link.name)
    if link.limits:
        body.set("gravcomp", "1")
        SubElement(body, "inertial", pos="0 0 0", mass="1.5", diaginertia="0.01 0.01 0.01")
        span = _numbers(link.limits[:2])
        SubElement(body, "joint", name=link.joint, range=span, armature="0.5", damping="40")
    for shape in link.shapes:
        _add_shape(body, assets, shape, _MOVING)
    return body


def _add_shape(body: Element, assets: Element, shape: Shape, contact: dict[str, str]) -> None:
    geom = SubElement(body, "geom", _placement(pose(shape.xyz, shape.rpy)), type=shape.kind)
    geom.attrib.update(contact if shape.solid else _GHOST, rgba=_numbers([*shape.colour, 1]))
    geom.set("group", "0" if shape.visible else str(HIDDEN_GROUP))
    if shape.kind == "mesh":
        geom.set("mesh", f"mesh.{len(assets)}")
        SubElement(assets, "mesh", name=geom.attrib["mesh"], file=str(shape.file))
    elif shape.kind == "cylinder" and not shape.solid:
        # MuJoCo's own has fifteen times the triangles, and they are what a frame costs.
        radius, length = shape.size
        geom.attrib.update(type="mesh", mesh=f"mesh.{len(assets)}")
        _add_mesh(assets, geom.attrib["mesh"], slab(2 * radius, 2 * radius, length, radius))
    elif shape.kind == "box":
        geom.set("size", _numbers(np.array(shape.size) / 2))
    else:
        geom.set("size", _numbers([shape.size[0], *(length / 2 for length in shape.size[1:])]))


def _add_pieces(world: Element, assets: Element, scene: Scene) -> None:
    _add_mesh(assets, "card", scene.card_mesh)
    _add_mesh(assets, "chip", scene.chip_mesh)
    for number, piece in enumerate(scene.pieces):
        placed = _placement(out_of_sight(number))
        body = SubElement(world, "body", placed, name=f"piece.{number}", mocap="true")
        mesh = "chip" if piece.value else "card"
        SubElement(body, "geom", _GHOST, type="mesh", mesh=mesh, material=piece.picture)
        _add_collider(body, piece, _AT_REST)
    for number, name in enumerate(FALLERS):
        placed = _placement(out_of_sight(-1 - number))
        body = SubElement(world, "body", placed, name=name, gravcomp="1")
        SubElement(body, "freejoint", name=name)
        SubElement(body, "inertial", pos="0 0 0", mass="0.005", diaginertia="1e-6 1e-6 2e-6")
        # Contact as hard as the short steps of a fall allow, since a card is so thin.
        hard = {"priority": "1", "solref": "0.001 1", "solimp": "0.99 0.999 0.0001"}
        _add_collider(body, scene.pieces[-1 if "chip" in name else 0], {**_MOVING, **hard})


def _add_collider(body: Element, piece: Piece, contact: dict[str, str]) -> None:
    """A box even for a chip: stacked cylinders touch at one point, and wobble."""
    inset = 0.85 if piece.value else 1
    half = _numbers(np.array(piece.size) / 2 * (inset, inset, 1))
    SubElement(body, "geom", contact, type="box", size=half, group=str(HIDDEN_GROUP))


def _add_mesh(assets: Element, name: str, mesh: Mesh) -> None:
    faces = " ".join(str(corner) for triangle in mesh.triangles for corner in triangle)
    points = {"vertex": _numbers(mesh.vertices.ravel()), "texcoord": _numbers(mesh.uv.ravel())}
    SubElement(assets, "mesh", points, name=name, face=faces)


def _placement(transform: Array) -> dict[str, str]:
    return {"pos": _numbers(transform[:3, 3]), "quat": _numbers(quaternion(transform))}


def _numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.9g}" for value in values)

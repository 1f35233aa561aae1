"""A `Scene` in SDF, Gazebo's own format, and its meshes as the files that SDF refers to."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Iterable, Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np

from baxter_poker.geometry.poses import Array, pose, quaternion, unit
from baxter_poker.sim.robot.model import LCD_SIZE
from baxter_poker.sim.world.room import Light
from baxter_poker.sim.world.scene import PERSON_CAMERA, VENEER, Camera, Piece, Scene, out_of_sight
from baxter_poker.sim.world.shapes import Link, Mesh, Shape

ROBOT = "baxter"
HAND = "person_hand"
BODY = "body"
"""The one link of every model but the robot."""

# Arms and falling pieces each meet what is at rest, and not each other.
_AT_REST, _ARM, _FALLING = "0x03", "0x01", "0x02"
_FILL_LIGHT = 0.13
"""In place of the lamp that MuJoCo carries on its camera."""
_RENDERER = "ogre"  # lighter than ogre2, and shades as MuJoCo does
_TO_GAZEBO_CAMERA = np.array([[0, -1, 0, 0], [0, 0, -1, 0], [1, 0, 0, 0], [0, 0, 0, 1]], float)
_CORNERS = np.array([(0, 0), (0, 1), (1, 1), (1, 0)], float)
LCD_MESH = Mesh(
    np.column_stack([(_CORNERS - 0.5) * LCD_SIZE * (1, -1), np.full(4, 0.0005)]),
    _CORNERS,
    [(0, 1, 2), (0, 2, 3)],
)


def joint_name(joint: str) -> str:
    """Some of Baxter's joints share their name with a link, which SDF forbids."""
    return f"{joint}_joint"


def xyz_wxyz(transform: Array) -> list[float]:
    return [*transform[:3, 3].tolist(), *quaternion(transform).tolist()]


def world_sdf(scene: Scene, gui: bool) -> str:
    """The room, the table, the robot and the person's hand. Pieces are added as they appear."""
    world = Element("world", name="poker")
    _add(world, "physics", {"name": "flat_out", "type": "dart"}, real_time_factor=0)
    _add_system(world, "physics")
    _add_system(world, "user-commands")
    _fill(_add_system(world, "sensors"), render_engine=_RENDERER)
    if gui:
        _add_window(world, scene.cameras[PERSON_CAMERA])
    _add_light(world, scene.room.light)
    world.append(_rigid_model("furniture", np.eye(4), scene.furniture))
    ghosts = [shape._replace(solid=False) for shape in scene.hand]
    world.append(_rigid_model(HAND, out_of_sight(-9), ghosts))
    world.append(_robot(scene))
    return _document(world)


def piece_sdf(name: str, piece: Piece, at: Array, mesh: Path, picture: Path, falls: bool) -> str:
    model = _rigid_model(name, at, [], static=not falls)
    body = model[-1]
    _add_inertia(body, 0.005, 1e-6)
    # Less than all of the sun, or a card that faces it would burn out.
    _add_picture(body, mesh, picture, ambient=1, diffuse=0.8)
    # A box even for a chip, as in MuJoCo: stacked cylinders wobble.
    inset = 0.85 if piece.value else 1
    box = Shape("box", tuple(np.multiply(piece.size, (inset, inset, 1))), (0, 0, 0))
    _add_shapes(body, [box._replace(solid=True, visible=False)], _FALLING if falls else _AT_REST)
    return _document(model)


def veneer_sdf(at: Array, mesh: Path, picture: Path) -> str:
    model = _rigid_model(VENEER, at, [])
    _add_picture(model[-1], mesh, picture, ambient=1, diffuse=0.8)
    return _document(model)


def lcd_sdf(name: str, at: Array, mesh: Path, picture: Path) -> str:
    model = _rigid_model(name, at, [])
    _add_picture(model[-1], mesh, picture, ambient=0, diffuse=0, emissive=1)
    return _document(model)


def mesh_obj(mesh: Mesh) -> str:
    """As a Wavefront OBJ with flat faces."""
    lines = [f"v {x:.9g} {y:.9g} {z:.9g}" for x, y, z in mesh.vertices]
    lines += [f"vt {across:.9g} {1 - down:.9g}" for across, down in mesh.uv]
    for number, triangle in enumerate(mesh.triangles, 1):
        first, second, third = mesh.vertices[list(triangle)]
        x, y, z = unit(np.cross(second - first, third - first))
        lines.append(f"vn {x:.6f} {y:.6f} {z:.6f}")
        lines.append("f " + " ".join(f"{corner + 1}/{corner + 1}/{number}" for corner in triangle))
    return "\n".join([*lines, ""])


def _add_system(world: Element, file: str) -> Element:
    name = f"gz::sim::systems::{file.title().replace('-', '')}"
    return _add(world, "plugin", {"filename": f"gz-sim-{file}-system", "name": name})


def _add_window(world: Element, camera: Camera) -> None:
    """A view that can be turned, and no controls: pausing or editing would upset the game."""
    _add_system(world, "scene-broadcaster")
    _add(world, "gz:policies", include_gui_default_plugins="false")
    window = _add(world, "gui")
    x, y, z = camera.pose[:3, 2]
    start = (*camera.pose[:3, 3], 0, -math.asin(z), math.atan2(y, x))
    view = _add_pane(window, "MinimalScene", state="docked")
    _fill(view, engine=_RENDERER, scene="scene", camera_pose=start, ambient_light=[0.6] * 3)
    for helper in ("GzSceneManager", "InteractiveViewControl"):
        _add_pane(window, helper, state="floating", resizable=False, width=1.0, height=1.0)


def _add_pane(window: Element, file: str, **properties: str | float) -> Element:
    plugin = _add(window, "plugin", {"filename": file, "name": file})
    layout = _add(plugin, "gz-gui")
    for key, value in {"showTitleBar": False, **properties}.items():
        kind = {bool: "bool", float: "double", str: "string"}[type(value)]
        _add(layout, "property", {"type": kind, "key": key}).text = str(value).lower()
    return plugin


def _add_light(world: Element, light: Light) -> None:
    ambient = [light.ambient + _FILL_LIGHT] * 3
    _add(world, "scene", ambient=ambient, background=(0, 0, 0), shadows="false", grid="false")
    sun = {"name": "sun", "type": "directional"}
    direction = unit(light.direction)
    _add(world, "light", sun, direction=direction, diffuse=light.colour, visualize="false")


def _robot(scene: Scene) -> Element:
    robot = Element("model", name=ROBOT)
    bodies = {"base": _add(robot, "link", {"name": "base"})}
    _add(robot, "joint", {"name": "mount", "type": "fixed"}, parent="world", child="base")
    for link in scene.links:
        bodies[link.name] = _add_link(robot, link)
    for name, camera in scene.cameras.items():
        _add_camera(bodies[camera.link], name, camera)
    return robot


def _add_link(robot: Element, link: Link) -> Element:
    # Baxter compensates for gravity.
    body = _add(robot, "link", {"name": link.name}, gravity="false")
    _add_pose(body, pose(link.xyz, link.rpy)).set("relative_to", link.parent)
    _add_inertia(body, *((0.15, 0.001) if link.limits else (0.001, 1e-6)))
    _add_shapes(body, link.shapes, _ARM)
    names = {"name": joint_name(link.joint), "type": "revolute" if link.limits else "fixed"}
    joint = _add(robot, "joint", names, parent=link.parent, child=link.name)
    if limits := link.limits:
        axis = _add(joint, "axis", xyz=(0, 0, 1))
        _add(axis, "limit", lower=limits.lower, upper=limits.upper, effort=limits.torque)
    return body


def _add_camera(body: Element, name: str, camera: Camera) -> None:
    sensor = _add(body, "sensor", {"name": name, "type": "camera"}, topic=name, frame_id=name)
    _add_pose(sensor, camera.pose @ _TO_GAZEBO_CAMERA)
    angle = 2 * math.atan(camera.width / 2 / camera.focal_length)
    intrinsics = _add(sensor, "camera", horizontal_fov=angle, triggered="true")
    _add(intrinsics, "image", width=camera.width, height=camera.height, anti_aliasing=0)
    _add(intrinsics, "clip", near=0.02, far=8)


def _rigid_model(name: str, at: Array, shapes: Sequence[Shape], static: bool = True) -> Element:
    model = _fill(Element("model", name=name), static=str(static).lower())
    _add_pose(model, at)
    _add_shapes(_add(model, "link", {"name": BODY}), shapes, _AT_REST)
    return model


def _add_shapes(body: Element, shapes: Sequence[Shape], meets: str) -> None:
    for number, shape in enumerate(shapes):
        if shape.visible:
            visual = _add_shape(body, "visual", number, shape)
            _add(visual, "material", ambient=shape.colour, diffuse=shape.colour)
        if shape.solid:
            surface = _add(_add_shape(body, "collision", number, shape), "surface")
            _add(surface, "contact", collide_bitmask=meets)


def _add_shape(body: Element, role: str, number: int, shape: Shape) -> Element:
    element = _add(body, role, {"name": f"{role}_{number}"})
    _add_pose(element, pose(shape.xyz, shape.rpy))
    geometry = _add(_add(element, "geometry"), shape.kind)
    if shape.kind == "mesh":
        _fill(geometry, uri=str(shape.file))
    elif shape.kind == "box":
        _fill(geometry, size=shape.size)
    else:
        _fill(geometry, **dict(zip(("radius", "length"), shape.size)))
    return element


def _add_picture(body: Element, mesh: Path, picture: Path, **shares: float) -> None:
    visual = _add(body, "visual", {"name": "picture"})
    _add(_add(visual, "geometry"), "mesh", uri=str(mesh))
    material = _add(
        visual, "material", None, **{light: [share] * 3 for light, share in shares.items()}
    )
    _add(_add(material, "pbr"), "metal", albedo_map=str(picture), metalness=0, roughness=1)


def _add_inertia(body: Element, mass: float, moment: float) -> None:
    _add(_add(body, "inertial", mass=mass), "inertia", ixx=moment, iyy=moment, izz=moment)


def _add_pose(parent: Element, transform: Array) -> Element:
    x, y, z, w, *axis = xyz_wxyz(transform)
    element = SubElement(parent, "pose", rotation_format="quat_xyzw")
    element.text = _text([x, y, z, *axis, w])
    return element


def _add(
    parent: Element,
    tag: str,
    attributes: Mapping[str, str] | None = None,
    /,
    **values: str | float | Iterable[float],
) -> Element:
    return _fill(SubElement(parent, tag, dict(attributes or {})), **values)


def _fill(element: Element, **values: str | float | Iterable[float]) -> Element:
    for tag, value in values.items():
        SubElement(element, tag).text = _text(value)
    return element


def _text(value: str | float | Iterable[float]) -> str:
    if isinstance(value, str):
        return value
    return " ".join(f"{number:.12g}" for number in np.ravel(np.array(value, float)))


def _document(element: Element) -> str:
    root = Element("sdf", version="1.12")
    root.append(element)
    return tostring(root, encoding="unicode")

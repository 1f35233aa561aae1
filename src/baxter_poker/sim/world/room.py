"""How one lab's room differs from another's: its light, its table top, its deck and its chips."""

from __future__ import annotations

import colorsys
import math
from random import Random
from typing import NamedTuple, Sequence

from baxter_poker.sim.world.designs import Backs, ChipDesign, chip_colours, draw_backs, draw_chips
from baxter_poker.sim.world.shapes import Colour
from baxter_poker.table.layout import Point3, Table

TOPS = ("green", "dark green", "like a chip", "any colour", "wood")
_SHARES_OF_TOPS = (3, 4, 4, 3, 6)
_WARM_AND_DIM = 0.25  # of rooms


class Light(NamedTuple):
    """As a `World` renders it."""

    direction: Point3 = (-0.45, -0.25, -1.0)
    colour: Colour = (0.6, 0.59, 0.56)
    ambient: float = 0.45


class Top(NamedTuple):
    kind: str = "green"
    colour: Colour = (0.07, 0.36, 0.24)
    marks: Colour = (0.17, 0.48, 0.35)
    grain: int = 0
    """Seeds the figure of wood."""


class Shadow(NamedTuple):
    """A soft band across the table, such as a shelf or an onlooker casts."""

    x: float
    y: float
    heading: float
    width: float
    depth: float
    """The share of the light that it takes."""


class Ambience(NamedTuple):
    """What lies between a clean rendering and the picture that a camera delivers."""

    level: float
    """Times the usual light."""
    red: float
    blue: float
    """Gains, against green."""
    saturation: float
    vignetting: float
    """The share of the light that is lost at the picture's sides."""
    shadows: tuple[Shadow, ...]
    cast: float
    """The depth of the shadows of the arms and of the person's hand."""
    lamp: Point3
    glare: float
    """The lamp's reflection at its brightest, as a share of white."""
    gloss: float
    """Radians, from the middle of that reflection to where it has faded."""
    drift: float
    """The share by which the light wanders. Its tint and the shadows wander with it."""
    period: float
    phase: float


class Room(NamedTuple):
    light: Light = Light()
    top: Top = Top()
    backs: Backs = Backs()
    chips: ChipDesign = ChipDesign()
    ambience: Ambience | None = None


PLAIN = Room()


def draw_room(rng: Random, table: Table) -> Room:
    chips = draw_chips(rng)
    bodies = chip_colours([stack.colour for stack in table.chips.stacks], chips)
    top, ambient = _draw_top(rng, list(bodies.values())), rng.uniform(0.3, 0.55)
    direction = (rng.uniform(-0.6, 0.6), rng.uniform(-0.6, 0.6), -1.0)
    light = Light(direction, (0.95 - ambient,) * 3, ambient)
    return Room(light, top, draw_backs(rng), chips, _draw_ambience(rng, table, top))


def _draw_top(rng: Random, chips: Sequence[Colour]) -> Top:
    def between(*spans: tuple[float, float]) -> Colour:
        return colorsys.hsv_to_rgb(*(rng.uniform(*span) for span in spans))

    kind = rng.choices(TOPS, _SHARES_OF_TOPS)[0]
    colour = {
        "green": between((0.33, 0.47), (0.6, 0.9), (0.3, 0.55)),
        "dark green": between((0.33, 0.47), (0.5, 0.85), (0.14, 0.24)),
        "like a chip": chips[int(rng.random() * len(chips))],
        "any colour": between((0, 1), (0, 0.8), (0.25, 0.7)),
        "wood": between((0.05, 0.11), (0.3, 0.7), (0.3, 0.85)),
    }[kind]
    lift = rng.uniform(0.03, 0.1) * (1 if min(colour) < 0.7 else -1)
    red, green, blue = (min(channel + lift, 1) for channel in colour)
    return Top(kind, colour, (red, green, blue), rng.getrandbits(32))


def _draw_ambience(rng: Random, table: Table, top: Top) -> Ambience:
    def on_the_table() -> tuple[float, float]:
        return rng.uniform(*table.surface.x), rng.uniform(*table.surface.y)

    level, red, blue = 6 ** rng.random() / 3, rng.uniform(0.7, 1.3), rng.uniform(0.7, 1.3)
    if rng.random() < _WARM_AND_DIM:
        level, red, blue = rng.uniform(1 / 3, 0.45), rng.uniform(1.15, 1.3), rng.uniform(0.7, 0.85)
    shadows = tuple(
        Shadow(
            *on_the_table(), rng.uniform(0, math.pi), rng.uniform(0.06, 0.3), rng.uniform(0.1, 0.4)
        )
        for _ in range(rng.randrange(4))
    )
    varnished = top.kind == "wood"
    return Ambience(
        level,
        red,
        blue,
        saturation=rng.uniform(0.5, 0.9),
        vignetting=rng.uniform(0.35, 0.5),
        shadows=shadows,
        cast=rng.uniform(0.1, 0.4),
        lamp=(*on_the_table(), table.surface.z + rng.uniform(1.2, 2.0)),
        glare=rng.uniform(0.05, 0.35) if varnished else rng.uniform(0, 0.12),
        gloss=rng.uniform(0.1, 0.25) if varnished else rng.uniform(0.2, 0.4),
        drift=rng.uniform(0, 0.3),
        period=rng.uniform(240, 900),
        phase=rng.uniform(0, math.tau),
    )

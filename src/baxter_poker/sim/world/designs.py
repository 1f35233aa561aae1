"""What a maker of cards or chips chooses. `artwork.py` paints it."""

from __future__ import annotations

import colorsys
import math
from random import Random
from typing import NamedTuple, Sequence

from PIL import ImageColor

from baxter_poker.sim.world.shapes import Colour

PATTERNS = ("lattice", "dots", "rings", "checks")
_CLAYS = {
    "white": "#ecebe4",
    "red": "#c01a22",
    "green": "#1a8a45",
    "blue": "#1f48b0",
    "black": "#1b1b1e",
    "purple": "#68309a",
    "yellow": "#e8c820",
    "orange": "#ea7418",
    "grey": "#85878a",
    "gray": "#85878a",
    "pink": "#ee8cb4",
    "brown": "#6b4226",
    "cyan": "#38b8cc",
}


class Backs(NamedTuple):
    ink: str = "#1d3f8f"
    figure: str = "#8fa8dc"
    pattern: str = "lattice"
    pitch: int = 16
    border: int = 16
    """Pixels of bare paper, of which there are four to the millimetre."""
    medallion: int = 45


class ChipDesign(NamedTuple):
    spots: int = 6
    """Round the edge."""
    spot_share: float = 1 / 3
    """Of the edge."""
    ring: str = "solid"
    """Or `dashed`, or `none`."""
    inlay: float = 0.0
    """A paper label's diameter, as a share of the chip's."""
    dye: Colour = (0.0, 1.0, 1.0)
    """This maker's hue less the usual one, and its saturation and value over the usual ones."""


def draw_backs(rng: Random) -> Backs:
    hue = rng.choice([0, 0.62, rng.random()]) * 360
    saturation, value = rng.choice([85, 85, 70, 10]), rng.randint(20, 75)
    ink, figure = f"hsv({hue:.0f},{saturation}%,{value}%)", f"hsv({hue:.0f},{saturation // 4}%,90%)"
    border, medallion = rng.choice([0, 12, 16, 20]), rng.choice([0, 30, 45, 60])
    return Backs(ink, figure, rng.choice(PATTERNS), rng.randint(12, 28), border, medallion)


def draw_chips(rng: Random) -> ChipDesign:
    return ChipDesign(
        rng.choice([0, 3, 4, 6, 6, 8]),
        rng.uniform(0.2, 0.45),
        rng.choice(["solid", "dashed", "none"]),
        rng.choice([0, rng.uniform(0.4, 0.62)]),
        (rng.uniform(-0.02, 0.02), rng.uniform(0.8, 1.1), rng.uniform(0.8, 1.15)),
    )


def chip_colours(names: Sequence[str], design: ChipDesign) -> dict[str, Colour]:
    """A name that is no colour's, such as `house`, gets the clay that is least like the others."""
    found = {name: colour for name in names if (colour := _named(name))}
    clays = [_parsed(clay) for clay in _CLAYS.values()]
    for name in (name for name in names if name not in found):
        gaps = [min((math.dist(c, used) for used in found.values()), default=0) for c in clays]
        found[name] = clays[gaps.index(max(gaps))]
    return {name: _dyed(found[name], design.dye) for name in names}


def _named(name: str) -> Colour | None:
    word = "".join(filter(str.isalpha, name.lower()))
    if word in _CLAYS or word in ImageColor.colormap:
        return _parsed(_CLAYS.get(word, word))
    return None


def _parsed(colour: str) -> Colour:
    red, green, blue, *_ = ImageColor.getrgb(colour)
    return red / 255, green / 255, blue / 255


def _dyed(colour: Colour, dye: Colour) -> Colour:
    hue, saturation, value = colorsys.rgb_to_hsv(*colour)
    value *= dye[2] if saturation > 0.1 else 1  # or white would be grey
    return colorsys.hsv_to_rgb((hue + dye[0]) % 1, min(saturation * dye[1], 1), min(value, 1))

"""The fonts, court figures and photographs that scenes are made from. All are freely licensed.

DejaVu is left out on purpose: the simulator's deck is set in it, and has to stay unseen.
"""

from __future__ import annotations

import re
import string
from pathlib import Path
from typing import Dict, NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from baxter_poker.errors import InputError
from baxter_poker.training.vision.paint import Pixels, trimmed

Font = Dict[str, Pixels]
"""A trimmed mask for each character."""

SUIT_SIGNS = "♣♦♥♠"

_FONTS = """
Andika-Bold Arapey-Black Arapey-Regular AveriaSerifGWF-Bold AveriaSerifGWF-Regular B612-Bold
BebasNeue-Bold BebasNeue-Book Cabin-SemiBold Caladea-Bold Caladea-Regular Cardob101 Carlito-Bold
Carlito-Regular CharisSIL-Bold CharisSIL-Regular ClearSans-Medium ComicNeue-Bold Dosis-SemiBold
GemunuLibre-SemiBold Go-Medium Go-Mono-Bold Jura-Bold Karla-Bold Lato-Bold Lato-Regular
LeagueSpartan-Medium LiberationMono-Bold LiberationSans-Bold LiberationSans-Regular
LiberationSerif-Bold LiberationSerif-Regular Manrope-Bold Mplus1-Medium NationalPark-Regular
NotoSerif-Bold NotoSerif-Regular NotoSerifDisplay-Bold OldStandard-Bold OldStandard-Regular
OpenSans-CondBold OpenSans-Semibold PTF55F PTF75F PTM75F PTN57F PTN77F PTZ55F Play-Regular
Quattrocento-Regular Quicksand-Bold Roboto-Black RobotoCondensed-Regular RobotoSlab-Bold
RobotoSlab-Light RobotoSlab-Regular STIX-Bold STIX-Regular Tuffy_Bold Vollkorn-SemiBold
YanoneKaffeesatz-Regular Yrsa-Bold Yrsa-Medium cmunbx cmunobx cmunorm cmunrb cmunssdc cmuntb cmuntt
routed-gothic-narrow
"""
_SUIT_FONTS = """
LiberationSans-Regular NotoSansSymbols2-Regular STIX-Regular Symbola_hint
"""
_PHOTOGRAPHS = "astronaut brick camera chelsea coffee coins grass gravel rocket text"
_LETTERS = string.ascii_letters + string.digits + "$&"
_GLYPH_PIXELS = 88


class Artwork(NamedTuple):
    fonts: list[Font]
    suit_fonts: list[Font]
    courts: list[Pixels]
    """The figures inside the frames of jacks, queens and kings, without their pips."""
    photographs: list[Pixels]


def load_artwork(folder: Path) -> Artwork:
    """Find each piece by its name, anywhere under `folder`."""
    found = sorted(folder.rglob("*"), reverse=True)

    def find(name: str, *suffixes: str) -> Path:
        for path in found:
            if path.stem == name and path.suffix in suffixes:
                return path
        raise InputError(f"{folder} has no {name}{suffixes[0]}; see docs/vision.md")

    return Artwork(
        [_load_font(find(name, ".ttf", ".otf"), _LETTERS) for name in _FONTS.split()],
        [_load_font(find(name, ".ttf", ".otf"), SUIT_SIGNS) for name in _SUIT_FONTS.split()],
        [_load_court(find(rank + suit, ".svg")) for rank in "JQK" for suit in "CDHS"],
        [cv2.imread(str(find(name, ".png", ".jpg"))) for name in _PHOTOGRAPHS.split()],
    )


def plain_artwork() -> Artwork:
    """Enough to draw with when no folder is at hand: Pillow's own font, and random pictures."""
    blotches = np.random.default_rng(0).integers(0, 256, (24, 24, 3), np.uint8)
    font = _glyphs(ImageFont.load_default(_GLYPH_PIXELS), _LETTERS)
    return Artwork([font], [], [], [cv2.resize(blotches, (256, 256))])


def _load_font(path: Path, characters: str) -> Font:
    return _glyphs(ImageFont.truetype(str(path), _GLYPH_PIXELS), characters)


def _glyphs(face: ImageFont.FreeTypeFont | ImageFont.ImageFont, characters: str) -> Font:
    font = {}
    for character in characters:
        page = Image.new("L", (2 * _GLYPH_PIXELS, 2 * _GLYPH_PIXELS))
        ImageDraw.Draw(page).text((_GLYPH_PIXELS // 3, 0), character, 255, face)
        font[character] = trimmed(np.array(page)).copy()
    return font


def _load_court(path: Path) -> Pixels:
    """One of Adrian Kennard's courts, whose indices and pips come last in the file."""
    from resvg_py import svg_to_bytes

    figure = path.read_text().split('<use xlink:href="#V')[0] + "</svg>"
    figure = re.sub(r'(width|height)="[\d.]+in"', "", figure)
    figure = figure.replace('viewBox="-120 -168 240 336"', 'viewBox="-82 -130 164 260"')
    png = bytes(svg_to_bytes(svg_string=figure, width=410, height=650))
    return cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR)

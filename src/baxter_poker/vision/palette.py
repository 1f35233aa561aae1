"""Naming a chip's colour: by what the network knows, and by the shades that the user has taught."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Dict, List, Sequence, Tuple

import msgspec
import numpy as np
from PIL import ImageColor

from baxter_poker.errors import InputError
from baxter_poker.files import read_text, user_data_folder, verify_version, write_atomically
from baxter_poker.vision.chips import Chip
from baxter_poker.vision.networks import CHIP_COLOURS, USUAL_COLOURS, softmax
from baxter_poker.vision.shades import lab, likeliest_together

_VERSION = 1
_REACH = 30.0
"""How far, in CIELAB, a chip may be from a taught shade and still take its name."""
_REACH_OVER_AN_EXPECTED_COLOUR = 13.0
_LEAST_CHANCE = 0.004
"""A chip that is less likely than this to be any of the colours on the table is another."""
_RARITY = 1.0
"""Taken from the log-odds of a colour beyond the usual five, unless it is said to be there."""


class _Header(msgspec.Struct):
    version: int


class Palette(msgspec.Struct, forbid_unknown_fields=True):
    version: int = _VERSION
    colours: Dict[str, List[Tuple[int, int, int]]] = {}  # noqa: UP006
    """The shades seen of each colour, as red, green and blue from 0 to 255."""

    def teach(self, name: str, bodies: Sequence[Sequence[float]]) -> None:
        """Add the shade of some chips of one colour."""
        blue, green, red = (round(255 * float(part)) for part in np.median(bodies, axis=0))
        self.colours.setdefault(name, []).append((red, green, blue))

    def check(self, names: Sequence[str]) -> None:
        for name in names:
            if _known(name) is None and not self._shades(name):
                raise InputError(
                    f"{name!r} is not a colour that is known; use {', '.join(CHIP_COLOURS)},"
                    " or teach it with `read --teach COLOUR PICTURE`"
                )

    def names_of(self, chips: Sequence[Chip], among: Sequence[str] = ()) -> list[str]:
        """For those of one picture: one of `among`, or "other". Without `among`, any colour."""
        if not chips:
            return []
        chances = np.log(softmax(np.array([chip.colours for chip in chips])) + 1e-9)
        least = math.log(_LEAST_CHANCE) if among else -math.inf
        seen = likeliest_together(chances + priors(among), [chip.body for chip in chips], least)
        spellings = {_known(name): name for name in among or CHIP_COLOURS}
        return [self._taught(c, spellings.get(n, "other"), among) for c, n in zip(chips, seen)]

    def _taught(self, chip: Chip, seen: str, among: Sequence[str]) -> str:
        """The name of a shade that is near enough to overrule what the network has `seen`."""
        reach = _REACH_OVER_AN_EXPECTED_COLOUR if seen in (among or USUAL_COLOURS) else _REACH
        distances = [
            (_distance(chip.body, [part / 255 for part in shade[::-1]]), name)
            for name in among or self.colours
            for shade in self._shades(name)
        ]
        return min([*distances, (reach, seen)])[1]

    def _shades(self, name: str) -> Sequence[Sequence[int]]:
        """A name that is neither taught nor known to the network may be one of CSS's."""
        css = name.replace(" ", "").replace("-", "")
        if name in self.colours or _known(name) is not None or css not in ImageColor.colormap:
            return self.colours.get(name, [])
        return [ImageColor.getrgb(css)]


def _known(name: str) -> int | None:
    spelt = name.replace("grey", "gray")
    return CHIP_COLOURS.index(spelt) if spelt in CHIP_COLOURS else None


def priors(among: Sequence[str]) -> list[float]:
    """The log-odds of each of `CHIP_COLOURS`, in a set that has those colours."""
    if not among:
        return [0 if colour in USUAL_COLOURS else -_RARITY for colour in CHIP_COLOURS]
    there = set(map(_known, among))
    return [0 if number in there else -math.inf for number in range(len(CHIP_COLOURS))]


def _distance(one: Sequence[float], other: Sequence[float]) -> float:
    first, second = lab([one, other]) * (0.6, 1, 1)  # lightness is what the light changes most
    return float(np.linalg.norm(first - second))


def palette_path() -> Path:
    return user_data_folder() / "chip-colours.json"


def load_palette(path: Path) -> Palette:
    """An empty palette if there is no such file."""
    if not path.exists():
        return Palette()
    text = read_text(path, 10**6)
    try:
        verify_version(path, msgspec.json.decode(text, type=_Header).version, _VERSION)
        return msgspec.json.decode(text, type=Palette)
    except msgspec.DecodeError as error:
        raise InputError(
            f"{path} is not a list of chip colours: {error}; mend or delete it"
        ) from None


def save_palette(path: Path, palette: Palette) -> None:
    write_atomically(path, msgspec.json.format(msgspec.json.encode(palette)) + b"\n")

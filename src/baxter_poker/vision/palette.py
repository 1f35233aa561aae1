"""Chip colours that the user has taught, beyond the usual five."""

from __future__ import annotations

from pathlib import Path
from typing import Dict, List, Sequence, Tuple

import cv2
import msgspec
import numpy as np

from baxter_poker.errors import InputError
from baxter_poker.files import read_text, user_data_folder, write_atomically
from baxter_poker.vision.networks import Numbers

_VERSION = 1
_REACH = {"other": 30.0}
"""How far, in CIELAB, a chip may be from a taught shade and still take its name."""
_REACH_OVER_A_USUAL_COLOUR = 13.0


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

    def name(self, body: Sequence[float], usual: str) -> str:
        """The taught colour that a chip is nearest to, or else its `usual` name."""
        distances = [
            (float(np.linalg.norm(_lab(body) - _lab(np.divide(shade[::-1], 255).tolist()))), name)
            for name, shades in self.colours.items()
            for shade in shades
        ]
        return min([*distances, (_REACH.get(usual, _REACH_OVER_A_USUAL_COLOUR), usual)])[1]


def _lab(bgr: Sequence[float]) -> Numbers:
    lab = cv2.cvtColor(np.array([[bgr]], np.float32), cv2.COLOR_BGR2Lab)
    return np.asarray(lab * (0.6, 1, 1), np.float32)  # lightness is what the light changes most


def palette_path() -> Path:
    return user_data_folder() / "chip-colours.json"


def load_palette(path: Path) -> Palette:
    """An empty palette if there is no such file."""
    if not path.exists():
        return Palette()
    text = read_text(path, 10**6)
    try:
        version = msgspec.json.decode(text, type=_Header).version
        if version <= _VERSION:
            return msgspec.json.decode(text, type=Palette)
    except msgspec.DecodeError as error:
        raise InputError(
            f"{path} is not a list of chip colours: {error}; mend or delete it"
        ) from None
    raise InputError(f"{path} is in version {version} of its format; upgrade baxter_poker")


def save_palette(path: Path, palette: Palette) -> None:
    write_atomically(path, msgspec.json.format(msgspec.json.encode(palette)) + b"\n")

"""The shipped reader: a finder looks at the whole picture, and inspectors at what it finds."""

from __future__ import annotations

from pathlib import Path
from typing import Sequence

import numpy as np

from baxter_poker.errors import InputError
from baxter_poker.vision.agreement import SURE
from baxter_poker.vision.backs import Back, read_backs
from baxter_poker.vision.chips import Chip, read_chips
from baxter_poker.vision.context import card_pose, off_the_chips, plausible_backs, plausible_chips
from baxter_poker.vision.faces import assemble
from baxter_poker.vision.finder import ALL_HEATS, CARD_HEATS, Candidate
from baxter_poker.vision.indices import read_indices
from baxter_poker.vision.networks import MODELS, Network
from baxter_poker.vision.palette import Palette, load_palette, palette_path, priors
from baxter_poker.vision.poses import Kind, as_point, card_outline
from baxter_poker.vision.pyramid import Pyramid
from baxter_poker.vision.search import search
from baxter_poker.vision.sighting import Image, SeenBack, SeenChip, Sighting
from baxter_poker.vision.stacks import read_stacks


class NetworkReader:
    """Reads any deck with English indices, and chips. Use one in each thread.

    `chips=False` saves the time spent on chips. `thorough` is for photographs rather than video:
    it also looks for smaller cards, and for stacks seen from the side. `palette` is by default
    what the user has taught. With `colours`, a chip of any other colour is "other".
    """

    def __init__(
        self,
        *,
        chips: bool = True,
        thorough: bool = False,
        palette: Palette | None = None,
        models: Path = MODELS,
        colours: Sequence[str] = (),
    ) -> None:
        self._heats = ALL_HEATS if chips else CARD_HEATS
        self._thorough = thorough
        self._palette = palette or (load_palette(palette_path()) if chips else Palette())
        self._palette.check(colours)
        self.colours = colours
        self._finder = Network(models / "finder.onnx")
        self._index = Network(models / "index.onnx")
        self._piece = Network(models / "piece.onnx")
        self._chip = Network(models / "chip.onnx")
        self._stack = Network(models / "stack.onnx")

    def read(self, image: Image) -> Sighting:
        if not self._thorough:
            sighting = self._read(image, hasty=True)
            if not sighting.unread and all(seen.confidence >= SURE for seen in sighting.cards):
                return sighting
        return self._read(image, hasty=False)

    def _read(self, image: Image, hasty: bool) -> Sighting:
        pyramid, found = self._spots(image, hasty)
        white = pyramid.in_white_light() if found[Kind.CHIP] else pyramid
        chips = read_chips(self._chip, white, found[Kind.CHIP])
        indices = read_indices(self._index, pyramid, found[Kind.INDEX])
        cards, unread = assemble(off_the_chips(indices, chips))
        faces = [card_pose(seen) for seen in cards]
        backs = plausible_backs(read_backs(self._piece, pyramid, found[Kind.BACK]), faces)
        tops = plausible_chips(chips, faces, [back.pose for back in backs])
        chips = read_stacks(self._stack, white, tops, priors(self.colours))
        names = self._palette.names_of(chips, self.colours)
        return Sighting(cards, tuple(map(_back, backs)), tuple(map(_chip, chips, names)), unread)

    def chip_shades(self, image: Image) -> list[tuple[float, ...]]:
        """The colour of each chip's body, for `Palette.teach`."""
        pyramid, found = self._spots(image)
        chips = read_chips(self._chip, pyramid.in_white_light(), found[Kind.CHIP])
        return [chip.body for chip in plausible_chips(chips)]

    def _spots(
        self, image: Image, hasty: bool = False
    ) -> tuple[Pyramid, dict[Kind, list[Candidate]]]:
        if image.dtype != np.uint8 or image.shape[2:] != (3,) or not image.size:
            raise InputError(
                f"cannot read an array of {image.dtype} shaped {image.shape}; give 8-bit BGR"
            )
        pyramid = Pyramid(image)
        return pyramid, search(self._finder, pyramid, self._heats, self._thorough, hasty)


def _chip(chip: Chip, colour: str) -> SeenChip:
    return SeenChip(colour, chip.confidence, as_point(chip.pose.centre), chip.pose.size / 2)


def _back(back: Back) -> SeenBack:
    return SeenBack(back.confidence, as_point(back.pose.centre), card_outline(back.pose))

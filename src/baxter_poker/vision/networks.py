"""The five shipped networks: what each is shown, and what its outputs mean."""

from __future__ import annotations

from pathlib import Path
from typing import Sequence

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from baxter_poker.errors import InputError
from baxter_poker.files import DATA, read_bytes
from baxter_poker.vision.poses import Kind
from baxter_poker.vision.sighting import Image

Numbers = NDArray[np.float32]

MODELS = DATA / "vision"
OUTPUT_NAME = "format_1"
"""The name of each network's output, which carries the version of the layouts below."""
_FATAL_ONLY = 4

USUAL_COLOURS = ("white", "red", "green", "blue", "black")
CHIP_COLOURS = (*USUAL_COLOURS, "yellow", "purple", "orange", "pink", "gray", "brown")
PIECES = ("nothing", "back", *USUAL_COLOURS, "other")


class FinderOutput:
    """The finder's channels, for each cell of `STRIDE` pixels."""

    STRIDE = 8
    MULTIPLE = 32
    """Of the sides of its input."""
    SIZES = {Kind.INDEX: (11, 24, 52), Kind.BACK: (48, 96, 170), Kind.CHIP: (18, 38, 80)}  # noqa: RUF012
    """The least, the usual and the greatest size in pixels at which it finds each kind."""

    HEAT = slice(0, 3)
    OFFSET = slice(3, 5)
    GROWTH = 5
    DOWN = slice(6, 8)
    AXIS = slice(8, 10)
    """Twice the angle of a back, which looks the same upside down."""
    TO_CARD = slice(10, 12)
    """From an index to the centre of its card, in sizes of the index."""
    WIDTH = 12


class IndexOutput:
    STEP = slice(0, 4)
    """To a better pose, in tenths."""
    REAL = 4
    RANK = slice(5, 18)
    SUIT = slice(18, 22)
    WIDTH = 22


class PieceOutput:
    """The inspector of backs. It is taught chips too, so as not to take one for a back."""

    STEP = slice(0, 4)
    BODY = slice(4, 7)
    """A chip's colour in white light, from 0 to 1."""
    CLASS = slice(7, 7 + len(PIECES))
    WIDTH = 7 + len(PIECES)


class ChipOutput:
    STEP = slice(0, 5)
    """To a better rim, in tenths."""
    DOWN = slice(5, 7)
    """The way in which its edge shows, in the rim's own frame. It is short where none does."""
    REAL = 7
    STACKED = 8
    """Whether it is the top of a stack."""
    BODY = slice(9, 12)
    """Its colour in white light, from 0 to 1."""
    COLOUR = slice(12, 12 + len(CHIP_COLOURS))
    WIDTH = 12 + len(CHIP_COLOURS)


class StackOutput:
    """For each row of an unrolled side."""

    INSIDE = 0
    """Whether the row is above the stack's foot."""
    PHASE = slice(1, 3)
    """How far down a chip's edge it is, as a turn. It is short where no seam shows."""
    PITCH = 3
    """The log of a chip's height over the expected one, in fifths."""
    ASIDE = 4
    """From the middle of the row to that of the stack, in fifths of a radius."""
    BODY = slice(5, 8)
    COLOUR = slice(8, 8 + len(CHIP_COLOURS))
    WIDTH = 8 + len(CHIP_COLOURS)


def plain_input(images: Sequence[Image] | Image) -> Numbers:
    """Images, rows, columns, channels. Brightness is kept: it tells white chips from black."""
    # Laid out in planes while still bytes, which spares `Network` a copy four times the size.
    batch = np.ascontiguousarray(np.asarray(images).transpose(0, 3, 1, 2)).astype(np.float32)
    batch *= 1 / 64
    batch -= 2
    return batch.transpose(0, 2, 3, 1)


def levelled_input(images: Sequence[Image]) -> Numbers:
    """As `plain_input`, but with the same brightness and contrast in shadow as in glare."""
    batch = np.stack(images).astype(np.float32)
    height, width = batch.shape[1:3]
    middle = batch[:, height // 8 : -height // 8 : 2, width // 4 : -width // 4 : 2]
    batch -= middle.mean(axis=(1, 2, 3), keepdims=True)
    batch /= middle.std(axis=(1, 2, 3), keepdims=True) + 4
    return np.clip(batch, -4, 4, out=batch)


def softmax(logits: Numbers) -> Numbers:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def sigmoid(logits: Numbers) -> Numbers:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


class Network:
    """One ONNX file, run on the caller's thread alone: the game's other parts need the cores."""

    def __init__(self, path: Path) -> None:
        content, options = read_bytes(path, 10**8), onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = _FATAL_ONLY
        try:
            self._session = onnxruntime.InferenceSession(content, options, ["CPUExecutionProvider"])
        except Exception:  # its errors have no narrower base
            raise InputError(f"{path} is not an ONNX network; train or install it again") from None
        name = self._session.get_outputs()[0].name
        if name != OUTPUT_NAME:
            raise InputError(f"{path} is in {name!r}, not {OUTPUT_NAME!r}; upgrade baxter_poker")

    def __call__(self, batch: Numbers) -> Numbers:
        planes = np.ascontiguousarray(batch.transpose(0, 3, 1, 2))
        return np.asarray(self._session.run(None, {"image": planes})[0])

"""A trained network as a JSON file."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path

import msgspec

from baxter_poker.errors import InputError
from baxter_poker.files import DATA, read_text, verify_version, write_atomically
from baxter_poker.policies.neural.network import Weights

SHIPPED_MODEL = DATA / "neural.json"
FORMAT, VERSION = "baxter_poker neural", 1
MAX_MODEL_BYTES = 100_000


class _Header(msgspec.Struct):
    format: str
    version: int


def read_model(path: Path) -> Weights:
    text = read_text(path, MAX_MODEL_BYTES)
    try:
        header = msgspec.json.decode(text, type=_Header)
        if header.format != FORMAT:
            raise msgspec.DecodeError(f"its format is {header.format!r}")
        verify_version(path, header.version, VERSION)
        return msgspec.json.decode(text, type=Weights)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(
            f"{path} is not a neural model ({error}); make one with `baxter-poker train neural`"
        ) from None


def write_model(path: Path, weights: Weights) -> None:
    layers = [[[round(x, 6) for x in row] for row in layer] for layer in weights.layers]
    content = msgspec.json.encode({"format": FORMAT, "version": VERSION, "layers": layers})
    write_atomically(path, content + b"\n")


@lru_cache(maxsize=None)
def shipped_model() -> Weights:
    return read_model(SHIPPED_MODEL)

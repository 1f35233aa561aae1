"""Strategies and checkpoints as NumPy archives: arrays only, with a kind and a version."""

from __future__ import annotations

import io
import zipfile
import zlib
from pathlib import Path
from typing import IO, Callable, Mapping

import numpy as np

from baxter_poker.errors import InputError
from baxter_poker.files import unreadable, verify_version, write_atomically
from baxter_poker.policies.cfr.abstraction import Abstraction
from baxter_poker.policies.cfr.features import FEATURES
from baxter_poker.solver.holes import HOLE_COUNT, STARTING_HANDS
from baxter_poker.solver.kernels import Array

VERSION = 1
MAX_UNPACKED_BYTES = 1_000_000_000


class Archive:
    """Compiled code checks no index, so each array is checked here as it is taken."""

    def __init__(self, path: Path, kind: str) -> None:
        self.path, self.kind = path, kind
        try:
            with open(path, "rb") as file:
                self._arrays = _unpack(file)
        except OSError as error:
            raise unreadable(path, error) from None
        self.require(
            str(self._arrays.get("kind")) == kind, "it is another kind of file, or cut short"
        )
        verify_version(path, int(self.take("version", "i8")), VERSION)

    def require(self, holds: object, fault: str) -> None:
        if not holds:
            raise InputError(
                f"{self.path} is not a whole {self.kind}: {fault}; make one with `train cfr`"
            )

    def take(self, name: str, dtype: str, *shape: int | None) -> Array:
        """A finite array of this type and shape, where None stands for any length but 0."""
        self.require(name in self._arrays, f"it lacks `{name}`")
        array = self._arrays.pop(name)
        lengths_fit = all(wanted in (None, length) for wanted, length in zip(shape, array.shape))
        fits = array.dtype == dtype and array.ndim == len(shape) and lengths_fit and array.size
        self.require(fits and np.isfinite(array).all(), f"`{name}` is damaged")
        return array

    def abstraction(self) -> Abstraction:
        centres = [self.take(f"centres{street}", "f4", FEATURES, None) for street in range(4)]
        counts = [each.shape[1] for each in centres]
        keys = self.take("board_keys", "i8", None)
        table = self.take("board_clusters", "u1", len(keys), HOLE_COUNT)
        in_range = table.max() < min(counts[1:3]) and max(counts) <= 256
        self.require(in_range and counts[0] == STARTING_HANDS, "its clusters do not add up")
        flows = [self.take(f"flows{at}", "f4", *counts[at : at + 2]) for at in range(3)]
        return Abstraction(keys, table, centres, flows)


def write_archive(
    path: Path, kind: str, abstraction: Abstraction, arrays: Mapping[str, Array], compress: bool
) -> None:
    content = io.BytesIO()
    (np.savez_compressed if compress else np.savez)(
        content,
        kind=kind,
        version=np.int64(VERSION),
        board_keys=abstraction.board_keys,
        board_clusters=abstraction.board_clusters,
        **{f"centres{street}": each for street, each in enumerate(abstraction.centres)},
        **{f"flows{street}": each for street, each in enumerate(abstraction.flows)},
        **arrays,
    )
    write_atomically(path, content.getvalue())


def _unpack(file: io.BufferedReader) -> dict[str, Array]:
    """Nothing, unless the file is an archive of plain arrays and of a sane size."""
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                return {}
            read: Callable[[IO[bytes]], Array] = np.lib.format.read_array
            return {Path(name).stem: read(archive.open(name)) for name in archive.namelist()}
    except (zipfile.BadZipFile, zlib.error, ValueError, EOFError, MemoryError, RuntimeError):
        return {}

"""A case base on disk: a NumPy archive of plain arrays, one of which holds a header in JSON."""

from __future__ import annotations

import io
import zipfile
import zlib
from pathlib import Path
from typing import Any, Dict, List, Mapping

import msgspec
import numpy as np

from baxter_poker.errors import InputError
from baxter_poker.files import DATA, read_bytes, verify_version, write_atomically
from baxter_poker.holdem.betting import BOARD_SIZES
from baxter_poker.holdem.cards import DECK
from baxter_poker.policies.cases.casebase import SPOTS, CaseBase, Cases, Choice, Shelf, Situation
from baxter_poker.policies.cases.features import feature_names

SHIPPED = DATA / "cases.npz"
FORMAT, VERSION = "baxter_poker cases", 1
MAX_BYTES = 200_000_000
"""Of the file, and of its arrays once unpacked."""
COLUMN_TYPES = (np.uint8, np.uint8, np.bool_, np.float16, np.uint8, np.uint32, np.uint32)

_DAMAGE = (ValueError, KeyError, EOFError, OSError, MemoryError, RuntimeError, zlib.error)


class _Stamp(msgspec.Struct):
    format: str
    version: int


class _Header(_Stamp):
    credit: str
    balanced: bool
    weights: Dict[str, Dict[str, float]]  # noqa: UP006
    """By shelf and then by feature, in the order of the columns of the shelf's `features`."""
    players: List[str]  # noqa: UP006
    hands: List[str]  # noqa: UP006


def save_case_base(base: CaseBase, path: Path) -> None:
    weights, arrays = {}, {}
    for spot, shelf in base.shelves.items():
        weights[_name(spot)] = dict(zip(shelf.names, shelf.weights.tolist()))
        for field, column in zip(Cases._fields, shelf.cases):
            arrays[f"{_name(spot)}.{field}"] = np.asfortranarray(column)  # it packs far smaller
    header = _Header(
        FORMAT, VERSION, base.credit, base.balanced, weights, [*base.players], [*base.hands]
    )
    archive = io.BytesIO()
    np.savez_compressed(archive, header=np.frombuffer(msgspec.json.encode(header), "B"), **arrays)
    write_atomically(path, archive.getvalue())


def load_case_base(path: Path) -> CaseBase:
    content = io.BytesIO(read_bytes(path, MAX_BYTES))
    try:
        with zipfile.ZipFile(content) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise InputError(f"{path} unpacks to over {MAX_BYTES:,} bytes; use fewer hands")
        content.seek(0)
        with np.load(content, allow_pickle=False) as arrays:
            return _case_base(path, arrays)
    except InputError:
        raise
    except (*_DAMAGE, zipfile.BadZipFile, msgspec.DecodeError):
        raise InputError(
            f"{path} is not a case base, or is damaged; make one with `baxter-poker train cases`"
        ) from None


def _case_base(path: Path, arrays: Mapping[str, Any]) -> CaseBase:
    text = bytes(arrays["header"])
    stamp = msgspec.json.decode(text, type=_Stamp)
    if stamp.format != FORMAT:
        raise ValueError(stamp.format)
    verify_version(path, stamp.version, VERSION)
    header = msgspec.json.decode(text, type=_Header)
    spots = [spot for spot in SPOTS if _name(spot) in header.weights]
    shelves = {spot: _shelf(spot, header, arrays) for spot in spots}
    return CaseBase(shelves, header.hands, header.players, header.balanced, header.credit)


def _shelf(spot: Situation, header: _Header, arrays: Mapping[str, Any]) -> Shelf:
    """Compiled code checks nothing, so every shape and index is checked here."""
    named = header.weights[_name(spot)]
    weights = np.array(list(named.values()))
    columns = [np.asarray(arrays[f"{_name(spot)}.{field}"]) for field in Cases._fields]
    cases = Cases._make(columns)
    rows = cases.choices.size
    widths = {"features": (len(named),), "cards": (2 + BOARD_SIZES[spot.street],)}
    for field, column, kind in zip(Cases._fields, columns, COLUMN_TYPES):
        if column.dtype != kind or column.shape != (rows, *widths.get(field, ())):
            raise ValueError(field)
    if not (
        named.keys() <= set(feature_names(spot.street))
        and 0 <= weights.min() <= weights.max() < 1e6
        and np.isfinite(cases.sizes).all()
        and cases.choices.max() < len(Choice)
        and cases.cards.max() < len(DECK)
        and cases.hands.max() < len(header.hands)
        and cases.players.max() < len(header.players)
    ):
        raise ValueError(spot)
    return Shelf(spot, list(named), weights, cases, header.balanced)


def _name(spot: Situation) -> str:
    return f"{spot.street.name.lower()}-{'bet' if spot.facing_bet else 'free'}"

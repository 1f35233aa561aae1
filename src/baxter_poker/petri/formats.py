"""Nets in files: read by their content, and written by their suffix."""

from __future__ import annotations

from pathlib import Path

from baxter_poker.errors import InputError
from baxter_poker.files import read_text, write_atomically
from baxter_poker.petri.ndr import is_ndr, parse_ndr
from baxter_poker.petri.net import Net
from baxter_poker.petri.pnml_reader import parse_pnml
from baxter_poker.petri.pnml_writer import format_pnml
from baxter_poker.petri.tina import format_tina, parse_tina

MAX_FILE_BYTES = 128 * 2**20

_WRITERS = {".net": format_tina, ".pnml": format_pnml, ".xml": format_pnml}


def load_net(path: Path) -> Net:
    """Read either of TINA's formats, or PNML."""
    text = read_text(path, MAX_FILE_BYTES)
    parse = parse_ndr if is_ndr(text) else parse_tina
    return (parse_pnml if text.lstrip().startswith("<") else parse)(text, str(path))


def save_net(net: Net, path: Path) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise InputError(f"cannot tell what format {path} should have; end it in .net or .pnml")
    write_atomically(path, _WRITERS[path.suffix.lower()](net).encode())

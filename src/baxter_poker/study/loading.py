"""Reading a study file, and trying all that it names, before anyone sits down."""

from __future__ import annotations

import re
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Iterator

from msgspec.structs import replace

from baxter_poker.errors import InputError
from baxter_poker.files import DATA, read_text
from baxter_poker.manners.manner import load_manner
from baxter_poker.policies.player import PolicyPlayer
from baxter_poker.study.checks import problems
from baxter_poker.study.design import PRACTICE, VERSION, Block, Protocol, Section, Study
from baxter_poker.study.venue import Venue, venue_problems
from baxter_poker.yaml_file import Document, TextLoader, naming

EXAMPLE = DATA / "study" / "tells.yaml"

_MAX_BYTES = 256_000
_FILE_OF_A_POLICY = re.compile(r"(\w+=)?(.+?)(\+bluff)?")


def load_study(path: Path, venue: Venue | None = None) -> Protocol:
    """Given a `venue`, it also refuses what cannot be done there."""
    with naming(path):
        text = read_text(path, _MAX_BYTES)
        document = Document(text, "a study", "the example that `study new` writes", TextLoader)
        document.refuse_other_versions(VERSION)
        study = document.convert(document.content, Study, Section)
        document.refuse_any(problems(study))
        if venue:
            document.refuse_any(venue_problems(study, venue))
        study = _located(study, path.absolute().parent)
        manners, player = {}, PolicyPlayer(study.game, Random(0))
        for key, block in study.blocks_by_key().items():
            with _blaming(document, f"{key}.policy"):
                player.seat(block.policy)
            with _blaming(document, f"{key}.manner"):
                manners[block.manner] = load_manner(block.manner, path.parent)
            if block.reliability is not None and manners[block.manner].tell is None:
                problem = f"is for a manner with a tell, and {block.manner} has none; remove it"
                document.refuse_any([(f"{key}.reliability", problem)])
    return Protocol(study, manners)


@contextmanager
def _blaming(document: Document, key: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise document.mistake(key, str(error)) from None


def _located(study: Study, folder: Path) -> Study:
    """A net or a model that lies beside the study file is found from any working folder."""

    def locate(block: Block) -> Block:
        parts = _FILE_OF_A_POLICY.fullmatch(block.policy)
        kind, file, bluff = parts.groups("") if parts else ("", "", "")
        is_there = Path(file).suffix and (folder / file).exists()
        return replace(block, policy=f"{kind}{folder / file}{bluff}") if is_there else block

    practice = study.practice and replace(locate(study.practice), name=PRACTICE)
    return replace(study, practice=practice, blocks=tuple(map(locate, study.blocks)))

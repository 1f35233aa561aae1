"""What policies learn about a person, kept under a name that the person chooses.

A profile is a folder with one JSON file, a section, for each model. So policies that play the
same person, even at the same time, never write each other's files.
"""

from __future__ import annotations

import hashlib
import logging
import os
import re
import unicodedata
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from baxter_poker.errors import InputError
from baxter_poker.files import read_text, user_data_folder, write_atomically

VERSION = 1
MAX_SECTION_BYTES = 1_000_000
_SLUG_LENGTH = 32

Learned = TypeVar("Learned")

_log = logging.getLogger(__name__)


class _Envelope(msgspec.Struct):
    version: int
    name: str = ""
    learned: msgspec.Raw = msgspec.Raw(b"null")


def profile_folder(name: str) -> Path:
    """Where a person's sections are. Capitals and spacing in the name make no difference."""
    key = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    # The slug is for whoever browses the folder; only the digest tells names apart.
    slug = re.findall("[a-z0-9]+", key[:_SLUG_LENGTH])
    digest = hashlib.sha256(key.encode("utf-8", "surrogatepass")).hexdigest()[:12]
    return user_data_folder() / "profiles" / "-".join([*slug, digest])


class Section(Generic[Learned]):
    """One model's part of a profile. With no profile, or a blank name, nothing is stored.

    `shape` is any type that msgspec can decode, such as a dataclass. Its `__post_init__` may raise
    `ValueError` to say that a file is damaged.
    """

    def __init__(self, profile: str | None, model: str, shape: type[Learned]) -> None:
        self._name = (profile or "").strip()
        self._shape = shape
        self._warned = False
        self.path = profile_folder(self._name) / f"{model}.json" if self._name else None

    def load(self) -> Learned | None:
        """What was saved, if anything. A damaged or newer file is an `InputError`."""
        if self.path is None or not os.path.exists(self.path):
            return None
        try:
            envelope = msgspec.json.decode(read_text(self.path, MAX_SECTION_BYTES), type=_Envelope)
            if envelope.version > VERSION:
                raise InputError(
                    f"the profile {self.path} has version {envelope.version}, and this release "
                    f"reads up to {VERSION}; upgrade baxter_poker, or choose another name"
                )
            return msgspec.json.decode(envelope.learned, type=self._shape)
        except (msgspec.DecodeError, RecursionError) as error:
            raise InputError(
                f"the profile {self.path} is damaged ({error}); move it away to start afresh, "
                "or choose another name"
            ) from None

    def save(self, learned: Learned) -> None:
        """Replace the section in one step. A failure is logged, since the game can go on."""
        if self.path is None:
            return
        name = self._name.encode("utf-8", "replace").decode()
        envelope = _Envelope(VERSION, name, msgspec.Raw(msgspec.json.encode(learned)))
        try:
            self.load()  # so that a file which we cannot read is never overwritten
            write_atomically(self.path, msgspec.json.encode(envelope) + b"\n")
        except InputError as error:
            if not self._warned:
                _log.warning("What Baxter learns is not being saved: %s", error)
            self._warned = True
        else:
            self._warned = False

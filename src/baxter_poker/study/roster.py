"""A study's participants on the disk: a folder for each, which holds all that is known of them."""

from __future__ import annotations

import re
import shutil
from enum import Enum
from pathlib import Path
from random import Random

import msgspec

from baxter_poker.errors import InputError, UnknownNameError
from baxter_poker.files import read_bytes, user_data_folder, verify_version, write_atomically
from baxter_poker.records.folders import locked, occupied
from baxter_poker.records.journal import JOURNAL_FILE
from baxter_poker.study.counterbalancing import BlockOrder, next_order
from baxter_poker.study.design import Protocol

VERSION = 1
ENROLMENT_FILE = "participant.json"

_ERASED_FILE = ".participant-erased"
_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")
_MAX_BYTES = 4_000_000


class Status(str, Enum):
    UNFINISHED = "unfinished"
    COMPLETED = "completed"
    ENDED_EARLY = "ended early"


class _Versioned(msgspec.Struct, frozen=True):
    version: int


class Enrolment(_Versioned, frozen=True):
    participant: str
    order: BlockOrder
    protocol: Protocol
    """As it was when they began, so that an edit of the file cannot change their session."""
    venue: str
    simulated: str = ""
    """How a participant who is no person plays."""
    status: Status = Status.UNFINISHED

    def rng(self, purpose: str) -> Random:
        return Random(f"{self.protocol.study.seed}:{self.participant}:{purpose}")


class Roster:
    def __init__(self, study_name: str, folder: str | Path = "") -> None:
        """Where no `folder` is wanted, one in the user's data folder."""
        usual = user_data_folder() / "studies" / study_name
        self.folder = Path(folder).expanduser().absolute() if folder else usual

    def enrolments(self) -> list[Enrolment]:
        return [read_enrolment(path.parent) for path in self._files(ENROLMENT_FILE)]

    def enrol(self, protocol: Protocol, participant: str, venue: str, simulated: str = "") -> Path:
        """The folder of a new participant, or of one who has not finished."""
        if not _ID.fullmatch(participant):
            raise InputError(f"{participant!r} is no id; use up to 40 letters, digits, - and _")
        study, folder = protocol.study, self.folder / participant
        if (self.folder / JOURNAL_FILE).exists():  # that game may hold the lock for hours
            raise InputError(f"{self.folder} holds a game; give the study another with --log")
        with locked(self.folder, wait=True):
            self.finish_erasing()
            others = self.enrolments()
            for other in others:
                _verify_no_clash(other, study.name, participant, self.folder)
            if (folder / ENROLMENT_FILE).exists():
                if (before := read_enrolment(folder).venue) != venue:
                    raise InputError(f"{participant} began with {before}; go on in the same way")
                with occupied(folder):
                    return folder
            if folder.exists():
                raise InputError(f"{folder} is there already, and is no participant's; move it")
            # One who left early gives up their place, so that those who complete are balanced.
            taken = (other.order for other in others if other.status is not Status.ENDED_EARLY)
            order = next_order(study, taken, Random(f"{study.seed}:{participant}:order"))
            enrolment = Enrolment(VERSION, participant, order, protocol, venue, simulated)
            save_enrolment(folder, enrolment)
        return folder

    def erase(self, participant: str) -> None:
        known = {path.parent.name: path.parent for path in self._files(ENROLMENT_FILE)}
        if not known:
            raise InputError(f"{self.folder} has no participants; give their folder with --log")
        if participant not in known:
            raise UnknownNameError("participant", participant, known)
        with occupied(known[participant]):
            start_erasing(known[participant])
        self.finish_erasing()

    def finish_erasing(self) -> None:
        for mark in self._files(_ERASED_FILE):
            shutil.rmtree(mark.parent)

    def _files(self, name: str) -> list[Path]:
        return sorted(self.folder.glob(f"*/{name}"))


def read_enrolment(folder: Path) -> Enrolment:
    path = folder / ENROLMENT_FILE
    content = read_bytes(path, _MAX_BYTES)
    try:
        verify_version(path, msgspec.json.decode(content, type=_Versioned).version, VERSION)
        return msgspec.json.decode(content, type=Enrolment)
    except msgspec.DecodeError as error:
        raise InputError(f"{path} is damaged ({error}); restore a copy, or erase them") from None


def save_enrolment(folder: Path, enrolment: Enrolment) -> None:
    write_atomically(folder / ENROLMENT_FILE, msgspec.json.encode(enrolment) + b"\n")


def start_erasing(folder: Path) -> None:
    """Delete all that is in it. The folder goes later, with what running nodes write meanwhile."""
    write_atomically(folder / _ERASED_FILE, b"")
    for path in folder.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        elif path.name != _ERASED_FILE:
            path.unlink()


def is_erased(folder: Path) -> bool:
    return (folder / _ERASED_FILE).exists() or not folder.exists()


def _verify_no_clash(other: Enrolment, study: str, participant: str, folder: Path) -> None:
    if (name := other.protocol.study.name) != study:
        raise InputError(f"{folder} holds the study {name!r}; give another folder with --log")
    if other.participant == participant:
        if other.status is not Status.UNFINISHED:
            raise InputError(f"{participant} has finished ({other.status.value}); use a new id")
    # A slip of the keyboard must not make a second person, nor a spreadsheet merge two.
    elif other.participant.lower().lstrip("0") == participant.lower().lstrip("0"):
        raise InputError(f"{participant} is too like {other.participant}; use that, or a new id")

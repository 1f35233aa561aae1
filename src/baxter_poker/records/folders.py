"""A folder for each game, which one game at a time may use."""

from __future__ import annotations

import fcntl
import os
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import mkdtemp
from typing import Iterator

from baxter_poker.errors import InputError
from baxter_poker.files import unwritable, user_data_folder


def log_folder(wanted: str, claim: str, *others: str) -> Path:
    """The folder that is wanted, or a new one inside it if it holds any of those files already.

    Where none is wanted, a new one in the user's data folder. The file `claim` is made at once, so
    that of two games that start together only one gets the folder.
    """
    folder = Path(wanted).expanduser().absolute() if wanted else user_data_folder() / "games"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if wanted and not any((folder / name).exists() for name in others):
            with suppress(FileExistsError):
                (folder / claim).touch(exist_ok=False)
                return folder
        return dated_folder(folder)
    except OSError as error:
        raise InputError(f"cannot keep a log in {folder}: {error.strerror}; use another") from None


def dated_folder(parent: Path) -> Path:
    """A new one."""
    parent.mkdir(parents=True, exist_ok=True)
    return Path(mkdtemp(prefix=f"{datetime.now():%Y-%m-%d_%H-%M-%S}_", dir=parent))


@contextmanager
def occupied(folder: Path) -> Iterator[None]:
    """Held by a game for as long as it is played. One that is killed lets go."""
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(folder, wait=False))
        except BlockingIOError:
            remedy = "use that game's operator's page, or stop it first"
            raise InputError(f"{folder.name} is playing now; {remedy}") from None
        yield


@contextmanager
def locked(folder: Path, wait: bool) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise unwritable(folder, error) from None
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        yield
    finally:
        os.close(descriptor)

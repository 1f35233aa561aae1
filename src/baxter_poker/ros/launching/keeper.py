"""As a program: runs the command in its arguments, and leaves nothing of it behind.

roslaunch puts each node in a session of its own, so no signal to a group reaches them all, and
a parent that is killed can clean up nothing. The keeper ends the command and all that it has
started when the command exits, when the keeper is signalled, or when its standard input closes,
as it does however the parent dies.
"""

from __future__ import annotations

import ctypes
import select
import signal
import subprocess
import sys
from contextlib import suppress

import psutil

GRACE_SECONDS = 5.0
"""From SIGINT to SIGKILL. It is longer than roslaunch is given to do the same."""

_PR_SET_CHILD_SUBREAPER = 36


def keep(command: list[str]) -> int:
    """The command's exit status, as a shell would give it."""
    # Orphans are handed to this process instead of init, and so stay among its descendants.
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signalled: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _: signalled.append(received))
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    while child.poll() is None and not signalled and not _input_closes_within(0.1):
        pass
    child.send_signal(signal.SIGINT)
    with suppress(subprocess.TimeoutExpired):
        child.wait(GRACE_SECONDS)
    child.kill()
    status = child.wait()
    _kill_descendants()
    return status if status >= 0 else 128 - status


def _input_closes_within(seconds: float) -> bool:
    return bool(select.select([sys.stdin], [], [], seconds)[0])


def _kill_descendants() -> None:
    while descendants := psutil.Process().children(recursive=True):
        for process in descendants:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(descendants, timeout=1)


if __name__ == "__main__":
    sys.exit(keep(sys.argv[1:]))

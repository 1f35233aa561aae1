"""Running a launch file under a master of its own, on loopback. Imports no ROS."""

from __future__ import annotations

import math
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Iterator, Mapping

from baxter_poker.errors import InputError, PokerError
from baxter_poker.files import DATA, unwritable
from baxter_poker.ros.launching.master import Master, MasterError

LOOPBACK = "127.0.0.1"

_ROSLAUNCH = (
    *("roslaunch", "--screen", "--disable-title", "--skip-log-check"),
    *("--sigint-timeout=3", "--sigterm-timeout=1"),
)
_OVERRIDING_VARIABLES = ("ROS_HOSTNAME", "ROS_IPV6", "ROS_NAMESPACE")
_POLL_SECONDS = 0.1
_START_UP_CHARACTERS = 65_536

_UNSTARTED = re.compile(r"cannot launch node of type \[.*?\]")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_FATAL = re.compile(r"^\[FATAL\][^:]*: (.+)", re.M)
_DEATH = re.compile(
    # A node that was killed and is started again has not failed.
    r"\[(\S+?)(?:-\d+)?\] (?:has died!\n|(?!.*exit code -))process has died \[.*?exit code (-?\d+)"
)
_MOST_DEATHS = 3
_CAUSE = re.compile(
    r"^(?:\[(?:ERROR|FATAL)\][^:]*: |(?=[\w.]*(?:Error|Exception|not found)\b.*: ))(.+)", re.M
)


def ros_available() -> bool:
    """Whether ROS is installed, and a catkin workspace with this package is sourced."""
    return bool(shutil.which("roslaunch") and find_spec("rospy") and find_spec("baxter_poker.msg"))


@dataclass(frozen=True)
class Graph:
    """A running launch file."""

    environment: Mapping[str, str]
    """The variables with which another process joins the graph."""
    log_file: Path
    """All that roslaunch and the nodes have printed."""
    _keeper: subprocess.Popen[bytes]

    @property
    def master_uri(self) -> str:
        return self.environment["ROS_MASTER_URI"]

    def parameter(self, name: str) -> Any:
        """None if it is not set, or the master has gone."""
        with suppress(MasterError):
            return Master(self.master_uri).parameter(name)
        return None

    def wait(self, timeout: float | None = None) -> bool:
        """Whether the graph has ended within `timeout` seconds. Raises if it ended by failing."""
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        while (status := self._keeper.poll()) is None:
            # roslaunch reports a node that it cannot start, even a required one, and carries on.
            output = self._output(_START_UP_CHARACTERS)
            if unstarted := _UNSTARTED.search(output):
                raise PokerError(f"{unstarted[0]}; see {self.log_file}")
            # Nor does it end when a node that it starts again and again keeps failing.
            if fatal := _FATAL.search(output):
                raise PokerError(f"{fatal[1]}; see {self.log_file}")
            if len(_DEATH.findall(output)) >= _MOST_DEATHS:
                raise PokerError(f"{_find_failure(output, 0)}; see {self.log_file}")
            if time.monotonic() >= deadline:
                return False
            time.sleep(_POLL_SECONDS)
        if failure := _find_failure(self._output(), status):
            raise PokerError(f"{failure}; see {self.log_file}")
        return True

    def _output(self, characters: int = -1) -> str:
        with self.log_file.open(encoding="utf-8", errors="replace") as log:
            return _COLOUR.sub("", log.read(characters))


@contextmanager
def launch(file: str | Path, arguments: Mapping[str, object], log_folder: Path) -> Iterator[Graph]:
    """Run the package's launch file of that name, or the one at that `Path`.

    The master answers when the block starts. However the block or this process ends, every
    process of the graph ends too. An argument that is None or empty keeps its default.
    """
    target = [str(file)] if isinstance(file, Path) else ["baxter_poker", file]
    command = [*_ROSLAUNCH, *target, *_format_arguments(arguments)]
    port = _free_port()
    environment = _private_environment(port, log_folder)
    log_file = log_folder / "roslaunch.log"
    with _signals_as_exits(), _start_keeper(command, environment, log_file) as keeper:
        try:
            graph = Graph(environment, log_file, keeper)
            while not _is_listening(port) and not graph.wait(_POLL_SECONDS):
                pass
            yield graph
        finally:
            keeper.terminate()
            keeper.wait()


def _format_arguments(arguments: Mapping[str, object]) -> Iterator[str]:
    for name, value in arguments.items():
        text = str(value).lower() if isinstance(value, bool) else str(value)
        for syntax in (":=", "$(", "\n"):
            if syntax in text:
                raise InputError(f"ROS cannot take {text!r} as {name}; leave out the {syntax!r}")
        if value is not None and text:
            yield f"{name}:={text}"


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def _private_environment(port: int, log_folder: Path) -> dict[str, str]:
    return {
        **{name: text for name, text in os.environ.items() if name not in _OVERRIDING_VARIABLES},
        "ROS_MASTER_URI": f"http://{LOOPBACK}:{port}",
        "ROS_IP": LOOPBACK,
        "ROS_ETC_DIR": str(DATA / "ros_etc"),
        "ROS_HOME": str(log_folder.absolute()),
        "ROS_LOG_DIR": str(log_folder.absolute()),
        # The nodes start with `env python3`, and need the libraries of this Python.
        "PATH": os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()]),
        "PYTHONUNBUFFERED": "1",
    }


def _start_keeper(
    command: list[str], environment: Mapping[str, str], log_file: Path
) -> subprocess.Popen[bytes]:
    try:
        log_file.parent.mkdir(parents=True, exist_ok=True)
        log = log_file.open("wb")
    except OSError as error:
        raise unwritable(log_file, error) from None
    with log:
        return subprocess.Popen(
            [sys.executable, "-m", "baxter_poker.ros.launching.keeper", *command],
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            env=environment,
            start_new_session=True,  # so that it outlives a signal to this process's whole group
        )


@contextmanager
def _signals_as_exits() -> Iterator[None]:
    """Makes SIGTERM and SIGHUP unwind the stack as Ctrl-C does, unless they are spoken for."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    with ExitStack() as restoring:
        for number in (signal.SIGTERM, signal.SIGHUP):
            if in_main_thread and signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, lambda received, _: sys.exit(128 + received))
                restoring.callback(signal.signal, number, signal.SIG_DFL)
        yield


def _find_failure(output: str, status: int) -> str | None:
    """What went wrong first. roslaunch exits with 0 when a node dies, so only its words tell."""
    death = _DEATH.search(output)
    if death:
        failure, output = f"node {death[1]} ended with status {death[2]}", output[: death.start()]
    elif status:
        failure = f"roslaunch ended with status {status}"
    else:
        return None
    return ": ".join([failure, *_CAUSE.findall(output)[-1:]])

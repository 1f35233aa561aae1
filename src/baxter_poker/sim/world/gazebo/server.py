"""Finding Gazebo, running the bridge in it, and leaving nothing behind."""

from __future__ import annotations

import os
import re
import secrets
import shutil
import signal
import subprocess
from multiprocessing import Pipe
from pathlib import Path
from typing import Any

from baxter_poker.errors import InputError, PokerError

PREFIX_VARIABLE = "BAXTER_POKER_GAZEBO"
PATIENCE_SECONDS = 120.0

_DYING_SECONDS = 2.0
_GUI = "libexec/gz/sim10/gz-sim-gui-client"
_SHADOW_LOOK_UP = re.compile(r"_SGX_ShadowPCF4\(shadowMap\d.*;")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def find_gazebo() -> Path:
    """The conda environment that holds Gazebo."""
    prefix = Path(os.environ.get(PREFIX_VARIABLE, "")).absolute()
    if not (prefix / _GUI).exists() or not any(prefix.glob("lib/python3*/site-packages/gz/sim.*")):
        raise InputError(
            "Gazebo is not installed; run `./run setup gazebo`, "
            f"or set {PREFIX_VARIABLE} to a conda environment with gz-sim 10 (docs/simulation.md)"
        )
    if not shutil.which("Xvfb"):
        raise InputError("Gazebo's cameras need Xvfb, which is not on PATH; install xvfb")
    return prefix


class Server:
    """The bridge, in a process group of its own with its Xvfb and Gazebo's window."""

    def __init__(self, prefix: Path, world_file: Path, gui: bool) -> None:
        if gui and not os.environ.get("DISPLAY"):
            raise InputError("Gazebo's window needs a screen; set DISPLAY, or do without the gui")
        self._log = world_file.with_name("gazebo.log")
        self._connection, theirs = Pipe()
        bridge = [prefix / "bin/python", "-I", Path(__file__).with_name("bridge.py"), world_file]
        command = [*bridge, theirs.fileno(), *([prefix / _GUI] if gui else [])]
        with theirs, self._log.open("wb") as log:
            self._process = subprocess.Popen(
                list(map(str, command)),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[theirs.fileno()],
                env=_environment(prefix, world_file.parent),
                start_new_session=True,
            )

    def ask(self, request: str, *arguments: object) -> Any:
        """Run a method of `bridge.Bridge`, with plain data."""
        try:
            self._connection.send((request, arguments))
            if self._connection.poll(PATIENCE_SECONDS):
                return self._connection.recv()
        except (EOFError, OSError):
            raise self._death() from None
        self.close()
        raise PokerError(f"Gazebo has not answered for {PATIENCE_SECONDS:.0f} s")

    def check(self) -> None:
        """Raises if Gazebo has died."""
        if self._process.poll() is not None:
            raise self._death()

    def close(self) -> None:
        """Hang up, at which the bridge ends. If it is stuck, SIGTERM would not do."""
        self._connection.close()
        try:
            self._process.wait(_DYING_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()

    def _death(self) -> PokerError:
        printed = _COLOUR.sub("", self._log.read_text("utf-8", "replace"))
        self.close()
        status = self._process.returncode
        cause = [f"signal {-status}" if status < 0 else f"status {status}"]
        if -status not in (signal.SIGKILL, signal.SIGTERM):
            cause += printed.strip().splitlines()[-1:]
        return PokerError(f"Gazebo died ({': '.join(cause)})")


def _environment(prefix: Path, home: Path) -> dict[str, str]:
    """Nothing of ROS or of another Gazebo, whose libraries would be loaded in place of these."""
    kept = ("PATH", "DISPLAY", "LANG", "XDG_RUNTIME_DIR")
    return {
        **{name: os.environ[name] for name in kept if name in os.environ},
        "XAUTHORITY": os.environ.get("XAUTHORITY", os.path.expanduser("~/.Xauthority")),
        "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME", os.path.expanduser("~/.cache")),
        "HOME": str(home),
        "GZ_IP": "127.0.0.1",
        "GZ_PARTITION": f"baxter_poker_{secrets.token_hex(8)}",
        "OGRE_RESOURCE_PATH": str(prefix / "lib/OGRE"),
        "OGRE2_RESOURCE_PATH": str(prefix / "lib/OGRE-Next"),
        "GZ_RENDERING_RESOURCE_PATH": str(_media_without_shadows(prefix, home / "media")),
        "MESA_EXTENSION_OVERRIDE": "-GL_EXT_texture_filter_anisotropic",  # very slow on a CPU
    }


def _media_without_shadows(prefix: Path, copy: Path) -> Path:
    """Links to the renderer's own files, but for one shader.

    It looks up 27 shadow samples for each pixel even with shadows off: nine tenths of a frame.
    """
    shutil.copytree(prefix / "share/gz/gz-rendering", copy, copy_function=os.symlink)
    for shader in copy.glob("ogre/media/*/SGXLib_IntegratedPSSM.glsl"):
        source = shader.read_text(encoding="latin-1")
        shader.unlink()
        shader.write_text(_SHADOW_LOOK_UP.sub("1.0;", source), encoding="latin-1")
    return copy

"""What release 285db9d promised, as docs/interface.md lists it.

These tests use only public names and commands, and no change to the product may need one of them
changed. `surface/` lists the interface, and `stored/` and `large/` have files as that release
wrote them.
"""

import json
import runpy
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

HERE = Path(__file__).parent


def pytest_generate_tests(metafunc):
    """A test with an argument `NAME_line` is run for each line of `surface/NAME.txt`."""
    for argument in metafunc.fixturenames:
        if argument.endswith("_line"):
            lines = _lines(argument[: -len("_line")])
            marks = [[pytest.mark.slow] * line.startswith("slow ") for line in lines]
            cases = [
                pytest.param(line[5 * len(mark) :], marks=mark, id=line.split(" | ")[0])
                for line, mark in zip(lines, marks)
            ]
            metafunc.parametrize(argument, cases)


def _lines(name):
    text = (HERE / "surface" / f"{name}.txt").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if not line.startswith("#")]


@pytest.fixture(scope="session")
def surface():
    return _lines


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    """A copy of the stored files, as the current folder and as the user's data."""
    folder = shutil.copytree(HERE / "stored", tmp_path / "stored")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield folder
    sys.modules.pop("my_bot", None)


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def command(capsys, monkeypatch):
    """Runs `python -m baxter_poker WORDS` in this process."""

    def run(words):
        monkeypatch.setattr(sys, "argv", ["baxter-poker", *words.split()])
        with pytest.raises(SystemExit) as ended:
            runpy.run_module("baxter_poker", run_name="__main__")
        return Result(ended.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def keys_of():
    """Every key in a JSON value, as a path with dots. A list's items count as the list."""

    def keys(value, path=""):
        if isinstance(value, list):
            return set().union(*(keys(item, path) for item in value))
        if isinstance(value, dict):
            inner = (keys(item, f"{path}{key}.") for key, item in value.items())
            return {path + key for key in value}.union(*inner)
        return set()

    return keys


@pytest.fixture
def ros():
    pytest.importorskip("rospy", reason="needs ROS")
    pytest.importorskip("baxter_poker.msg", reason="needs the catkin build")
    if not shutil.which("roslaunch"):
        pytest.skip("needs ROS")

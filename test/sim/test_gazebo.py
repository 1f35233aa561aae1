"""Gazebo's processes: how they start, what they listen on, and how they end."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress
from ipaddress import ip_address
from pathlib import Path

import psutil
import pytest

from baxter_poker.errors import InputError, PokerError
from baxter_poker.records.journal import JOURNAL_FILE, read_journal
from baxter_poker.ros.launching.launcher import ros_available
from baxter_poker.sim.robot.baxter import FIRST_ANGLES
from baxter_poker.sim.world.gazebo import server
from baxter_poker.sim.world.gazebo.world import GazeboWorld
from baxter_poker.sim.world.scene import build_scene
from baxter_poker.table.loading import load_table

PLAY = ("play", "--sim", "gazebo", "--opponent", "call", "--seed", "1", "--port", "0")


@pytest.fixture
def _gazebo():
    try:
        server.find_gazebo()
    except InputError as missing:
        pytest.skip(str(missing))


def needs_gazebo(test):
    return pytest.mark.slow(pytest.mark.usefixtures("_gazebo")(test))


@pytest.fixture
def world():
    with closing(GazeboWorld(build_scene(load_table()), FIRST_ANGLES)) as world:
        yield world


@pytest.fixture
def game(tmp_path, request):
    """A game whose first hand has begun."""
    command = [sys.executable, "-m", "baxter_poker", *PLAY, "--log", tmp_path, *request.param]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while not any(event["event"] == "hand" for event in read_journal(tmp_path / JOURNAL_FILE)):
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.1)
        yield process
        process.kill()


def gazebo_under(pid):
    """The bridge and its Xvfb."""
    [screen] = [child for child in psutil.Process(pid).children(True) if child.name() == "Xvfb"]
    return screen.parent(), screen


def survivors(processes):
    def lives(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    deadline = time.monotonic() + 120
    while any(map(lives, processes)) and time.monotonic() < deadline:
        time.sleep(0.05)
    return list(filter(lives, processes))


def test_without_gazebo_play_says_how_to_get_it(cli, monkeypatch, tmp_path):
    monkeypatch.setenv(server.PREFIX_VARIABLE, str(tmp_path))
    assert "./run setup gazebo" in cli(*PLAY, "--no-ros").refusal


@needs_gazebo
def test_a_window_needs_a_screen(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    with pytest.raises(InputError, match="set DISPLAY"):
        GazeboWorld(build_scene(load_table()), FIRST_ANGLES, gui=True)


@needs_gazebo
def test_it_stays_on_loopback_and_closing_leaves_nothing(world):
    world.render("left")
    processes = gazebo_under(os.getpid())
    world_file = Path(processes[0].cmdline()[3])
    assert "://" not in world_file.read_text()
    sockets = [socket for process in processes for socket in process.net_connections("tcp")]
    assert sockets
    assert all(ip_address(socket.laddr.ip).is_loopback for socket in sockets)
    world.close()
    assert not any(process.is_running() for process in processes)
    assert not world_file.parent.exists()


@needs_gazebo
def test_a_death_is_noticed_while_nothing_moves(world):
    processes = gazebo_under(os.getpid())
    processes[0].terminate()
    assert survivors(processes) == []
    os.waitid(os.P_PID, processes[0].pid, os.WEXITED | os.WNOWAIT)  # for its last thread
    with pytest.raises(PokerError, match=r"Gazebo died \(signal 15\)"):
        world.step(FIRST_ANGLES, 0.01)


@needs_gazebo
def test_a_gazebo_that_hangs_is_given_up_and_ended(world, monkeypatch):
    monkeypatch.setattr(server, "PATIENCE_SECONDS", 1)
    processes = gazebo_under(os.getpid())
    processes[0].suspend()
    with pytest.raises(PokerError, match="has not answered for 1 s"):
        world.render("left")
    assert survivors(processes) == []


@needs_gazebo
@pytest.mark.parametrize("game", [["--no-ros"], []][: 1 + ros_available()], indirect=True)
def test_if_gazebo_dies_mid_hand_the_game_says_so_and_keeps_its_log(game, tmp_path):
    family = psutil.Process(game.pid).children(recursive=True)
    written = list(read_journal(tmp_path / JOURNAL_FILE))
    gazebo_under(game.pid)[0].kill()
    last_line = game.communicate()[1].splitlines()[-1]
    assert game.returncode == 1
    assert "Gazebo died (signal 9)" in last_line
    assert f"its log is in {tmp_path}" in last_line
    assert list(read_journal(tmp_path / JOURNAL_FILE))[: len(written)] == written
    assert survivors(family) == []


@needs_gazebo
@pytest.mark.parametrize("game", [["--no-ros"]], indirect=True)
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_the_game(game, ending):
    processes = gazebo_under(game.pid)
    folder = Path(processes[0].cmdline()[3]).parent
    game.send_signal(ending)
    assert survivors(processes) == []
    game.wait()
    assert not folder.exists()

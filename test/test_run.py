"""./run, in a copy of the checkout. It uses this test's libraries, and so installs nothing."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from baxter_poker.ros.launching.launcher import ros_available

ROOT = Path(__file__).parent.parent
DECIDE = ("decide", "--policy", "call", "--hole", "AsKs", "--json")

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not ros_available(), reason="needs ROS and the catkin build"),
    pytest.mark.skipif(os.environ.get("ROS_DISTRO") != "Debian", reason="needs Debian's ROS"),
]


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    copy = tmp_path_factory.mktemp("run") / "my robots" / "poker"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "build", "docs", "test"))
    # It is built five times, and each message adds to that.
    for definition in (*copy.glob("msg/*"), *copy.glob("srv/*"), *copy.glob("action/*")):
        if definition.name != "Speed.msg":
            definition.unlink()
    return copy


def start(checkout, *words, cwd=None, **variables):
    environment = {**os.environ, "BAXTER_POKER_VENV": sys.prefix}
    for name in ("CMAKE_PREFIX_PATH", "PYTHONPATH", "ROS_PACKAGE_PATH"):
        environment.pop(name, None)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(
        [checkout / "run", *words], cwd=cwd, env={**environment, **variables}, text=True, **pipes
    )


def run(checkout, *words, **options):
    process = start(checkout, *words, **options)
    out, err = process.communicate()
    return process.returncode, out, err


def test_two_first_starts_build_once_and_a_later_one_says_nothing(checkout):
    shutil.rmtree(checkout / ".work", ignore_errors=True)
    both = [start(checkout, *DECIDE, ROS_DISTRO="noetic") for _ in range(2)]
    outs, errs = zip(*(process.communicate() for process in both))
    assert "".join(errs).count("building the catkin package") == 1
    assert "action" in json.loads(outs[0])
    assert outs[1] == outs[0]
    assert run(checkout, *DECIDE) == (0, outs[0], "")


def test_broken_build_is_reported_and_a_new_message_is_built(checkout):
    message = checkout / "msg" / "Novel.msg"
    message.write_text("Absent field\n")
    status, out, err = run(checkout, *DECIDE)
    message.write_text("uint8 ANSWER=42\n")
    assert (status, out) == (1, "")
    assert "the build failed" in err.splitlines()[-1]
    program = "from baxter_poker.msg import Novel; print(Novel.ANSWER)"
    assert run(checkout, "shell", "python3", "-c", program)[:2] == (0, "42\n")


def test_spawned_process_finds_the_messages(checkout):
    program = (
        "import baxter_poker, multiprocessing\n"
        "with multiprocessing.get_context('spawn').Pool(1) as pool:\n"
        "    pool.apply(exec, ['import baxter_poker.msg'])"
    )
    status, _, err = run(checkout, "shell", "python3", "-c", program)
    assert status == 0, err


def test_words_and_the_current_folder_reach_the_command_unchanged(checkout, tmp_path):
    (tmp_path / "a * b").write_text("here")
    assert run(checkout, "shell", "cat", "a * b", cwd=tmp_path)[:2] == (0, "here")


@pytest.mark.parametrize("words", [["plya"], ["test", "lnit"]])
def test_unknown_word_is_bad_input(checkout, words):
    status, out, err = run(checkout, *words)
    assert (status, out) == (2, "")
    assert words[-1] in err.splitlines()[-1]


def test_a_sourced_ros_2_is_set_aside(checkout, tmp_path):
    humble, mine = tmp_path / "humble", tmp_path / "humble tools"
    for module, text in (
        (humble / "lib/std_msgs.py", "raise SystemExit(3)"),
        (mine / "lab.py", ""),
    ):
        module.parent.mkdir(parents=True)
        module.write_text(text)
    sourced = {"ROS_VERSION": "2", "ROS_DISTRO": "humble", "AMENT_PREFIX_PATH": f"{humble}:/usr"}
    words = ("shell", "python3", "-c", "import lab, baxter_poker.msg")
    status, _, err = run(checkout, *words, PYTHONPATH=f"{humble}/lib:{mine}", **sourced)
    assert status == 0, err
    assert "setting it aside" in err


def test_system_without_apt_or_ros_is_told_what_to_install(checkout, tmp_path):
    for tool in ("bash", "dirname", "flock", "mkdir", "realpath"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    status, _, err = run(checkout, *DECIDE, PATH=str(tmp_path))
    assert status == 1
    assert "install ROS Noetic" in err


def test_sourced_ros_is_used_and_none_is_installed(checkout, tmp_path):
    """The system here seems to have every package but ROS's, and refuses to install any."""
    others = "cmake g++ libgl1 libosmesa6 make python3-dev python3-venv".replace(" ", ":installed ")
    stand_ins = {"dpkg-query": f"echo '{others}:installed '", "sudo": "exit 1", "dpkg": "exit 1"}
    for name, script in {**stand_ins, "apt-get": "exit 1"}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    path = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"
    status, _, err = run(checkout, *DECIDE, PATH=path)
    assert status == 1
    assert "apt-get install catkin" in err
    shutil.copy(shutil.which("roslaunch"), tmp_path)
    status, _, err = run(checkout, *DECIDE, PATH=path)
    assert status == 0, err


def test_without_gazebo_its_rostest_is_skipped_aloud(checkout):
    status, _, err = run(checkout, "test", "ros", "gazebo_hand.test", BAXTER_POKER_GAZEBO="")
    assert status == 0, err
    assert "skipping gazebo_hand.test, which needs Gazebo" in err


def test_without_micromamba_the_user_is_told_how_to_get_it(checkout):
    variables = {"BAXTER_POKER_GAZEBO": "", "MAMBA_EXE": "absent"}
    status, _, err = run(checkout, "play", "--sim", "gazebo", **variables)
    assert status == 2
    assert "3.2 GB" in err
    assert "needs micromamba" in err


def test_gazebo_is_announced_and_installed_once_and_again_after_a_failure(checkout, tmp_path):
    stand_ins = {
        "micromamba": 'mkdir "$5" && echo created >&2 && exit "$OUTCOME"',
        "dpkg-query": f'{shutil.which("dpkg-query")} "$@"\n'
        "printf '%s:installed ' libgl1-mesa-dri libglx-mesa0 xvfb",
    }
    for name, script in stand_ins.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    path = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"
    variables = {"BAXTER_POKER_GAZEBO": "", "MAMBA_EXE": "", "PATH": path}
    words = ("shell", "sh", "-c", "echo $BAXTER_POKER_GAZEBO", "gazebo.launch")
    status, _, err = run(checkout, *words, OUTCOME="1", **variables)
    assert (status, "micromamba failed" in err) == (1, True)
    _, out, err = run(checkout, *words, OUTCOME="0", **variables)
    assert err.index("3.2 GB") < err.index("created")
    assert out == f"{checkout / '.work/gazebo'}\n"
    assert run(checkout, *words, **variables) == (0, out, "")
    shutil.rmtree(checkout / ".work/gazebo")

"""Message types, launch arguments, and the graph of a game that is resumed from its journal."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from xmlrpc.client import ServerProxy

import pytest

pytestmark = pytest.mark.usefixtures("ros")


def test_a_type_has_its_md5_sum(types_line):
    kind, name, md5 = types_line.split()
    assert getattr(import_module(f"baxter_poker.{kind}"), name)._md5sum == md5


def configuration(file, *arguments):
    from roslaunch import ROSLaunchConfig, XmlLoader
    from roslaunch.rlutil import resolve_launch_arguments

    config, [path] = ROSLaunchConfig(), resolve_launch_arguments(["baxter_poker", file])
    argv = ["private_master:=true", "gazebo:=false", *arguments]
    XmlLoader().load(path, config, argv=argv, verbose=False)
    return config


def parameters(file, *arguments):
    given = configuration(file, *arguments).params
    return {name.rpartition("/")[2]: parameter.value for name, parameter in given.items()}


def test_a_launch_file_has_its_arguments(launch_line):
    file, entries = launch_line.split(" | ")
    defaults = dict(entry.split("=") for entry in entries.split() if "=" in entry)
    assert defaults.items() <= parameters(file).items()
    names = [entry.partition("=")[0] for entry in entries.split()]
    chosen = {name: f"my_{name}" for name in [*names, "seed", "cwd"]}
    assert chosen.items() <= parameters(file, *map(":=".join, chosen.items())).items()


def test_the_arguments_that_have_no_plain_default():
    assert parameters("gazebo.launch")["world"] == "gazebo"
    assert Path(parameters("baxter_sim.launch")["table"]).is_file()
    assert parameters("sim.launch")["seed"].isdigit()
    for arguments, recorders in (([], 0), (["bag:=/game.bag"], 1)):
        nodes = configuration("robot.launch", *arguments).nodes
        assert sum(node.package == "rosbag" for node in nodes) == recorders


@pytest.fixture
def resumed(stored):
    """The master of `sim.launch`, going on with the stored game as if it had been cut short."""
    journal = stored / "game/journal.jsonl"
    journal.write_bytes(b"".join(journal.read_bytes().splitlines(keepends=True)[:-1]))
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    (stored / "roscore.xml").write_text("<launch/>")
    uri = f"http://127.0.0.1:{port}"
    environment = {
        **{name: text for name, text in os.environ.items() if name != "ROS_HOSTNAME"},
        "ROS_MASTER_URI": uri,
        "ROS_IP": "127.0.0.1",
        "ROS_HOME": str(stored / "ros"),
        "ROS_ETC_DIR": str(stored),
        "PATH": os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()]),
    }
    words = ["roslaunch", "--skip-log-check", "--sigint-timeout=3", "baxter_poker", "sim.launch"]
    words += ["private_master:=true", "port:=0", "seed:=1", f"resume:={journal.parent}"]
    words += [f"table:={stored / 'table.yaml'}"]
    with subprocess.Popen(words, env=environment) as launch, ServerProxy(uri) as master:
        yield master
        launch.send_signal(signal.SIGTERM)


def eventually(find, seconds=240):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(OSError):
            if found := find():
                return found
        time.sleep(0.5)
    return None


@pytest.mark.slow
def test_a_journal_is_resumed_on_the_same_graph(resumed, surface):
    def news():
        events = Path("game/journal.jsonl").read_bytes().split(b"\n")[:-1]
        names = [json.loads(event)["event"] for event in events]
        return "resumed" in names and {"prompt", "end"} & set(names[names.index("resumed") :])

    assert eventually(news) == {"prompt"}, "the game asks whether to deal the second hand"
    assert Path("game/hands.phhs").read_text().count("finishing_stacks") == 1

    def missing():
        services = resumed.getSystemState("/test")[2][2]
        names = {" ".join(topic) for topic in resumed.getTopicTypes("/test")[2]}
        return set(surface("graph")) - names - {name for name, _ in services}

    assert eventually(lambda: not missing(), 60), missing()

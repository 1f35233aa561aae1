"""Both pages on a real graph, in a game that is continued with `resume:=`."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from xmlrpc.client import ServerProxy

import pytest

from baxter_poker.records.event_table import read_rows

pytest.importorskip("rospy", reason="needs ROS")
pytest.importorskip("baxter_poker.msg", reason="needs the catkin build")

STORED = Path(__file__).parents[1] / "released/stored"
STARTING_SECONDS = 400
PUBLISH = """
import sys, time, genpy.message, rospy
rospy.init_node("by_hand")
for line in sys.stdin:
    topic, kind, *fields = line.split()
    kind = genpy.message.get_message_class(kind)
    publisher = rospy.Publisher(topic, kind, queue_size=1, latch=True)
    publisher.publish(kind(**dict(zip(kind.__slots__, map(eval, fields)))))
"""


class Graph:
    def __init__(self, master, publisher, folder):
        self.master, self._publisher, self.folder = master, publisher, folder

    def links(self):
        with suppress(OSError):
            found, _, links = self.master.getParam("/test", "/poker/links")
            return found == 1 and links

    def publish(self, line):
        print(line, file=self._publisher.stdin, flush=True)


@pytest.fixture
def graph(tmp_path):
    """`sim.launch`, going on with a stored game of one hand as if it had been cut short."""
    folder = shutil.copytree(STORED / "game", tmp_path / "game")
    journal = folder / "journal.jsonl"
    journal.write_bytes(b"".join(journal.read_bytes().splitlines(keepends=True)[:-1]))
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        uri = f"http://127.0.0.1:{probe.getsockname()[1]}"
    (tmp_path / "roscore.xml").write_text("<launch/>")
    environment = {
        **{name: text for name, text in os.environ.items() if name != "ROS_HOSTNAME"},
        "ROS_MASTER_URI": uri,
        "ROS_IP": "127.0.0.1",
        "ROS_HOME": str(tmp_path / "ros"),
        "ROS_ETC_DIR": str(tmp_path),
        "PATH": os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()]),
    }
    words = ["roslaunch", "--skip-log-check", "--sigint-timeout=3", "baxter_poker", "sim.launch"]
    words += ["private_master:=true", "port:=0", "seed:=1", f"resume:={folder}"]
    words += [f"table:={STORED / 'table.yaml'}"]
    by_hand = [sys.executable, "-c", PUBLISH]
    with subprocess.Popen(words, env=environment) as launch, ServerProxy(uri) as master:
        with subprocess.Popen(by_hand, env=environment, stdin=subprocess.PIPE, text=True) as hand:
            yield Graph(master, hand, folder)
            hand.kill()
        launch.send_signal(signal.SIGTERM)


@pytest.mark.slow
@pytest.mark.parametrize("person", [(1366, 680)], ids=["desktop"], indirect=True)
def test_a_resumed_game_is_shown_stopped_reset_by_hand_and_started_afresh(graph, person, operator):
    links = person.until(graph.links, STARTING_SECONDS)
    operator.open(links["operator"])
    operator.until(lambda: operator.text("#health").count("alive") == 5, STARTING_SECONDS)
    person.open(links["person"])
    person.until(lambda: person.choices == ["deal"], STARTING_SECONDS)
    assert person.text("#headline") == "Baxter wins the pot of 24 with three nines"
    assert person.text(".stack") == "112 chips 88 chips"
    person.find("#speed select").send_keys("2")
    person.open(links["person"])
    person.until(lambda: person.visible("#speed select", "node.value") == ["2"])
    person.find("#next-visitor:enabled").click()
    person.says("#detail", "A new game, with 100 chips each")
    person.driver.get("about:blank")

    graph.publish("/robot/set_super_stop std_msgs/Empty")
    operator.says("#next-step", "reset and enable the robot")
    operator.find("#resume:enabled").click()
    operator.says("#arms-answer", "Refused")
    graph.publish("/robot/set_super_reset std_msgs/Empty")
    graph.publish("/poker/order baxter_poker/Order 'pause'")
    operator.says("#orders", "Pause")
    graph.publish("/robot/set_super_enable std_msgs/Bool True")
    operator.says("#next-step", "Check that the table is clear")
    operator.find("#resume:enabled").click()
    operator.says("#headline", "Arms at rest")

    def outcomes():
        rows = [row.detail for row in read_rows(graph.folder) if row.event == "order"]
        return [row.split(" ", 1)[1].split(": ")[:2] for row in rows]

    operator.until(lambda: ["resume", "done"] in outcomes())
    assert outcomes() == [
        ["next visitor", "done"],
        ["resume", "refused"],
        ["pause", "done"],
        ["resume", "done"],
    ]

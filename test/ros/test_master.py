import socket
import threading
from contextlib import ExitStack
from xmlrpc.server import SimpleXMLRPCServer

import pytest

from baxter_poker.errors import InputError
from baxter_poker.ros.launching import master
from baxter_poker.ros.launching.master import Master, MasterError, refuse_another_robot


@pytest.fixture
def deaf_port():
    """A port of our own, on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held


def uri(held):
    return f"http://127.0.0.1:{held.getsockname()[1]}/"


@pytest.fixture
def master_with():
    """A stand-in for a master, on which a node at the given address publishes the robot's state."""
    with ExitStack() as stack:

        def start(*publishers, address=None):
            server = stack.enter_context(SimpleXMLRPCServer(("127.0.0.1", 0), logRequests=False))
            answers = {
                "getSystemState": [[["/robot/state", list(publishers)]], [], []],
                "lookupNode": address or uri(server.socket),
                "getPid": 1,
            }
            for name, value in answers.items():
                server.register_function(lambda *_, value=value: [1, "", value], name)
            threading.Thread(target=server.serve_forever, args=[0.01]).start()
            stack.callback(server.shutdown)
            return Master(uri(server.socket))

        yield start


def test_a_simulator_is_refused_beside_a_robot(master_with):
    with pytest.raises(InputError, match=r"already has a robot \(/realtime_loop\).*ROS_MASTER_URI"):
        refuse_another_robot(master_with("/realtime_loop"))


def test_a_simulator_may_start_alone_or_after_one_that_was_killed(master_with, deaf_port):
    refuse_another_robot(Master(uri(deaf_port)))
    refuse_another_robot(master_with())
    refuse_another_robot(master_with("/simulator", address=uri(deaf_port)))


def test_a_robot_that_does_not_answer_in_time_still_counts(master_with, deaf_port, monkeypatch):
    monkeypatch.setattr(master, "_PATIENCE_SECONDS", 1.0)
    deaf_port.listen()
    assert master_with(address=uri(deaf_port)).living(["/robot"]) == ["/robot"]


def test_a_master_that_accepts_and_says_nothing_is_given_up(deaf_port, monkeypatch):
    monkeypatch.setattr(master, "_PATIENCE_SECONDS", 0.1)
    deaf_port.listen()
    with pytest.raises(MasterError, match=r"silent for 0\.1 s"):
        Master(uri(deaf_port)).graph()


@pytest.mark.parametrize("text", ["", "baxter:11311", "http://[", "http://127.0.0.1:port"])
def test_a_uri_that_is_none_gets_the_remedy(text):
    with pytest.raises(MasterError, match="set ROS_MASTER_URI to http://ROBOT:11311"):
        Master(text).graph()

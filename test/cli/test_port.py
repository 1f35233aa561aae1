import socket

import pytest

from baxter_poker.cli.play.port import chosen_port

HOST = "127.0.0.1"


@pytest.fixture
def usual():
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


def test_games_that_start_together_each_get_a_port(usual):
    with chosen_port(HOST, None, usual) as first, chosen_port(HOST, None, usual) as second:
        assert first == usual != second
    with chosen_port(HOST, None, usual) as later:
        assert later == usual


def test_another_programs_port_is_left_to_it(usual):
    with socket.create_server((HOST, usual)), chosen_port(HOST, None, usual) as port:
        assert port not in (usual, 0)

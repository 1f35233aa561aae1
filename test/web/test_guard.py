import socket

import pytest

from baxter_poker.web.guard import is_own_name


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "::1", "0.0.0.0"])
def test_loopback_names_are_ours_on_any_port_and_other_names_never(host):
    ours = ["127.0.0.1:8080", "localhost", "LOCALHOST:9", "[::1]:8080"]
    foreign = ["", "other.example", "localhost.other.example", "127.0.0.1.other.example:80", "[::"]
    assert [header for header in ours + foreign if is_own_name(header, host)] == ours


@pytest.mark.parametrize("header", ["192.0.2.7:8080", "Lab-PC:8080", "lab-pc.local"])
def test_the_networks_names_for_this_machine_count_only_off_loopback(header, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "lab-pc")
    assert is_own_name(header, "0.0.0.0")
    assert not is_own_name(header, "127.0.0.1")

import json
import os
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from baxter_poker.cli.main import main
from baxter_poker.table.loading import load_table

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"simulate", "browser"} & set(item.fixturenames):
            item.add_marker("slow")


@pytest.fixture(scope="session")
def reference_data():
    """The folder of photographs, histories, nets and Baxter's official model."""
    folder = os.environ.get("BAXTER_POKER_DATA", "")
    if not folder or not Path(folder).is_dir():
        pytest.skip("set BAXTER_POKER_DATA to the folder of reference data")
    return Path(folder)


@pytest.fixture(autouse=True)
def _private_user_data(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "user-data"))


@pytest.fixture(scope="session")
def table():
    return load_table()


@pytest.fixture
def simulate(table, tmp_path):
    """Starts a simulation of the ideal robot, flat out, with `call` in the person's seat."""
    from baxter_poker.sim.settings import SimSettings
    from baxter_poker.sim.simulation import Simulation
    from baxter_poker.wiring.settings import Settings

    with ExitStack() as stack:

        def start(game=None, table=table, **settings):
            settings = SimSettings(**{"opponent": "call", "speed": 0, "robot": "ideal", **settings})
            simulation = Simulation(table, game or Settings(seed=1), settings, tmp_path)
            return stack.enter_context(closing(simulation))

        yield start


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def refusal(self):
        """The one line that bad input gets."""
        assert self.status == 2
        [line] = self.err.splitlines()
        return line


@pytest.fixture
def cli(capsys):
    """Runs `baxter-poker WORDS` in this process."""

    def run(*words):
        status = main([str(word) for word in words])
        return Ran(status, *capsys.readouterr())

    return run

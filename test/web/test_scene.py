"""The scene is the one picture on the page in which Baxter's cards could show."""

from contextlib import closing

import numpy as np
import pytest

from baxter_poker.holdem.cards import DECK
from baxter_poker.play.lockstep import Lockstep
from baxter_poker.sim.settings import SimSettings
from baxter_poker.sim.simulation import Simulation
from baxter_poker.sim.world.scene import PERSON_CAMERA
from baxter_poker.table.loading import load_table
from baxter_poker.wiring.settings import Settings
from baxter_poker.wiring.topics import STATE


class BettingBeganError(Exception):
    pass


class Spectator(Lockstep):
    """Notes, whenever a frame could be sent, which cards are aloft and which face the camera."""

    def __init__(self, simulation, table):
        super().__init__(simulation, table)
        self.world, self.surface = simulation.world, table.surface.z
        self.eye = simulation.scene.cameras[PERSON_CAMERA].pose[:3, 3]
        self.lifted, self.facing = set(), set()
        self.bus.subscribe(STATE, self.hear)

    def look(self):
        poses = self.world.piece_poses()[: len(DECK)]
        faces, places = poses[:, :3, 2], poses[:, :3, 3]
        height = places[:, 2] - self.surface
        towards = (faces * (self.eye - places)).sum(axis=1) > 0
        self.lifted.update(np.flatnonzero(height > 0.15))
        self.facing.update(np.flatnonzero(towards & (height > -0.01)))

    def sleep_until(self, moment):
        super().sleep_until(moment)
        self.look()

    def hear(self, state):
        if state.prompt.kind == "action":
            raise BettingBeganError


@pytest.mark.slow
def test_no_card_faces_the_person_while_baxter_lifts_and_reads_its_own(tmp_path):
    table, settings = load_table(), Settings(hands=1, seed=1)
    sparring = SimSettings(opponent="call", speed=0)
    with closing(Simulation(table, settings, sparring, tmp_path)) as simulation:
        onlooker = Spectator(simulation, table)
        with pytest.raises(BettingBeganError):
            onlooker.play(settings, tmp_path)
        assert (len(onlooker.lifted), onlooker.facing) == (2, set())

        card, face_up = min(onlooker.lifted), np.eye(4)
        face_up[:3, 3] = 0.6, 0, table.surface.z
        simulation.world.place(card, face_up)
        onlooker.look()
        assert onlooker.facing == {card}

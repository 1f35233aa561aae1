"""The game's own perception against the simulator, whose deck the reader was not trained on."""

from __future__ import annotations

import math
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Callable, Iterator, NamedTuple, Sequence, cast

from baxter_poker.geometry.poses import inverse, pose
from baxter_poker.holdem.cards import DECK, Card
from baxter_poker.interfaces.goals import Aim, Goal, Skill
from baxter_poker.interfaces.observations import ReadRequest
from baxter_poker.play.lockstep import Lockstep
from baxter_poker.sim.settings import SimSettings
from baxter_poker.sim.simulation import Simulation
from baxter_poker.sim.world.mujoco.world import MujocoWorld
from baxter_poker.sim.world.room import Light
from baxter_poker.sim.world.scene import out_of_sight
from baxter_poker.table.layout import Table
from baxter_poker.table.spots import Area, Spot
from baxter_poker.wiring.settings import Settings

_ROWS = ((Area.BOARD, 3), (Area.BOARD, 4), (Area.BOARD, 5), (Area.PERSON_SHOWDOWN, 2))
_SHARE_HELD = 0.4
_SLOPPINESS = 0.003, 0.08
"""The spread of a card's place in metres, and of its angle in radians."""


class ReadScore(NamedTuple):
    reads: int
    cards: int
    wrong: int
    """Reads that were accepted with a wrong card."""
    second_looks: int
    """Reads that ended in doubt, after which the game would move the camera and look again."""
    doubts: dict[str, int]


def score_reads(table: Table, reads: int, seed: int) -> ReadScore:
    """Held cards, boards and showdowns, each under a light of its own."""
    rng, settings = Random(seed), Settings(seed=seed)
    cards = wrong = 0
    doubts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder, closing(
        Simulation(table, settings, SimSettings(speed=0), Path(folder))
    ) as simulation:
        lockstep = Lockstep(simulation, table)
        perception, world = lockstep.perception(), cast(MujocoWorld, simulation.world)
        stagehand = _Stagehand(simulation, table, lockstep.arms.skills.perform, rng)
        for aim, truth in stagehand.show(reads):
            world.relight(_any_light(rng))
            reading = perception.read(ReadRequest(aim))
            cards += len(truth)
            if reading.doubt:
                doubts[reading.doubt] += 1
            else:
                wrong += reading.cards != tuple(map(repr, truth))
    return ReadScore(reads, cards, wrong, sum(doubts.values()), dict(doubts))


def _any_light(rng: Random) -> Light:
    """From any side, from a third of the usual brightness to half as much again, warm or cold."""
    strength, warmth = rng.uniform(0.2, 0.9), rng.uniform(-0.2, 0.2)
    colour = strength * (1 + warmth), strength, strength * (1 - warmth)
    return Light((rng.uniform(-1, 1), rng.uniform(-1, 1), -1), colour, rng.uniform(0.15, 0.65))


class _Stagehand:
    """Aims a camera as the game does, and then changes the cards in front of it."""

    def __init__(
        self, simulation: Simulation, table: Table, perform: Callable[[Goal], Aim], rng: Random
    ) -> None:
        self._simulation, self._world = simulation, simulation.world
        self._table, self._perform, self._rng = table, perform, rng

    def show(self, reads: int) -> Iterator[tuple[Aim, Sequence[Card]]]:
        held = round(reads * _SHARE_HELD)
        for number, (row, count) in enumerate(_ROWS):
            yield from self._on_table(row, count, len(range(number, reads - held, len(_ROWS))))
        yield from self._on_cup(held)

    def _on_table(self, row: Spot, count: int, reads: int) -> Iterator[tuple[Aim, Sequence[Card]]]:
        aim = self._perform(Goal(Skill.AIM, row))
        for _ in range(reads):
            cards = self._rng.sample(DECK, count)
            for card, spot in zip(cards, self._table.row(row)):
                x, y, turn = self._slip()
                self._lay(card, spot.x + x, spot.y + y, (0, 0, turn))
            yield Aim(aim.camera, aim.places[:count]), cards
            for card in cards:
                self._world.place(card, out_of_sight(card))

    def _on_cup(self, reads: int) -> Iterator[tuple[Aim, Sequence[Card]]]:
        card, side = DECK[0], self._table.arms.card_arm
        spot, baxter = self._table.row(Area.BAXTER_CARDS)[0], self._simulation.baxter
        self._lay(card, spot.x, spot.y, (math.pi, 0, 0))
        self._perform(Goal(Skill.PICK, Area.BAXTER_CARDS.at(0)))
        aim = self._perform(Goal(Skill.AIM, Area.HELD))
        cup = baxter.arms[side].tip(baxter.true_joints(side))
        on_cup = inverse(cup) @ self._world.piece_poses()[card]
        for _ in range(reads):
            self._world.place(card, out_of_sight(card))
            card, (x, y, turn) = self._rng.choice(DECK), self._slip()
            self._world.hold(card, side, on_cup @ pose((x, y, 0), (0, 0, turn)))
            yield aim, [card]

    def _slip(self) -> tuple[float, float, float]:
        place, angle = _SLOPPINESS
        turn = self._rng.gauss(0, angle) + self._rng.choice([0, math.pi])
        return self._rng.gauss(0, place), self._rng.gauss(0, place), turn

    def _lay(self, card: Card, x: float, y: float, angles: tuple[float, float, float]) -> None:
        z = self._table.surface.z + self._table.cards.thickness / 2
        self._world.place(card, pose((x, y, z), angles))

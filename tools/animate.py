"""Films a hand that Baxter deals, from the person's seat: animate.py PICTURE.gif."""

from __future__ import annotations

import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from baxter_poker.play.lockstep import Lockstep
from baxter_poker.sim.settings import SimSettings
from baxter_poker.sim.simulation import Simulation
from baxter_poker.sim.world.scene import PERSON_CAMERA
from baxter_poker.table.layout import Table
from baxter_poker.table.loading import load_table
from baxter_poker.wiring.settings import Dealer, Settings

FRAME_MS, SPEED_UP = 100, 15
CROP, SIZE = (240, 0, 1040, 720), (440, 396)


class Filming(Lockstep):
    def __init__(self, simulation: Simulation, table: Table) -> None:
        super().__init__(simulation, table)
        self.world = simulation.world
        self.pictures: list[Image.Image] = []

    def sleep_until(self, moment: float) -> None:
        super().sleep_until(moment)
        if self.now() > len(self.pictures) * FRAME_MS / 1000 * SPEED_UP:
            view = Image.fromarray(self.world.render(PERSON_CAMERA)[..., ::-1])
            self.pictures.append(view.resize(SIZE, Image.Resampling.BOX, CROP))


def film() -> list[Image.Image]:
    table, game = load_table(), Settings(hands=1, seed=2, dealer=Dealer.BAXTER)
    person = SimSettings(opponent="call", speed=0)
    with TemporaryDirectory() as log, closing(Simulation(table, game, person, Path(log))) as world:
        filming = Filming(world, table)
        filming.play(game, Path(log))
    return filming.pictures


def save(pictures: list[Image.Image], path: str) -> None:
    """With one palette and no dither, so that only what moves is stored."""
    palette = pictures[len(pictures) * 2 // 3].quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (p.quantize(palette=palette, dither=Image.Dither.NONE) for p in pictures)
    first.save(path, save_all=True, append_images=rest, duration=FRAME_MS, loop=0)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    save(film(), sys.argv[1])

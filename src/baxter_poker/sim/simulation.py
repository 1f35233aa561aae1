"""The robot, the table and the person, put together and stepped as one."""

from __future__ import annotations

import math
import time
from pathlib import Path

import numpy as np

from baxter_poker.geometry.poses import Image
from baxter_poker.interfaces.robot import Cause
from baxter_poker.sim.audit import Audit
from baxter_poker.sim.faults import Faults
from baxter_poker.sim.people.card_dealer import CardDealer
from baxter_poker.sim.people.chip_dealer import ChipDealer
from baxter_poker.sim.people.intruder import Intruder
from baxter_poker.sim.people.movements import PersonsHand, Running
from baxter_poker.sim.people.person import Opponent, SimulatedPerson
from baxter_poker.sim.people.screenless import Screenless
from baxter_poker.sim.robot.baxter import FIRST_ANGLES, SimulatedBaxter
from baxter_poker.sim.robot.camera import SimulatedCamera
from baxter_poker.sim.robot.encoders import recorded_jitter
from baxter_poker.sim.robot.misalignment import unsensed_errors
from baxter_poker.sim.robot.model import find_official_meshes, to_urdf
from baxter_poker.sim.robot.servos import TICK as TICK
from baxter_poker.sim.robot.traits import IDEAL, draw_traits
from baxter_poker.sim.settings import CAMERA_COVERED, HUMAN, SimSettings
from baxter_poker.sim.tabletop import Tabletop
from baxter_poker.sim.world.protocol import World
from baxter_poker.sim.world.room import PLAIN, draw_room
from baxter_poker.sim.world.scene import PERSON_CAMERA, Scene, build_scene
from baxter_poker.table.layout import SIDES, Table
from baxter_poker.wiring.decision import stand_ins
from baxter_poker.wiring.settings import ChipKind, Dealer, Settings

_VIEW_PERIOD = 0.2  # wall seconds
_IDLE_VIEW_PERIOD = 10.0
_SETTLING_SECONDS = 2.0
_IDLE_STRIDE = 10
_MOST_CATCHING_UP = 0.25


def open_world(settings: SimSettings, scene: Scene) -> World:
    """Only the engine that is asked for is imported."""
    if settings.world == "gazebo":
        from baxter_poker.sim.world.gazebo.world import GazeboWorld

        return GazeboWorld(scene, FIRST_ANGLES, settings.gui)
    from baxter_poker.sim.world.mujoco.world import MujocoWorld

    return MujocoWorld(scene, FIRST_ANGLES)


class Simulation:
    def __init__(self, table: Table, game: Settings, settings: SimSettings, folder: Path) -> None:
        opponent = None
        if settings.opponent != HUMAN:
            opponent = Opponent(stand_ins(game, settings.opponent), settings.opponent)
        self.speed = settings.speed
        self._ticks, self.stride = 0, 1
        """How many ticks the last step took."""
        self._may_idle = not settings.faults
        self._next_tick_due = time.monotonic()
        self._viewed_at = -math.inf
        self._lcd_of_the_still: Image | None = None
        traits = IDEAL if settings.robot == "ideal" else draw_traits(game.rng("robot"))
        jitter = recorded_jitter(Path(settings.jitter_logs)) if settings.jitter_logs else []
        room = PLAIN if settings.room == "plain" else draw_room(game.rng("room"), table)
        self.scene = build_scene(table, find_official_meshes(), traits, room)
        self.world = open_world(settings, self.scene)
        self.tabletop = Tabletop(self.world, self.scene, table)
        noise, fumbles = np.random.default_rng(game.seed), game.rng("fumbles")
        urdf = to_urdf(self.scene.links)
        unsensed = unsensed_errors(traits, urdf, table, settings.tip_error, noise)
        sensors = np.random.default_rng(game.rng("sensors").getrandbits(64))
        self.baxter = SimulatedBaxter(
            self.world, self.tabletop, self.scene, table, traits, unsensed, sensors, jitter
        )
        self.cameras = {
            side: SimulatedCamera(self.world, self.scene, side, noise, traits, self.now)
            for side in SIDES
        }
        self._hand = hand = PersonsHand(self.world, table, game.people)
        cards = CardDealer(self.world, hand, table, game.rng("deck"), fumbles)
        self._baxter_deals = deals = game.dealer is Dealer.BAXTER
        chips = ChipDealer(
            self.world, self.tabletop, hand, table, fumbles, deals, game.chips is ChipKind.VIRTUAL
        )
        self.audit = Audit(
            self.baxter, self.tabletop, chips, table, folder, self.now, settings.opponent
        )
        screenless = None
        if game.reads_the_table:
            slips = game.rng("slips")
            screenless = Screenless(hand, cards, chips, table, slips, deals, opponent is not None)
        self.person = SimulatedPerson(
            hand, cards, chips, self.audit, opponent, screenless, self._cover_cameras
        )
        self._cover_cameras(CAMERA_COVERED in settings.faults)
        intruder = Intruder(self.baxter, hand, table, lambda: self.person.occupied)
        self.faults = Faults(
            settings, self.baxter, self.cameras, intruder, game.rng("faults"), self.audit.record
        )
        self._happenings = [Running(self.faults.strike()), Running(self.faults.fumble())]
        if settings.faults or opponent:
            self._happenings.append(Running(self.faults.operate()))

    def now(self) -> float:
        return self._ticks * TICK

    @property
    def idle(self) -> bool:
        """Whether all has come to rest, and stays so until somebody at the page answers."""
        calm = min(self.person.pondered_for, *self.baxter.silences.values())
        return self._may_idle and calm > _SETTLING_SECONDS

    def step(self) -> None:
        """By a tick. While `idle` it is by several, and only the clock moves."""
        self.stride = _IDLE_STRIDE if self.idle else 1
        self._ticks += self.stride
        if self.stride > 1:
            return
        self._lcd_of_the_still = None
        self.person.step(TICK)
        for happening in self._happenings:
            happening.step(TICK)
        self.baxter.step()
        self.audit.watch_arms()
        waiting = Cause.HAND in self.faults.status.causes
        self.audit.watch_the_line(self._hand.is_over_the_line, waiting)
        if self._baxter_deals:
            self.audit.watch_the_dealing(self.person.hand_number)

    def keep_pace(self, at_most: float = 0) -> None:
        """Wait until the next step is due, at the chosen speed or `at_most` if that is slower."""
        at_most = 1 if self.stride > 1 else at_most
        speed = min(filter(None, (self.speed, at_most)), default=0)
        now = time.monotonic()
        if not speed:
            self._next_tick_due = now
            return
        seconds = self.stride * TICK / speed
        self._next_tick_due = max(self._next_tick_due + seconds, now - _MOST_CATCHING_UP)
        time.sleep(max(self._next_tick_due - now, 0))

    def fresh_view(self) -> Image | None:
        """What the person sees, or None if the last such picture is recent enough."""
        unchanged = self._lcd_of_the_still is self.baxter.lcd
        if time.monotonic() < self._viewed_at + (_IDLE_VIEW_PERIOD if unchanged else _VIEW_PERIOD):
            return None
        view = self.world.render(PERSON_CAMERA)
        self._viewed_at, self._lcd_of_the_still = time.monotonic(), self.baxter.lcd
        return view

    def close(self) -> None:
        try:
            if not self.person.has_left:
                self.audit.record("cut_short")
            self.audit.note_the_arms()
        finally:
            self.world.close()

    def _cover_cameras(self, covered: bool = False) -> None:
        for camera in self.cameras.values():
            camera.covered = covered

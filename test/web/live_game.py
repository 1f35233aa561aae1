"""The real referee, workcell, arms' supervisor and pages, at a table that has no physics."""

import threading
import time
from contextlib import ExitStack, suppress
from random import Random

from baxter_poker.interfaces.goals import Aim, Vector
from baxter_poker.interfaces.observations import Glance, Reading
from baxter_poker.interfaces.parts import Parts
from baxter_poker.interfaces.table_state import Answer
from baxter_poker.policies.player import PolicyPlayer
from baxter_poker.records.event_table import read_rows
from baxter_poker.robot.safety.supervisor import HaltedError
from baxter_poker.virtual.decks import shuffled, stacked
from baxter_poker.web.server import PageServer
from baxter_poker.wiring import topics
from baxter_poker.wiring.arm import ArmCore
from baxter_poker.wiring.game import People, set_up_game
from baxter_poker.wiring.settings import Settings
from baxter_poker.wiring.web import connect_pages


class Killed(BaseException):
    pass


class PaperSkills:
    """Each move asks permission, and lasts for as long as the game is told to `dawdle`."""

    def __init__(self, robot, clock, table, supervisor, *listeners):
        self._game, self._supervisor = robot, supervisor

    def perform(self, goal, *how):
        game = self._game
        while True:
            with suppress(HaltedError), self._supervisor.permit("", lambda: None):
                while game.dawdle:
                    game.sleep_until(game.now() + 0.01)
                    self._supervisor.verify("", exposed=False)
                game.picked = goal.spot if goal.skill == "pick" else game.picked
                spot = game.picked if goal.spot == "held" else goal.spot
                spot = "board" if goal.skill == "stand_back" else spot
                return Aim(spot, (Vector(0, 0, 1),) * 5)


class LiveGame:
    """It plays in a thread. Unless it is a `real_table`, the chores are done for the person."""

    def __init__(self, table, folder, deals, real_table=False, **settings):
        self.table, self.folder, self.real_table = table, folder, real_table
        self.settings = Settings(**{"policy": "call", **settings})
        self.raised, self.dead, self.misreads = set(), [], {}
        self.dawdle, self.picked, self.state = False, "", None
        self._deck, self._time, self._last_chore = stacked(deals, shuffled(0)), 0.0, 0
        bus = topics.LocalBus()
        self._answer, order = bus.publisher(topics.ANSWER), bus.publisher(topics.ORDER)
        self.pages = PageServer(on_answer=self._answer, on_order=order)
        connect_pages(bus, self.pages)
        self._people = People(bus)
        self.arms = ArmCore(bus, self, self, table, lambda moving: self.dead)
        bus.subscribe(topics.STATE, self._notice)

    def __enter__(self):
        self._stack = ExitStack()
        self._stack.enter_context(self.pages)
        if not self.real_table:
            self.pages.show_hole(())
        self.start_the_referee()
        return self

    def __exit__(self, *exception):
        self.kill_the_referee()
        self._stack.close()

    def start_the_referee(self):
        self.player = PolicyPlayer(self.settings.game, Random(0))
        parts = Parts(self, self, self.player, self._people, self._people, self)
        referee = set_up_game(parts, self.table, self.settings, self.folder)

        def play():
            with suppress(Killed):
                referee.play()

        self._killed, self._thread = False, threading.Thread(target=play)
        self._thread.start()

    def kill_the_referee(self):
        self._killed = True
        self._thread.join()
        self._people.listen(lambda news: None)

    def rows(self, event):
        return [row.detail for row in read_rows(self.folder) if row.event == event]

    def now(self):
        return self._time

    def sleep_until(self, moment):
        if self._killed:
            raise Killed
        time.sleep(0.02)
        self._time = max(moment, self._time + 0.1)
        self.arms.supervisor.poll()

    def alarms(self):
        return set(self.raised)

    def perform(self, goal, on_status):
        return self.arms.attempt(goal)

    def locate(self, aim, chip):
        return Vector(0.001, 0, 0)

    def learn_table(self):
        return True

    def glance(self, camera):
        return Glance(covered=("deck",))

    def read(self, look):
        cards = self._cards()
        rows = {"baxter_cards.0": cards[:1], "baxter_cards.1": cards[1:2], "board": cards[2:7]}
        lying = rows.get(look.aim.camera, cards[7:9])[: len(look.aim.places)]
        seen = tuple(self.misreads.get(card, card) for card in lying)
        if {*look.present} - {*seen} or {*look.absent} & {*seen}:
            return Reading(doubt="these are not the cards that were here")
        return Reading(seen, (1.0,) * len(seen))

    def _cards(self):
        return [repr(card) for card in self._deck(self.state.hand, 0)]

    def _notice(self, state):
        self.state = state
        if state.chore.number > self._last_chore and not self.real_table:
            self._last_chore = state.chore.number
            if state.chore.kind == "deal":
                self.pages.show_hole(self._cards()[7:9])
            self._answer(Answer(state.chore.number, "done"))

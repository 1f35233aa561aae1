"""The simulated person and operator, on the topics that the pages use."""

from baxter_poker.interfaces.speed import Speed
from baxter_poker.sim.simulation import Simulation
from baxter_poker.wiring.topics import (
    ANSWER,
    ARM_STATUS,
    ORDER,
    SCREEN_PLAY,
    SPEED,
    STATE,
    WANTED_SPEED,
    Bus,
)


class PeopleTopics:
    def __init__(self, bus: Bus, simulation: Simulation) -> None:
        self._person, self._faults = simulation.person, simulation.faults
        self._answer, self._order = bus.publisher(ANSWER), bus.publisher(ORDER)
        bus.subscribe(SCREEN_PLAY, lambda play: setattr(self._person, "screen_play", play))
        bus.subscribe(STATE, self._person.notice)
        bus.subscribe(ARM_STATUS, lambda status: setattr(self._faults, "status", status))
        self._simulation, self._tell_speed = simulation, bus.publisher(SPEED)
        self._tell_speed(Speed(simulation.speed))
        bus.subscribe(WANTED_SPEED, self._set_speed)

    def speak(self) -> None:
        while self._person.answers:
            self._answer(self._person.answers.popleft())
        while self._faults.orders:
            self._order(self._faults.orders.popleft())

    def _set_speed(self, speed: Speed) -> None:
        self._simulation.speed = speed.times
        self._tell_speed(speed)

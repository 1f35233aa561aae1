"""A study with no robot, and its rehearsal on a clock that never waits."""

from __future__ import annotations

from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import Callable

from baxter_poker.interfaces.table_state import PERSON
from baxter_poker.play.no_robot import NoRobot
from baxter_poker.play.participants import MadeUpParticipant
from baxter_poker.play.stand_in import StandIn
from baxter_poker.referee.roles import Crew, Desk
from baxter_poker.study.design import Protocol
from baxter_poker.study.programme import deck_for
from baxter_poker.study.roster import Roster, read_enrolment
from baxter_poker.study.session import Session
from baxter_poker.study.venue import Venue
from baxter_poker.table.layout import Table
from baxter_poker.wiring.settings import Settings
from baxter_poker.wiring.study import set_up_study


def session_without_a_robot(
    game: NoRobot,
    folder: Path,
    crew: Callable[[Desk], Crew] | None = None,
    in_a_hurry: bool = False,
) -> Session:
    """A `crew` has real cards. `in_a_hurry` skips Baxter's pauses, for a policy's sake."""
    referee = game.referee(folder, deck_for(read_enrolment(folder)), crew=crew)
    venue = Venue(game.table, real_cards=crew is not None)
    return set_up_study(referee, game.bus, MadeUpClock() if in_a_hurry else game, venue)


class MadeUpClock:
    def __init__(self) -> None:
        self._began, self._seconds = datetime.now(timezone.utc), 0.0

    def now(self) -> float:
        return self._seconds

    def sleep_until(self, moment: float) -> None:
        self._seconds = max(self._seconds, moment)

    def wait(self, seconds: float) -> None:
        self._seconds += seconds

    def time_of_day(self) -> datetime:
        return self._began + timedelta(seconds=self._seconds)


def rehearse(
    protocol: Protocol, roster: Roster, table: Table, participant: str, reads_tells: bool
) -> None:
    """One whole session. A block that wants the robot is played on the screen."""
    kind = "reads tells" if reads_tells else "ignores tells"
    folder = roster.enrol(protocol, participant, str(Venue(table)), kind)
    rng, clock = read_enrolment(folder).rng("rehearsal"), MadeUpClock()
    settings = Settings(game=protocol.study.game, seed=rng.getrandbits(30), pseudonym=participant)
    game = NoRobot(table, settings, clock=clock)
    game.wall_clock = clock.time_of_day
    person = MadeUpParticipant(game.bus, rng, reads_tells, clock.wait)
    game.stand_in = StandIn(game.bus, {PERSON: person}, kind, person.fill_in)
    session_without_a_robot(game, folder).play()

"""The game node's share of a study."""

from __future__ import annotations

from pathlib import Path

import rospy

from baxter_poker.errors import InputError
from baxter_poker.referee.game import Referee
from baxter_poker.ros.graph.messages import RosBus
from baxter_poker.ros.graph.runtime import RosClock, parameter
from baxter_poker.study.loading import load_study
from baxter_poker.study.roster import Roster
from baxter_poker.study.session import Session
from baxter_poker.table.layout import Table
from baxter_poker.wiring.settings import Settings
from baxter_poker.wiring.study import robot_venue, set_up_study


def enrol(table: Table, settings: Settings, log: str) -> Path:
    """The participant's folder."""
    if not (settings.study and settings.participant) or settings.profile:
        raise InputError("a study needs study:= and participant:=, and no profile:=; mend those")
    venue = robot_venue(table, settings)
    protocol = load_study(Path(settings.study).expanduser(), venue)
    if (game := protocol.study.game) is not settings.game:  # which the other nodes go by
        raise InputError(f"{settings.study} is a study of {game.value}; add game:={game.value}")
    return Roster(protocol.study.name, log).enrol(protocol, settings.participant, str(venue))


def take_charge(referee: Referee, table: Table, settings: Settings) -> Session:
    rospy.on_shutdown(Roster("", referee.roles.journal.path.parents[1]).finish_erasing)
    first_life = not parameter("/poker/study_has_begun", bool, False)
    rospy.set_param("/poker/study_has_begun", True)
    new_simulator = first_life and parameter("/use_sim_time", bool, False)
    return set_up_study(referee, RosBus(), RosClock(), robot_venue(table, settings), new_simulator)

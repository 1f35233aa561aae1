"""The game node: the referee. If it is started again, it resumes from its journal."""

from __future__ import annotations

from pathlib import Path

import rospy

from baxter_poker.errors import PokerError
from baxter_poker.interfaces.parts import Parts
from baxter_poker.records.folders import log_folder, occupied
from baxter_poker.records.journal import HISTORY_FILE, JOURNAL_FILE
from baxter_poker.ros.graph.diagnostics import ERROR, report
from baxter_poker.ros.graph.liveness import Pulse, start_heartbeat
from baxter_poker.ros.graph.messages import RosBus
from baxter_poker.ros.graph.remote import RemoteManipulation, RemotePerception, remote_player
from baxter_poker.ros.graph.runtime import RosClock, game_settings, game_table, parameter
from baxter_poker.ros.views.frames import publish_fixed, table_frames
from baxter_poker.ros.views.table import TableView
from baxter_poker.table.layout import Table
from baxter_poker.wiring.game import People, set_up_game
from baxter_poker.wiring.settings import Settings


def main() -> None:
    table, settings, people = game_table(), game_settings(), People(RosBus())
    folder = _folder(table, settings)
    rospy.set_param("/poker/resume", str(folder))
    with occupied(folder):
        _play(table, settings, people, folder)
    rospy.spin()  # roslaunch would start a node that ended again


def _folder(table: Table, settings: Settings) -> Path:
    if resumed := parameter("/poker/resume", str, ""):
        return Path(resumed).expanduser()
    wanted = parameter("/poker/log", str, "")
    if settings.study or settings.participant:
        from baxter_poker.ros.nodes.study import enrol  # 50 MB, since it checks the policies

        return enrol(table, settings, wanted)
    return log_folder(wanted, JOURNAL_FILE, HISTORY_FILE)


def _play(table: Table, settings: Settings, people: People, folder: Path) -> None:
    rospy.loginfo("Keeping the journal and the hand history in %s", folder)
    publish_fixed(table_frames(table))
    TableView(RosBus(), table, parameter("/poker/show_hole_cards", bool, False))
    Pulse("web").diagnose()  # which does the same for the others
    start_heartbeat("game")
    remote = RemotePerception(), RemoteManipulation(), remote_player()
    parts = Parts(*remote, people, people, RosClock())
    referee = set_up_game(parts, table, settings, folder)
    try:
        if settings.study:
            from baxter_poker.ros.nodes.study import take_charge

            take_charge(referee, table, settings).play()
        else:
            referee.play()
    except PokerError as error:
        rospy.logerr("%s", error)
        report("status", ERROR, "the game has stopped; its log says why")

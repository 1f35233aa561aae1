"""Blocks with the robot and blocks on the screen, in one game at the paper table."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pandas
import pytest

from baxter_poker.interfaces.parts import Parts
from baxter_poker.play.study import MadeUpClock
from baxter_poker.policies.player import PolicyPlayer
from baxter_poker.study.loading import load_study
from baxter_poker.study.roster import Roster
from baxter_poker.wiring.game import set_up_game
from baxter_poker.wiring.study import robot_venue, set_up_study
from baxter_poker.wiring.topics import BEARING, SCREEN_PLAY, LocalBus

STUDY = """\
name: bodies
consent: May we?
order: as-written
blocks:
  - {name: near, hands: 2, policy: call, embodiment: robot}
  - {name: far, hands: 2, policy: call, embodiment: screen}
  - {name: back, hands: 2, policy: call}
"""


class Killed(BaseException):
    pass


@pytest.fixture
def lab(paper_table, table, tmp_path):
    (tmp_path / "study.yaml").write_text(STUDY)
    lab = paper_table("logs")
    venue = robot_venue(table, lab.settings)
    protocol = load_study(tmp_path / "study.yaml", venue)
    lab.folder, lab.bus = Roster("bodies", lab.folder).enrol(protocol, "P1", ""), LocalBus()
    choose = lab._choose
    lab._choose = lambda prompt: choose(replace(prompt, choices=_calm(prompt)))

    def sit(new_simulator=False):
        parts = Parts(lab, lab, PolicyPlayer(lab.settings.game, Random(0)), lab, lab, lab)
        referee = set_up_game(parts, table, lab.settings, lab.folder)
        set_up_study(referee, lab.bus, MadeUpClock(), venue, new_simulator).play()

    lab.sit = sit
    return lab


def _calm(prompt):
    return tuple(one for one in prompt.choices if one.name != "fold")[:1]


def test_the_robot_sits_out_a_block_on_the_screen(lab, cli, tmp_path):
    holes, stillness = [], []
    lab.bus.subscribe(SCREEN_PLAY, lambda play: play.hole and holes.append(" ".join(play.hole)))
    lab.bus.subscribe(BEARING, lambda bearing: stillness.append((bearing.still, len(lab.goals))))
    lab.sit()
    cli("export", lab.folder, "--out", tmp_path)
    hands = pandas.read_csv(tmp_path / "hands.csv")
    assert list(hands.embodiment) == ["robot", "robot", "screen", "screen", "robot", "robot"]
    assert (list(lab.deals), list(hands.person_cards[2:4])) == ([1, 2, 5, 6], holes)
    assert [still for still, _ in stillness[1:]] == [False, True, False, True]
    assert stillness[2][1] == stillness[3][1] > 0


@pytest.mark.parametrize("new_simulator", [False, True])
def test_a_hand_is_dealt_again_only_if_the_table_was_lost(lab, new_simulator):
    tell = lab.tell

    def mortal(state):
        if (state.hand, state.street, state.prompt.kind) == (2, "turn", "action"):
            raise Killed
        tell(state)

    lab.tell = mortal
    with suppress(Killed):
        lab.sit()
    lab.tell = tell
    lab.sit(new_simulator)
    assert [result["number"] for result in lab.events("result")] == [1, 2, 3, 4, 5, 6]
    assert len(lab.events("void")) == new_simulator

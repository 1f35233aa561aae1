import subprocess
import sys

import pytest

from baxter_poker.holdem.betting import Game
from baxter_poker.interfaces.orders import Order, OrderKind
from baxter_poker.play.no_robot import NoRobot
from baxter_poker.records.journal import HISTORY_FILE, JOURNAL_FILE, read_journal
from baxter_poker.virtual.decks import shuffled, stacked
from baxter_poker.wiring.settings import Settings
from baxter_poker.wiring.topics import STATE

ACES_BEAT_KINGS = stacked(["AsAh 2c7d9h Jc 3s KsKh"], shuffled(0))


def events(folder, name):
    return [event for event in read_journal(folder / JOURNAL_FILE) if event["event"] == name]


def once(game, when, then):
    waiting = [then]
    game.bus.subscribe(STATE, lambda state: waiting and when(state) and waiting.pop()())


def test_a_stacked_deck_is_dealt_as_written_and_baxters_cards_are_secret(table, tmp_path):
    game, states = NoRobot(table, Settings("call", hands=1), "call"), []
    game.bus.subscribe(STATE, states.append)
    game.referee(tmp_path, ACES_BEAT_KINGS).play()
    assert events(tmp_path, "result")[0]["net"] == {"baxter": 2, "person": -2}
    assert states[-1].board == ("2c", "7d", "9h", "Jc", "3s")
    assert (states[-1].baxter.shown, states[-1].person.shown) == (("As", "Ah"), ("Ks", "Kh"))
    assert not any("As" in repr(state) for state in states if not state.person.shown)


@pytest.mark.parametrize("kind", Game)
def test_a_seed_fixes_the_game_and_no_chip_is_lost(table, tmp_path, kind):
    folders = [tmp_path / name for name in "abc"]
    for folder, seed in zip(folders, (1, 1, 2)):
        folder.mkdir()
        NoRobot(table, Settings("random", kind, 40, seed), "random").referee(folder).play()
    first, again, other = ((folder / HISTORY_FILE).read_text() for folder in folders)
    assert first == again != other
    totals = [sum(result["stacks"].values()) for result in events(folders[0], "result")]
    assert totals == [2 * table.stakes.buy_in] * 40


def test_a_void_hand_is_dealt_anew(table, tmp_path):
    game = NoRobot(table, Settings("call", hands=1), "call")
    once(game, lambda state: state.board, lambda: game.order(Order(OrderKind.VOID)))
    game.referee(tmp_path, ACES_BEAT_KINGS).play()
    first, second = (dealt["value"] for dealt in events(tmp_path, "dealt"))
    assert first.startswith("As Ah")
    assert not second.startswith("As Ah")


def test_a_killed_game_goes_on_with_the_same_cards(table, tmp_path):
    def kill():
        raise KeyboardInterrupt

    settings = Settings("call", hands=2)
    game = NoRobot(table, settings, "call")
    once(game, lambda state: state.hand == 2 and state.board, kill)
    with pytest.raises(KeyboardInterrupt):
        game.referee(tmp_path).play()
    resumed = NoRobot(table, settings, "call")
    resumed.referee(tmp_path, shuffled(99)).play()
    assert resumed.holes == game.holes
    assert len(events(tmp_path, "dealt")) == len(events(tmp_path, "result")) == 2


def test_a_pause_holds_the_game_until_it_is_resumed(table, tmp_path):
    class Operator:
        time = 0.0

        def now(self):
            return self.time

        def sleep_until(self, moment):
            self.time = moment
            if moment > 60 and game.people.paused:
                game.order(Order(OrderKind.RESUME))

    game = NoRobot(table, Settings("call", hands=1), "call", clock=Operator())
    once(game, lambda state: state.board, lambda: game.order(Order(OrderKind.PAUSE)))
    game.referee(tmp_path).play()
    assert events(tmp_path, "hand")[0]["time"] == 0
    assert events(tmp_path, "result")[0]["time"] > 60


def test_the_command_gives_null_for_what_only_a_simulator_knows(cli, tmp_path):
    words = ["--policy", "random", "--opponent", "call", "--port", 0, "--log", tmp_path]
    result = cli("play", "--sim", "none", "--json", *words).json
    assert (result["hands"], result["history"]) == (5, str(tmp_path / HISTORY_FILE))
    assert result["misreads"] is result["chips_conserved"] is result["collisions"] is None


@pytest.mark.parametrize(
    "option",
    [
        "--dealer=baxter",
        "--no-screen",
        "--chips=real",
        "--fault=estop",
        "--robot=drawn",
        "--arm-error=0",
    ],
)
def test_what_needs_a_robot_is_refused(cli, option):
    assert option.partition("=")[0] in cli("play", "--sim", "none", option).refusal


@pytest.mark.slow
def test_the_command_loads_nothing_of_a_robots():
    program = """
import sys
from baxter_poker.cli.main import main
assert main("play --sim none --policy call --opponent call --hands 1 --port 0".split()) == 0
import baxter_poker.policies.chen
assert not {"cv2", "mujoco", "rospy", "numba", "matplotlib"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)

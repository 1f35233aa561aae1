import ctypes
import json

import pytest

from baxter_poker.cli import equity
from baxter_poker.cli.main import main
from baxter_poker.cli.play.no_robot import NoRobotGame


def call_c_with(failure):
    """As PyOpenGL does, Python code converts the argument."""

    class Converted:
        @classmethod
        def from_param(cls, _):
            raise failure

    function = ctypes.CDLL(None).abs
    function.argtypes = [Converted]
    function(1)


def leave_a_kernel_with(failure):
    raise SystemError("returned a result with an exception set") from failure


@pytest.mark.parametrize("disguise", [call_c_with, leave_a_kernel_with])
def test_ctrl_c_at_the_edge_of_compiled_code_is_still_ctrl_c(monkeypatch, disguise):
    monkeypatch.setattr(equity, "run", lambda _: disguise(KeyboardInterrupt()))
    assert main(["equity", "AsKs"]) == 130
    monkeypatch.setattr(equity, "run", lambda _: disguise(TypeError()))
    with pytest.raises((ctypes.ArgumentError, SystemError)):
        main(["equity", "AsKs"])


def test_a_game_that_is_stopped_there_still_gives_its_result(monkeypatch, tmp_path, capsys):
    play = NoRobotGame.play
    monkeypatch.setattr(
        NoRobotGame, "play", lambda game: (play(game), call_c_with(KeyboardInterrupt()))
    )
    words = "play --sim none --opponent call --hands 1 --port 0 --json --log"
    assert main([*words.split(), str(tmp_path)]) == 130
    assert json.loads(capsys.readouterr().out)["hands"] == 1

import pytest

from baxter_poker.errors import InputError
from baxter_poker.records.folders import log_folder, occupied


def test_an_earlier_game_is_never_written_over(tmp_path):
    (tmp_path / "history").touch()
    assert log_folder(str(tmp_path), "journal", "history").parent == tmp_path


def test_games_that_start_together_each_get_a_folder(tmp_path):
    first, second, third = (log_folder(str(tmp_path), "journal") for _ in range(3))
    assert first == second.parent == third.parent == tmp_path
    assert second != third


def test_a_game_holds_its_folder_while_it_is_played(cli, tmp_path, monkeypatch):
    def intrude(game):
        with pytest.raises(InputError, match="is playing now"), occupied(tmp_path):
            pass

    monkeypatch.setattr("baxter_poker.cli.play.no_robot.NoRobotGame.play", intrude)
    assert cli("play", "--sim", "none", "--opponent", "call", "--log", tmp_path).status == 0
    with occupied(tmp_path):
        pass

from contextlib import suppress
from itertools import count

import msgspec
import pytest

from baxter_poker.cli.play.study import take_through
from baxter_poker.errors import InputError, PokerError
from baxter_poker.files import append_whole
from baxter_poker.interfaces.answers import first_choice
from baxter_poker.interfaces.orders import Order, OrderKind
from baxter_poker.interfaces.table_state import PromptKind
from baxter_poker.play.no_robot import NoRobot
from baxter_poker.play.stand_in import StandIn
from baxter_poker.play.study import MadeUpClock, session_without_a_robot
from baxter_poker.policies.player import PolicyPlayer
from baxter_poker.records.folders import log_folder, occupied
from baxter_poker.study.loading import load_study
from baxter_poker.study.roster import Roster
from baxter_poker.study.venue import Venue
from baxter_poker.wiring.settings import Settings
from baxter_poker.wiring.topics import BEARING, STATE, STUDY_PROGRESS


class Killed(BaseException):
    pass


class Sitting:
    """One life of the game, with a participant who always calls."""

    def __init__(self, study, table, logs, fill_in=first_choice):
        self.folder = Roster("small", logs).enrol(load_study(study), "P1", str(Venue(table)))
        clock, settings = MadeUpClock(), Settings()
        self.game = game = NoRobot(table, settings, clock=clock)
        self.states, self.progress, self.bearings = [], [], []
        game.bus.subscribe(STATE, self.states.append)
        game.bus.subscribe(STUDY_PROGRESS, self.progress.append)
        game.bus.subscribe(BEARING, self.bearings.append)
        caller = PolicyPlayer(settings.game, settings.rng("person"))
        game.stand_in = StandIn(game.bus, {"person": caller}, "call", fill_in)

    def order_in_hand(self, number, kind):
        orders = [Order(kind)]

        def notice(state):
            if state.hand == number and orders:
                self.game.order(orders.pop())

        self.game.bus.subscribe(STATE, notice)
        return self

    def play(self):
        session_without_a_robot(self.game, self.folder).play()
        return self


@pytest.fixture
def sit(study_file, table, tmp_path):
    return lambda logs="logs", **how: Sitting(study_file(), table, tmp_path / logs, **how)


def test_each_block_is_played_under_its_condition(sit, exported):
    tables = exported(sit().play().folder)
    hands, answers = tables["hands"].set_index("condition"), tables["answers"]
    assert list(hands.hand_in_block) == [1, 1, 2, 1, 2]
    warm = hands.loc["warm"].iloc[0]
    assert (warm.policy, warm.manner, warm.big_blind) == ("call", "friendly", 10)
    assert (warm.person_stack, hands.loc["honest"].iloc[0].person_stack) == (500, 100)
    honest = tables["decisions"].query("condition == 'honest'")
    assert list(honest.cue == "confident") == list(honest.baxter_strength >= 0.5)
    assert list(answers.question) == ["played", "sure", "why", "sure", "why"]
    assert list(answers.hand[1:]) == [3, 3, 5, 5]
    assert (answers.choice[0], answers.value[1], answers.text[2]) == ("Yes", 1, "No comment.")


def test_the_page_and_the_operator_are_told_of_no_condition(sit):
    sitting = sit().play()
    sent = msgspec.json.encode([sitting.states, sitting.progress]).decode()
    named = ("honest", "warm", "friendly", "equity", "confident", "nervous", "My cards win", "easy")
    assert [word for word in named if word in sent] == []
    assert {(s.policy, s.level, s.levels, s.explanations) for s in sitting.states} == {
        ("", "", (), ())
    }
    assert any(state.result for state in sitting.states)


@pytest.mark.slow
@pytest.mark.parametrize(("nth", "after_writing"), [(4, True), (5, False)])
def test_a_game_that_keeps_dying_loses_and_doubles_nothing(
    sit, exported, monkeypatch, nth, after_writing
):
    writes = count(1)

    def mortal(path, line, durable):
        dies = next(writes) % nth == 0
        append_whole(path, line if after_writing or not dies else line[:9], durable)
        if dies:
            raise Killed

    calm, over = exported(sit("calm").play().folder), None
    monkeypatch.setattr("baxter_poker.records.journal.append_whole", mortal)
    while not over:
        with suppress(Killed):
            over = sit().play()
    stormy = exported(over.folder)
    assert stormy["participants"].restarts[0] > 20
    for name in ("hands", "decisions", "answers"):
        same = [c for c in calm[name] if not c.endswith(("_at", "seconds", "intervention"))]
        assert stormy[name][same].equals(calm[name][same])


def test_one_who_is_ended_early_keeps_their_hands_and_cannot_return(sit, exported):
    sitting = sit().order_in_hand(3, OrderKind.END).play()
    tables = exported(sitting.folder)
    assert (len(tables["hands"]), tables["participants"].status[0]) == (2, "ended early")
    assert sitting.states[-1].over
    with pytest.raises(InputError, match=r"P1 has finished \(ended early\)"):
        sit()


@pytest.mark.parametrize("declines", [True, False], ids=["declines", "withdraws"])
def test_nothing_is_kept_without_consent(sit, tmp_path, declines):
    sitting = sit(fill_in=lambda _: "decline") if declines else sit()
    (sitting.folder / "ros").mkdir()
    (sitting.folder / "ros/game.log").write_text("P1")
    sitting.order_in_hand(3, OrderKind.ERASE).play()
    assert [path.stat().st_size for path in sitting.folder.iterdir()] == [0]
    assert (sitting.progress[-1].stage, sitting.states[-1].over) == ("Erased", True)
    Roster("small", tmp_path / "logs").finish_erasing()
    assert list((tmp_path / "logs").iterdir()) == []


def test_an_erasure_is_no_failure_though_it_took_the_launchers_log(sit):
    sitting = sit(fill_in=lambda _: "decline")

    def play():
        (sitting.play().folder / "ros/roslaunch.log").read_text()

    take_through(play, sitting.folder)
    assert not sitting.folder.exists()


def test_a_policy_that_fails_is_not_named_to_the_participant_and_can_be_gone_on_from(sit):
    def fail(policy, record):
        raise PokerError(f"policy {policy!r} failed")

    sitting = sit()
    sitting.game.player.decide = fail
    with pytest.raises(PokerError):
        sitting.play()
    assert "policy" not in sitting.states[-1].activity
    assert "policy 'call' failed" in sitting.progress[-1].stage
    assert sit().play().progress[-1].stage == "Completed"


def test_a_study_does_not_wait_for_a_plain_game_in_its_folder(sit, tmp_path):
    folder = log_folder(str(tmp_path / "logs"), "journal.jsonl")
    with occupied(folder), pytest.raises(InputError, match="holds a game"):
        sit()


def test_a_participant_is_in_one_game_at_a_time(sit, cli, study_file):
    folder = sit().folder
    with occupied(folder):
        with pytest.raises(InputError, match="P1 is playing now"):
            sit()
        erase = "study", "erase", study_file(), "--participant", "P1", "--log", folder.parent
        assert "playing now" in cli(*erase).refusal


@pytest.mark.parametrize(
    ("said", "cell"),
    [("=1+1", "'=1+1"), (" @x", "'@x"), ("3/4", "'3/4"), ("007", "'007"), ('Ü, "a"\nb',) * 2],
)
def test_free_text_stays_text_in_a_spreadsheet(sit, exported, said, cell):
    sitting = sit(fill_in=lambda one: said if one.kind is PromptKind.TEXT else first_choice(one))
    assert list(exported(sitting.play().folder)["answers"].text.dropna()) == [cell] * 2


def test_the_command_plays_refuses_and_erases(cli, study_file, tmp_path):
    study = study_file("equity, manner: honest-tell, reliability: 1", "call, manner: bare.yaml")
    study.write_text(study.read_text().replace("friendly", "bare.yaml").replace("practice", "#"))
    (tmp_path / "bare.yaml").write_text("usual: {face: blank}")
    play = "play", "--sim", "none", "--port", 0, "--opponent", "call", "--study", study
    assert "give both" in cli(*play).refusal
    assert "--profile does not go" in cli(*play, "--participant", "P1", "--profile", "Al").refusal
    result = cli(*play, "--participant", "P1", "--json").json
    assert (result["hands"], result["status"]) == (4, "completed")
    assert "P1 has finished" in cli(*play, "--participant", "P1").refusal
    assert "P1 (completed)" in cli("study", "check", study).out
    assert cli("study", "erase", study, "--participant", "P1").status == 0
    assert [path for path in (tmp_path / "user-data").rglob("*") if "P1" in str(path)] == []

from random import Random
from unittest.mock import Mock

import msgspec
import pytest

from baxter_poker.display.head import Head
from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import Stakes
from baxter_poker.holdem.hand import Hand
from baxter_poker.interfaces.bearing import Bearing, Gaze
from baxter_poker.interfaces.goals import ArmStatus, Motion
from baxter_poker.interfaces.table_state import Mood, TableState
from baxter_poker.manners.manner import load_manner
from baxter_poker.manners.performer import Performer
from baxter_poker.play.study import MadeUpClock


@pytest.mark.parametrize("reliability", [0, 0.6, 1])
@pytest.mark.parametrize(("name", "face"), [("honest", "confident"), ("deceptive", "nervous")])
def test_a_tell_follows_the_cards_as_often_as_its_reliability_says(name, face, reliability):
    manner, rng = load_manner(f"{name}-tell"), Random(1)
    tell = msgspec.structs.replace(manner.tell, reliability=reliability)
    manner = msgspec.structs.replace(manner, tell=tell)
    for equity, sign in ((0.8, 1), (0.3, -1)):
        faces = [manner.cue_for(Mock(return_value=equity), rng).face for _ in range(1000)]
        assert faces.count(face) / 1000 == pytest.approx(0.5 + sign * reliability / 2, abs=0.05)


def test_the_two_tells_differ_only_in_which_cards_bring_which_cue():
    honest, deceptive = load_manner("honest-tell"), load_manner("deceptive-tell")
    tell = honest.tell
    swapped = msgspec.structs.replace(tell, strong=tell.weak, weak=tell.strong)
    assert msgspec.structs.replace(honest, tell=swapped) == deceptive


def test_the_poker_face_hides_how_long_its_policy_took():
    def pauses(policy_seconds):
        clock, hand = MadeUpClock(), Hand(Stakes(), [100, 100])  # with no cards to look at
        performer = Performer(Mock(), Mock(), clock, Random(1), Mock())
        performer.adopt(load_manner("poker-face"), still=False)
        for _ in range(20):
            performer.consider(hand, 0)
            performer.ponder(lambda: clock.wait(policy_seconds))()
            yield clock.now()

    assert list(pauses(0)) == list(pauses(1.4))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("tempo: 1.2", "can only slow the arms"),
        ("tempo: 0", "can only slow the arms"),
        ("face: smug", "unknown face 'smug'"),
        ("gaze: up", "choose from person, cards, away"),
        ("thinking_seconds: [3, 1]", "must be .least, most."),
        ("tip_speed: 2", "unknown key"),
    ],
)
def test_a_mistake_in_a_manner_is_reported_with_its_line(tmp_path, text, words):
    (tmp_path / "my.yaml").write_text(f"version: 1\nusual:\n  {text}\n")
    with pytest.raises(InputError, match=f"my.yaml, line 3: .*{words}"):
        load_manner("my.yaml", tmp_path)


def test_the_head_shows_the_manner_in_place_of_the_mood_and_obeys_a_stop(table):
    pictures, angles = [], []
    head, away = Head(pictures.append, angles.append, table, False), Bearing("blank", Gaze.AWAY)
    head.update(TableState(mood=Mood.HAPPY), ArmStatus(), Bearing("blank", Gaze.PERSON))
    head.update(TableState(mood=Mood.SAD), ArmStatus(), Bearing("blank", Gaze.PERSON))
    assert len(pictures) == 1
    head.update(TableState(), ArmStatus(Motion.STOPPED), away)
    head.update(TableState(), ArmStatus(), Bearing("blank", Gaze.AWAY, still=True))
    assert angles == []
    head.update(TableState(), ArmStatus(), away)
    assert angles == [-0.35]

"""Each stored format opens with what was put in it."""

import csv
import hashlib
import json
from pathlib import Path
from random import Random

import pytest

from baxter_poker.histories.ledger import decisions
from baxter_poker.histories.reader import read_hands
from baxter_poker.holdem.betting import Stakes
from baxter_poker.holdem.cards import format_cards, parse_cards
from baxter_poker.holdem.hand import Hand
from baxter_poker.petri.analysis import analyse
from baxter_poker.petri.engine import Engine
from baxter_poker.petri.formats import load_net
from baxter_poker.policies.base import Seating
from baxter_poker.policies.registry import load_policy

CFR_SHA256 = "90956babf66c5b274573b371a8db30480f8bdb9b273e11f6a08e1e23c0ca95c7"


def with_aces(policy, profile=None):
    hand = Hand(Stakes(), [200, 200])
    hand.deal_hole(1, parse_cards("AhAs"))
    return load_policy(policy, Seating(Random(0), profile=profile)).decide(hand.view())


def test_a_journal_is_replayed(command):
    rows = command("replay game --json").rows
    details = {(row["who"], row["event"], row["detail"], row["hand"]) for row in rows}
    assert details >= {("baxter", "action", "raise 4", 1), ("person", "action", "call 2", 1)}
    assert [row["detail"].split(": ")[-1] for row in rows if row["event"] == "read"] == [
        *("9s", "Qd", "7c 2h 6d", "7c 2h 6d 9h", "7c 2h 6d 9h 9c", "Ac 3c")
    ]
    assert [row["time"] for row in rows if row["event"] == "result"] == [129.87]
    assert command("replay game --csv game.csv").status == 0
    with open("game.csv", encoding="utf-8-sig", newline="") as file:
        sheet = list(csv.DictReader(file))
    assert [(row["pseudonym"], row["event"]) for row in sheet] == [
        ("P01", row["event"]) for row in rows
    ]
    assert set(sheet[0]) >= {"time", "hand", "who", "detail", "seconds"}


def test_a_games_history():
    [hand] = read_hands([Path("game/hands.phhs")], report=pytest.fail)
    assert (hand.id, dict(zip(hand.players, hand.net))) == ("1", {"Baxter": 12, "Person": -12})
    view, action = list(decisions(hand.play))[-1]
    assert format_cards(view.hole + view.board) == "Ac 3c 7c 2h 6d 9h 9c"
    assert action == ("call", 4)


def test_an_arenas_history(command):
    hands = command("hands arena.phhs --json").rows
    won = [dict(zip(hand["players"], hand["net"]))["equity"] for hand in hands]
    assert (len(won), sum(won)) == (40, 14)


@pytest.mark.parametrize(
    ("policy", "belief"),
    [("neural", 0.0312), ("cases", 0.9), ("adaptive", 1.0), ("call+bluff", 0.9775)],
)
def test_a_profile(policy, belief):
    assert with_aces(policy, "ana  maría").beliefs[0].probability == pytest.approx(belief, abs=1e-4)
    assert with_aces(policy).beliefs[0].probability != pytest.approx(belief, abs=1e-2)


def test_taught_colours(command):
    assert command("read table.jpg --json").rows[0]["chips"] == {"red": 1, "yellow": 1}


@pytest.mark.parametrize("file", ["gate.net", "gate.pnml"])
def test_a_net_keeps_its_annotations(command, file):
    assert command(f"petri convert {file} copy.net").status == 0
    written, released = (Path(n).read_text("utf-8").splitlines() for n in ("copy.net", "gate.net"))
    assert [line for line in written if line in released] == released
    net = load_net(Path(file))
    assert analyse(net).bounds == {"train": 2, "up": 1, "down": 1, "gone": 1}
    run = Engine(net).start()
    assert [(name, run.now) for name in iter(run.step, None)][:2] == [("lower", 1), ("pass", 3)]
    assert run.marking == {"up": 1, "gone": 1}


@pytest.mark.parametrize(("hole", "play"), [("9sQd", ("raise", 7)), ("7s2d", ("fold", -1))])
def test_a_net_plays(command, hole, play):
    [decision] = command(f"decide --policy my.net --hole {hole} --json").rows
    assert (decision["action"], decision["score"]) == play


def test_a_neural_model():
    fold, call, *_ = with_aces("neural=neural.json").beliefs
    assert (fold.probability, call.probability) == pytest.approx((0.0443, 0.7387), abs=1e-4)


def test_a_case_base(command):
    [score] = command("score cases --model cases.npz arena.phhs --json").rows
    assert score["decisions"] == {"preflop": 94, "flop": 84, "turn": 82, "river": 75}
    assert score["accuracy"]["river"] == pytest.approx(73 / 75)


def test_a_cfr_strategy():
    file = Path(__file__).parent / "large/cfr.npz"  # not in stored/, which each test copies
    assert hashlib.sha256(file.read_bytes()).hexdigest() == CFR_SHA256
    decision = with_aces(f"cfr={file}")
    assert decision.action == ("raise", 4)
    assert "95%" in " ".join(decision.reasons)


@pytest.mark.parametrize(
    ("file", "version", "words"),
    [
        ("table.yaml", "version: 1", "calibrate --table table.yaml --mat mat.pdf"),
        ("game/journal.jsonl", '"version":1', "replay game"),
        ("neural.json", '"version":1', "decide --policy neural=neural.json --hole AsKs"),
        ("gate.pnml", 'tool="baxter_poker" version="1', "petri analyse gate.pnml"),
        ("baxter_poker/chip-colours.json", '"version": 1', "read --teach pink lesson.png"),
    ],
)
def test_a_newer_file_is_refused_by_name_and_kept(command, file, version, words):
    newer = Path(file).read_bytes().replace(version.encode(), f"{version}99".encode())
    Path(file).write_bytes(newer)
    ran = command(words)
    assert (ran.status, Path(file).name in ran.err) == (2, True)
    assert Path(file).read_bytes() == newer


@pytest.mark.slow
def test_a_table_file_is_played_on(command, keys_of, surface):
    words = "--no-ros --port 0 --hands 1 --seed 1 --opponent my_bot:Folder --log new --json"
    [report] = command(f"play --table table.yaml {words}").rows
    assert keys_of(report) >= set(surface("play")[0].split())
    assert (report["hands"], report["history_agrees"], report["ros"]) == (1, True, False)
    then, now = (
        [json.loads(line) for line in Path(folder, "journal.jsonl").read_bytes().splitlines()]
        for folder in ("game", "new")
    )
    for part in ("surface", "spots", "stakes", "cards", "chips"):
        assert then[0]["table"][part].items() <= now[0]["table"][part].items()
    for event in ("hand", "prompt", "chore", "answer", "goal", "done", "read", "result"):
        old, new = ([e for e in events if e["event"] == event] for events in (then, now))
        assert keys_of(old) - keys_of(new) == set()

import json

import pytest

HAND = """variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [0.5, 1]
starting_stacks = [40, 40]
players = ["Ann", "Bob\\u001b[2J"]
actions = ['p2 f']
"""


@pytest.fixture
def history(tmp_path):
    path = tmp_path / "night.phhs"
    path.write_text(f"[1]\n{HAND}\n[2]\n{HAND.replace('NT', 'PO')}\n[3]\n{HAND}")
    return path


def test_a_line_for_each_hand_and_a_report_for_each_one_skipped(cli, history):
    ran = cli("hands", "--json", history)
    lines = [json.loads(line) for line in ran.out.splitlines()]
    assert [(line["id"], line["net"], line["line"]) for line in lines] == [
        ("1", [0.5, -0.5], 1),
        ("3", [0.5, -0.5], 17),
    ]
    assert ran.status == 0
    assert f"{history}:9: skipped hand 2: it is another game, Omaha" in ran.err


def test_a_name_cannot_steer_the_terminal(cli, history):
    assert cli("hands", history).out.splitlines()[0] == r"night.phhs #1: Ann +0.5, Bob\x1b[2J -0.5"


def test_a_missing_file_is_refused_and_the_others_are_still_read(cli, history):
    ran = cli("hands", "missing.phhs", history)
    assert (ran.status, len(ran.out.splitlines())) == (2, 2)
    assert "cannot read missing.phhs" in ran.err


def test_no_usable_hand_is_a_refusal(cli, history):
    history.write_text(HAND.replace("'p2 f'", ""))
    assert "cut off" in cli("hands", history).refusal

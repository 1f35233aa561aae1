import csv
import json
import os
import time

import pytest

from baxter_poker.display.voice import Voice
from baxter_poker.errors import InputError
from baxter_poker.play.report import report_without_truth
from baxter_poker.records.journal import JOURNAL_FILE


def test_replay_tells_the_game_with_its_reasons(paper_table, cli):
    played = paper_table(hands=3, seed=1).play()
    lines = cli("replay", played.folder, "--hand", "2").out.splitlines()
    assert "Baxter has" in lines[0]
    assert lines[-1].endswith(f"Baxter {played.events('result')[1]['net']['baxter']:+}")
    assert played.deals[2]["baxter_cards.0"][0] in next(line for line in lines if " read " in line)
    assert "has no hand 9" in cli("replay", played.folder, "--hand", "9").refusal


def test_a_clock_that_starts_again_gives_no_negative_time(paper_table, cli):
    journal = paper_table(hands=1, seed=1).play().folder / JOURNAL_FILE
    events = [json.loads(line) for line in journal.read_text().splitlines()]
    answer = [event["event"] for event in events].index("answer")
    events[answer - 1]["time"] = 500
    events[answer:] = [{"event": "resumed", "time": 0}, {**events[answer], "time": 3}]
    journal.write_text("".join(json.dumps(event) + "\n" for event in events))
    rows = map(json.loads, cli("replay", journal, "--json").out.splitlines())
    assert [row["seconds"] for row in rows if row["event"] == "answer"] == [None]
    assert report_without_truth(journal.parent)["robot_seconds"] == 503


def test_the_spreadsheet_has_every_action_and_keeps_text_as_text(paper_table, cli, tmp_path):
    played = paper_table("game", hands=3, seed=1, pseudonym="=SUM(1,2) é").play()
    assert cli("replay", played.folder / JOURNAL_FILE, "--csv", tmp_path / "game.csv").status == 0
    with open(tmp_path / "game.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["pseudonym"] for row in rows} == {"'=SUM(1,2) é"}
    actions = [(row["who"], row["detail"].split()[0]) for row in rows if row["event"] == "action"]
    assert actions == [(event["who"], event["verb"]) for event in played.events("action")]
    assert all(row["seconds"] for row in rows if row["event"] in ("answer", "decided"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "is not a game's journal"),
        (b"variant = 'FT'\n", "line 1: not an event"),
        (b'{"event": "start", "version": 2}\n', "is of version 2"),
        (b'{"event": "start", "version": 1, "settings": {}}\n', "is damaged"),
    ],
)
def test_anything_else_is_refused(cli, tmp_path, content, cause):
    if content:
        (tmp_path / JOURNAL_FILE).write_bytes(content)
    assert cause in cli("replay", tmp_path).refusal


def test_any_damaged_line_costs_at_most_its_own_hand(paper_table, cli, tmp_path):
    journal = paper_table("game", policy="call", hands=3, seed=1).play().folder / JOURNAL_FILE
    lines = journal.read_text().splitlines(keepends=True)
    places = {json.loads(line)["event"]: place for place, line in enumerate(lines[1:-30], 1)}
    for place in places.values():
        journal.write_text("".join([*lines[:place], "{garbled\n", *lines[place + 1 :]]))
        replayed, exported = (
            cli("replay", journal),
            cli("export", journal, "--out", tmp_path, "--json"),
        )
        assert replayed.out.count(" result ") >= 2 <= exported.json["hands"]
        assert all(f"line {place + 1}: not an event" in ran.err for ran in (replayed, exported))


def test_an_export_never_replaces_the_log(paper_table, cli):
    journal = paper_table(hands=1).play().folder / JOURNAL_FILE
    assert "will not write over" in cli("replay", journal, "--csv", journal).refusal


def test_words_reach_the_speech_program_as_text(tmp_path, monkeypatch):
    program, heard = tmp_path / "espeak-ng", tmp_path / "heard"
    program.write_text(f'#!/bin/sh\necho "$* $(cat)" > "{heard}.new"; mv "{heard}.new" "{heard}"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    Voice().say("-w $(I call 2)")
    for _ in range(600):
        time.sleep(0 if heard.exists() else 0.05)
    assert heard.read_text() == "--stdin -w $(I call 2)\n"
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match="speech needs espeak-ng"):
        Voice()

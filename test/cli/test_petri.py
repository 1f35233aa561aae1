import io
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from baxter_poker.files import DATA

RACE = "tr fast [1,2] p -> q tr slow [3,4] p -> r tr back q -> p tr stop q -> pl p (1)"


@pytest.fixture
def race(tmp_path):
    path = tmp_path / "race.net"
    path.write_text(RACE)
    return path


def test_analyse_heeds_time_unless_told_not_to(cli, race):
    assert cli("petri", "analyse", race, "--json").json == {
        "places": 3,
        "transitions": 4,
        "state_classes": 3,
        "class_edges": 3,
        "markings": 3,
        "deadlock": True,
        "deadlock_sequence": ["fast", "stop"],
        "dead_transitions": ["slow"],
        "bounds": {"p": 1, "q": 1, "r": 0},
    }
    untimed = cli("petri", "analyse", race, "--untimed", "--json").json
    assert (untimed["markings"], untimed["edges"], untimed["deadlock_sequence"]) == (4, 4, ["slow"])
    assert "after fast stop" in cli("petri", "analyse", race).out


def test_run_repeats_with_its_seed_and_varies_without(cli, race):
    runs = [cli("petri", "run", race, "--seed", seed).out for seed in (1, 1, 2, 3, 4)]
    assert runs[0] == runs[1]
    assert len(set(runs)) > 1


def test_run_fires_a_list(cli, race):
    result = cli("petri", "run", race, "--json", "--fire", "fast", "back").json
    assert result["steps"][-1] == {"time": 1, "transition": "back", "marking": {"p": 1}}
    assert (result["choices"], result["deadlock"]) == (["fast"], False)


def test_run_asks_again_after_a_bad_choice_and_stops_with_its_input(cli, race, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("slow\n\n1@7\nfast @1\nfast@8.5\n"))
    ran = cli("petri", "run", race, "--choose", "--json")
    steps = [(step["transition"], step["time"]) for step in ran.json["steps"]]
    assert steps == [("fast", 1), ("back", 7), ("fast", 8.5)]
    assert "'slow' cannot fire next" in ran.err
    assert "'fast' cannot fire at 1; choose a time in [8,9]" in ran.err


def test_run_gives_one_of_our_nets_a_hand(cli):
    marking = cli("petri", "run", "chen", "--hole", "7s2d", "--json").json["marking"]
    assert (marking["debt"], marking["folds"]) == (3, 1)


def test_converted_net_is_analysed_alike(cli, race):
    copy = race.with_suffix(".pnml")
    assert cli("petri", "convert", race, copy).status == 0
    assert cli("petri", "analyse", copy).out == cli("petri", "analyse", race).out


def test_copy_of_one_of_our_nets_keeps_its_comments(cli, tmp_path):
    cli("petri", "convert", "ichen", tmp_path / "my.net")
    assert (tmp_path / "my.net").read_text() == (DATA / "nets/ichen.net").read_text()


def test_draw_writes_svg_to_standard_output_or_a_file(cli, race):
    printed = ElementTree.fromstring(cli("petri", "draw", race).out)
    cli("petri", "draw", race, "-o", race.with_suffix(".svg"))
    saved = ElementTree.parse(race.with_suffix(".svg")).getroot()
    assert ElementTree.tostring(printed) == ElementTree.tostring(saved)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("analyse missing.net", "cannot read missing.net"),
        ("analyse race.net --limit 2", "limit of 2 state classes"),
        ("convert race.net race.net", "the file that is being read"),
        ("convert race.net race.dot", "end it in .net or .pnml"),
        ("draw race.net -o race.net", "end its name in .svg"),
        ("run race.net --fire slow", "'slow' cannot fire next"),
        ("run race.net --hole AsKs", "no place that takes a card"),
        ("run chen --hole As", "not two cards"),
        ("run chen --mark stret=1", "did you mean 'street'"),
        ("run chen --mark street", "like street=1"),
        ("check permission", "has no decision"),
    ],
)
def test_bad_input_gets_one_line_and_harms_nothing(cli, race, monkeypatch, words, cause):
    monkeypatch.chdir(race.parent)
    assert cause in cli("petri", *words.split()).refusal
    assert race.read_text() == RACE


@pytest.mark.slow
def test_the_manuals_example_is_sound_and_beats_ichen_three_handed(cli, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/petri-nets.md").read_text(encoding="utf-8")
    mine = tmp_path / "mine.net"
    cli("petri", "convert", "ichen", mine)
    with open(mine, "a") as file:
        file.write(re.search(r"    # module: Position\n.*?\n\n", manual, re.DOTALL)[0])
    checked = cli("petri", "check", mine, "--json").json
    assert ("position" in checked["inputs"], checked["dead_transitions"]) == (True, [])
    match = cli("arena", mine, "ichen", "ichen", "--hands", 3000, "--jobs", 1, "--json").json
    assert match["players"][0]["mbb_per_hand"] > match["players"][0]["ci95"]

import json
import shutil
from pathlib import Path

import pandas
import pytest

RELEASED = Path(__file__).parents[1] / "released/stored/game"


@pytest.fixture
def export(cli, tmp_path):
    def run(*folders):
        assert cli("export", *folders, "--out", tmp_path / "out", "--json").json
        return (pandas.read_csv(tmp_path / f"out/{name}.csv") for name in ("hands", "decisions"))

    return run


def edited(tmp_path, before, *events):
    """The released journal, with events put in before the first of a kind."""
    lines = (RELEASED / "journal.jsonl").read_text().splitlines(keepends=True)
    place = next(n for n, line in enumerate(lines) if json.loads(line)["event"] == before)
    lines[place:place] = [json.dumps({"time": 0, **event}) + "\n" for event in events]
    (tmp_path / "journal.jsonl").write_text("".join(lines))
    return tmp_path / "journal.jsonl"


def test_a_released_journal_is_exported_with_what_it_lacks_left_empty(export):
    hands, decisions = export(RELEASED)
    [hand] = hands.itertuples()
    assert (hand.participant, hand.baxter_cards, hand.policy) == ("P01", "9s Qd", "ichen")
    history = (RELEASED / "hands.phhs").read_text()
    assert f"p2 sm {hand.person_cards.replace(' ', '')}" in history
    assert f"finishing_stacks = [{100 - hand.person_net}, {100 + hand.person_net}]" in history
    assert len(decisions) == history.count(" cc") + history.count(" cbr")
    first = decisions.iloc[0]
    assert (first.seat, first.action, first.pot, first.to_call) == ("person", "call", 3, 1)
    assert first.response_seconds == 0.55
    assert decisions.board[3] == "7c 2h 6d"
    assert decisions.strength[3] == pytest.approx(0.38, abs=0.01)
    assert (
        decisions[["study", "condition", "cue", "asked_at", "intervention"]].isna().all(axis=None)
    )


def test_corrections_and_interventions_reach_the_rows(export, tmp_path):
    orders = [{"kind": "correct", "spot": "baxter_cards.0", "card": c} for c in ("as", "Qd", "?")]
    events = [{"event": "order", "value": order} for order in orders]
    hands, decisions = export(edited(tmp_path, "action", *events, {"event": "resumed"}))
    assert (hands.baxter_cards[0], hands.intervention[0]) == ("As Qd", "correct restart")
    assert list(decisions.intervention.notna()[:2]) == [True, False]
    assert list(decisions.response_seconds.isna()[:2]) == [True, False]


def test_games_are_found_under_a_folder_and_counted_once(export, tmp_path):
    for day in ("monday", "tuesday"):
        shutil.copytree(RELEASED, tmp_path / "games" / day / "game")
    hands, _ = export(tmp_path / "games", tmp_path / "games/monday/game")
    assert list(hands.game) == ["monday/game", "tuesday/game"]


def test_bad_input_gets_a_line_and_writes_nothing(cli, tmp_path):
    out = "--out", tmp_path / "out"
    assert "no game's journal" in cli("export", RELEASED, tmp_path / "nowhere", *out).refusal
    illegal = {"event": "action", "who": "person", "verb": "bet", "amount": 999}
    assert "is damaged" in cli("export", edited(tmp_path, "action", illegal), *out).refusal
    assert not (tmp_path / "out").exists()

from random import Random

from baxter_poker.holdem.cards import parse_cards
from baxter_poker.holdem.spot import make_view
from baxter_poker.policies.base import Seating
from baxter_poker.policies.registry import load_policy


def test_training_repeats_exactly_and_gives_a_model_that_knows_the_test_bot(cli, tmp_path):
    path = tmp_path / "mine.json"
    assert cli("train", "neural", "--games", 4, "--out", path, "--json").json["moves"] > 100
    first = path.read_bytes()
    assert cli("train", "neural", "--games", 4, "--out", path).status == 0
    assert path.read_bytes() == first

    player = load_policy(f"neural={path}", Seating(Random(0)))
    _, calls, _ = player.decide(make_view(parse_cards("AsAh"))).beliefs
    assert calls.probability > 0.6


def test_training_never_replaces_another_kind_of_file(cli, tmp_path):
    path = tmp_path / "notes.json"
    path.write_text("{}")
    for out in (path, tmp_path):
        assert "give --out a new name" in cli("train", "neural", "--out", out).refusal
    assert path.read_text() == "{}"

import json
from random import Random

import pytest

from baxter_poker.arena.dealer import deals, play_hand
from baxter_poker.histories.writer import format_hand
from baxter_poker.holdem.betting import Game, Stakes
from baxter_poker.policies.base import Seating
from baxter_poker.policies.registry import load_policy

pytestmark = pytest.mark.slow

LIMIT = "variant = 'FT'\nsmall_bet = 2\nbig_bet = 4"
NO_LIMIT = "variant = 'NT'\nmin_bet = 2"
FOLDED_NUTS = """
antes = [0, 0]
blinds_or_straddles = [1, 2]
starting_stacks = [200, 200]
players = ['Baxter', 'Person']
actions = ['d dh p1 {}', 'd dh p2 AsKs', 'p2 cc', 'p1 cc', 'd db QsJsTs', 'p1 cc', 'p2 cc',
  'd db 2d', 'p1 cc', 'p2 cc', 'd db 3c', 'p1 cbr 4', 'p2 f']
"""


@pytest.fixture
def review(cli, tmp_path):
    def run(text, *words, name="hand.phh"):
        (tmp_path / name).write_text(text)
        ran = cli("review", tmp_path / name, "--quick", "--json", *words)
        assert ran.status == 0, ran.err
        return [json.loads(line) for line in ran.out.splitlines()]

    return run


@pytest.mark.parametrize("game", [LIMIT, NO_LIMIT], ids=["limit", "no-limit"])
def test_folding_the_nuts_costs_the_pot_whatever_the_other_held(review, game):
    lines = review(game + FOLDED_NUTS.format("7h2h"))
    assert [line["street"] for line in lines] == ["preflop", "flop", "turn", "river"]
    assert (lines[-1]["played"], lines[-1]["best"][:5]) == ("fold", "raise")
    assert lines[-1]["loss_mbb"] > 4000
    assert review(game + FOLDED_NUTS.format("????")) == lines


@pytest.mark.parametrize("game", Game)
def test_the_solvers_own_play_costs_about_nothing(review, game):
    cfr = load_policy("cfr", Seating(Random(1), game))
    stakes, names = Stakes(game), ["One", "Other"]
    hands = (play_hand(stakes, [200, 200], [cfr, cfr], cards) for cards in deals(seed=1))
    text = "".join(format_hand(hand, number, names) for number, hand in zip(range(1, 7), hands))
    losses = [line["loss_mbb"] for line in review(text, name="hands.phhs")]
    assert len(losses) > 20
    assert sum(losses) / len(losses) < 50


def test_a_sites_hand_is_its_heros_and_a_full_table_is_not_judged(review, reference_data):
    texts = (
        file.read_text(errors="ignore") for file in sorted(reference_data.glob("hands/**/*.txt"))
    )
    text = next(text for text in texts if "Seat 6" in text and "Dealt to" in text)
    lines = review(text, name="site.txt")
    assert all(f"Dealt to {line['player']} " in text for line in lines)
    assert {(line["best"], line["loss_mbb"]) for line in lines} == {(None, None)}
    assert "only heads-up" in lines[0]["unjudged"]


def test_a_player_who_is_not_there_is_named(cli, tmp_path):
    (tmp_path / "hand.phh").write_text(NO_LIMIT + FOLDED_NUTS.format("????"))
    assert "no decision by 'Ana'" in cli("review", tmp_path / "hand.phh", "--player", "Ana").refusal

from random import Random

import numpy as np
import pytest

from baxter_poker.errors import InputError
from baxter_poker.experiments.benchmarks.histories import write_hands
from baxter_poker.histories.reader import locate_hands
from baxter_poker.holdem.betting import Street
from baxter_poker.policies.cases.casebase import Cases, Choice, Situation
from baxter_poker.policies.cases.storage import SHIPPED, load_case_base
from baxter_poker.training import cases as training
from baxter_poker.training.cases import examples_in, fair_teachers, gather, of_players
from baxter_poker.training.cases_weights import fit_weights

HAND = """[{}]
variant = 'NT'
blinds_or_straddles = [1, 2]
starting_stacks = [50, 50]
players = ['Ann', 'Baxter']
actions = ['d dh p1 {}', 'd dh p2 AsAd', 'p2 cbr 6', 'p1 f']
"""


def gathered(path):
    return gather(locate_hands(path, pytest.fail))


def test_a_case_holds_the_choice_its_size_and_where_it_came_from(tmp_path):
    (tmp_path / "log.phhs").write_text(HAND.format(7, "????"))
    examples = gathered(tmp_path / "log.phhs")
    [(spot, cases)] = examples.cases.items()
    assert (spot, examples.hands, examples.players) == ((0, True), ["log #7"], ["Baxter"])
    assert (cases.choices.tolist(), cases.sizes.tolist()) == ([Choice.RAISE], [1.0])


def test_a_player_whose_cards_are_seldom_seen_is_no_teacher(tmp_path):
    (tmp_path / "log.phhs").write_text(HAND.format(1, "????") + HAND.format(2, "7c2d"))
    examples = gathered(tmp_path / "log.phhs")
    assert fair_teachers(examples) == ["Baxter"]
    [cases] = of_players(examples, ["Ann"]).cases.values()
    assert cases.choices.tolist() == [Choice.FOLD]


def test_nor_is_one_who_was_seen_only_at_a_showdown(tmp_path):
    all_in = "'p2 cbr 50', 'p1 cc', 'd db 2c7d9h', 'd db Jc', 'd db 3s'"
    (tmp_path / "log.phhs").write_text(HAND.format(1, "KsKd").replace("'p2 cbr 6', 'p1 f'", all_in))
    assert fair_teachers(gathered(tmp_path / "log.phhs")) == []


def test_too_many_decisions_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "MAX_DECISIONS", 20)
    write_hands(tmp_path / "hands.phhs", 9, Random(0))
    with pytest.raises(InputError, match="limit of 20 decisions"):
        gathered(tmp_path / "hands.phhs")


def test_weights_find_the_feature_that_decides():
    rng = np.random.default_rng(0)
    features = rng.integers(0, 256, (250, 3), np.uint8)
    cases = Cases(features, features[:, 1] // 86, *[np.zeros(250)] * 5)
    noise, telling, more_noise = fit_weights(["equity", "pot", "outs"], cases, rng)
    assert telling > 10 * max(noise, more_noise)


def test_the_shipped_model_holds_todays_features_of_the_reference_hands(reference_data):
    hands = locate_hands(reference_data / "hands/pluribus/open_1.phhs", pytest.fail)
    fresh = gather(hand for _, hand in zip(range(60), hands))
    shipped = examples_in(load_case_base(SHIPPED))
    assert Situation(Street.RIVER, True) in fresh.cases
    for spot, cases in fresh.cases.items():
        assert np.array_equal(shipped.cases[spot].features[: len(cases.choices)], cases.features)

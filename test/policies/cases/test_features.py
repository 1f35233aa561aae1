from random import Random

import pytest

from baxter_poker.experiments.benchmarks.histories import write_hands
from baxter_poker.histories.ledger import decisions
from baxter_poker.histories.reader import read_hands
from baxter_poker.holdem.betting import Street
from baxter_poker.holdem.cards import DECK, parse_cards
from baxter_poker.holdem.spot import make_view
from baxter_poker.policies.cases.features import OVERPAIR, TOP, describe, feature_names


def test_no_feature_sees_a_hidden_card_or_the_future(tmp_path):
    rng, streets = Random(0), set()
    write_hands(tmp_path / "hands.phhs", 40, rng)
    for record in read_hands([tmp_path / "hands.phhs"], pytest.fail):
        for turn, (view, _) in enumerate(decisions(record.play)):
            # Deal every unseen card anew, and end the hand with this very decision.
            unseen = rng.sample(sorted(set(DECK) - {*view.hole, *view.board}), 17)
            holes = [(unseen.pop(), unseen.pop()) for _ in view.stacks]
            holes[view.seat] = view.hole
            otherwise = record.play._replace(
                holes=tuple(holes),
                board=(*view.board, *unseen)[:5],
                turns=(
                    *record.play.turns[:turn],
                    (view.seat, view.street, *view.options.check_or_call()),
                ),
            )
            *_, (other_view, _) = decisions(otherwise)
            features = describe(view)
            assert describe(other_view) == features
            assert tuple(features) == feature_names(view.street)
            assert 0 <= min(features.values()) <= max(features.values()) <= TOP
            streets.add(view.street)
    assert streets == set(Street)


@pytest.mark.parametrize(
    ("hole", "value"), [("As Ah", TOP), ("Qs Qh", TOP), ("As Jh", 0), ("Ts Th", 0), ("Js Jh", 0)]
)
def test_an_overpair_is_told_from_any_other_pair(hole, value):
    assert describe(make_view(parse_cards(hole), parse_cards("Jd 8c 2s")))[OVERPAIR] == value

from collections import Counter
from itertools import combinations, islice
from random import Random

import pytest

from baxter_poker.arena.dealer import deals, play_hand
from baxter_poker.arena.match import Match, play_match
from baxter_poker.holdem.betting import FOLD, Game, Stakes, Verb
from baxter_poker.holdem.cards import DECK, parse_cards
from baxter_poker.holdem.spot import make_view
from baxter_poker.policies.base import Seating
from baxter_poker.policies.registry import SPARRING_NAMES, load_policy
from baxter_poker.policies.sklansky import sklansky_group

STYLES = ["tight-passive", "tight-aggressive", "loose-passive", "loose-aggressive"]


def seat(name):
    return load_policy(name, Seating(Random(0)))


def no_limit(hole, board="", pot=None, to_call=None):
    return make_view(parse_cards(hole), parse_cards(board), pot, to_call, Game.NO_LIMIT)


@pytest.mark.parametrize("game", Game)
def test_every_partner_plays_legally_at_any_table(game):
    rng, everyone = Random(0), [seat(name) for name in SPARRING_NAMES]
    for cards in islice(deals(0), 300):
        policies = rng.sample(everyone, rng.randint(2, 5))
        stacks = [rng.choice([1, 3, 10, 200]) for _ in policies]
        assert (
            sum(play_hand(Stakes(game, ante=rng.randrange(2)), stacks, policies, cards).net()) == 0
        )


@pytest.mark.parametrize("name", ["equity", *STYLES])
def test_a_partner_that_looks_at_its_cards_beats_one_that_does_not(name):
    mean, ci95 = play_match(Match((name, "call"), hands=1200)).mbb_per_hand(0)
    assert mean > ci95


def test_random_takes_each_kind_of_action_equally():
    policy, view = seat("random"), no_limit("AsKs")
    verbs = Counter(policy.decide(view).action.verb for _ in range(3000))
    assert list(verbs.values()) == pytest.approx([1000] * 3, abs=90)


def test_raise_makes_the_smallest_raise():
    assert seat("raise").decide(no_limit("7c2d")).action == (Verb.RAISE, 4)


def test_the_four_types_live_up_to_their_names():
    views = [make_view(hole) for hole in combinations(DECK, 2)]
    for name in STYLES:
        policy = seat(name)
        verbs = Counter(policy.decide(view).action.verb for view in views)
        entered = len(views) - verbs[Verb.FOLD]
        assert (entered / len(views) > 0.75) == name.startswith("loose")
        assert (verbs[Verb.RAISE] / entered > 0.5) == name.endswith("aggressive")


@pytest.mark.parametrize("name", STYLES)
def test_no_type_stakes_everything_on_a_weak_hand_or_folds_a_great_one(name):
    policy = seat(name)
    assert policy.decide(no_limit("Kc8d", "", 202, 198)).action == FOLD
    assert policy.decide(no_limit("AcAd", "", 202, 198)).action != FOLD
    assert policy.decide(no_limit("7c6d", "Kh9s7h", 210, 200)).action == FOLD
    assert policy.decide(no_limit("KcKd", "Kh9s7h", 210, 200)).action != FOLD


def test_sklanskys_groups_have_their_known_sizes():
    sizes = Counter(sklansky_group(hole) for hole in combinations(DECK, 2))
    assert [sizes[group] for group in range(1, 10)] == [28, 30, 34, 50, 98, 68, 102, 132, 784]


@pytest.mark.parametrize(
    ("hole", "most"), [("7c2d", 0), ("2c2d", 2), ("7c7d", 8), ("8c8d", 500), ("AcAd", 500)]
)
def test_smart_pays_by_group_before_the_flop(hole, most):
    for total in (2, 4, 8, 10, 500):
        view = no_limit(hole) if total == 2 else no_limit(hole, "", total + 2, total - 2)
        assert seat("smart").decide(view).action.verb == (Verb.CALL if total <= most else Verb.FOLD)


def test_smart_mixes_its_play_with_a_strong_hand():
    policy, view = seat("smart"), no_limit("KcKd", "Kh9s7h", 30, 10)
    amounts = Counter(policy.decide(view).action.amount for _ in range(2000))
    assert (amounts[10], amounts[view.options.max_raise_to]) == pytest.approx((500, 500), abs=70)


@pytest.mark.parametrize(
    ("hole", "board", "stack", "verb"),
    [
        ("7c6d", "Kh9s7h", 30, Verb.CALL),
        ("7c6d", "Kh9s7h", 29, Verb.FOLD),
        ("3c2d", "Kh9s7h", 200, Verb.FOLD),
        ("3c2d", "AsKsQsJsTs", 12, Verb.CALL),
    ],
)
def test_smart_pays_a_third_of_its_chips_with_a_fair_hand(hole, board, stack, verb):
    view = no_limit(hole, board, 30, 10)._replace(stacks=(200, stack))
    assert seat("smart").decide(view).action.verb is verb

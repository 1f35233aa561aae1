import json
from itertools import islice
from random import Random

import pytest

from baxter_poker.arena.dealer import deals, play_hand
from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import Game, Stakes, Verb
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.holdem.spot import make_view
from baxter_poker.policies.adaptive.player import RISKS, AdaptivePolicy
from baxter_poker.policies.base import Decision, Seating
from baxter_poker.policies.cfr import unsolved
from baxter_poker.policies.cfr.player import CfrPolicy
from baxter_poker.policies.cfr.strategy import load_strategy
from baxter_poker.policies.profiles import profile_folder
from baxter_poker.policies.registry import load_policy
from baxter_poker.solver.efforts import QUICK
from baxter_poker.solver.search import Search

pytestmark = pytest.mark.slow

HASTY = tuple(street._replace(iterations=12) for street in QUICK)


def seated(name, profile=None, game=Game.LIMIT):
    """With little or no search, so that it can play hundreds of hands."""
    seating = Seating(Random(name), game, profile=profile)
    if name != "adaptive":
        return load_policy(name, seating)
    sound = unsolved(seating) if game is Game.LIMIT else CfrPolicy(Search(HASTY), seating.rng)
    return AdaptivePolicy(sound, load_strategy(), seating)


def spar(adaptive, rival, hands, cards=None, game=Game.LIMIT):
    """For each hand: whether it leaned, and the big blinds that it won."""
    results = []
    for number, deal in enumerate(islice(deals(seed=0), hands)):
        seat, leaned = number % 2, adaptive.leaning
        seats = (rival, adaptive) if seat else (adaptive, rival)
        hand = play_hand(Stakes(game), [200, 200], seats, cards(seat) if cards else deal)
        results.append((leaned, hand.net()[seat] / 2))
    return results


def on_the_river(policy, hole, game=Game.LIMIT):
    return policy.decide(make_view(parse_cards(hole), parse_cards("KsTd7c4h2s"), 4, 0, game))


class Timid:
    """Sees every hand to the river, and folds there to any bet."""

    def decide(self, view):
        options = view.options
        return Decision(
            options.check_or_fold() if len(view.board) == 5 else options.check_or_call()
        )


def test_it_bets_thinly_and_never_bluffs_a_calling_station():
    adaptive = seated("adaptive")
    spar(adaptive, seated("call"), 200)
    assert on_the_river(adaptive, "7d5c").action.verb is Verb.BET
    decision = on_the_river(adaptive, "5c3d")
    assert decision.action.verb is Verb.CHECK
    assert "loose-passive" in decision.reasons[-1]
    assert decision.beliefs[0].probability > 0.99


def test_it_bluffs_somebody_who_folds_and_never_shows():
    adaptive = seated("adaptive")
    spar(adaptive, Timid(), 200)
    assert on_the_river(adaptive, "5c3d").action.verb is Verb.BET


def test_in_no_limit_it_bets_more_for_value_and_stops_bluffing_a_calling_station():
    game = Game.NO_LIMIT
    adaptive = seated("adaptive", game=game)
    spar(adaptive, seated("call"), 70, game=game)
    assert adaptive.leaning
    assert on_the_river(adaptive, "5c3d", game).action.verb is Verb.CHECK
    assert on_the_river(adaptive, "Tc5c", game).action.amount >= 4


def test_it_keeps_to_cfr_against_cfr():
    results = spar(seated("adaptive"), unsolved(Seating(Random(1))), 500)
    assert sum(leaned for leaned, _ in results) <= 5


@pytest.mark.parametrize(("game", "worst_hand"), [(Game.LIMIT, 24), (Game.NO_LIMIT, 100)])
def test_the_bound_on_risk_holds_against_a_stacked_deck(game, worst_hand):
    def kings_against_aces(seat):
        return parse_cards("2c7d9hJs4c" + ("AsAh KsKh" if seat else "KsKh AsAh"))

    adaptive, (reserve, allowance, _) = seated("adaptive", game=game), RISKS[game]
    adaptive.memory.evidence, adaptive.memory.hands, lost = 30, 100, 0
    for _ in range(30):
        leans = adaptive.leaning and adaptive.memory.reserve >= worst_hand
        [(_, won)] = spar(adaptive, seated("raise"), 1, kings_against_aces, game)
        lost -= won * leans
    assert reserve - worst_hand < lost <= reserve + 30 * allowance
    assert "more than I will risk" in on_the_river(adaptive, "5c3d", game).reasons[-1]


def test_a_profile_keeps_what_was_learned():
    first = seated("adaptive", "Ana")
    spar(first, seated("call"), 80)
    again = seated("adaptive", "Ana")
    assert again.memory == first.memory
    assert again.leaning
    assert seated("adaptive", "Bo").memory.hands == 0
    assert seated("adaptive", "Ana", Game.NO_LIMIT).memory.hands == 0


@pytest.mark.parametrize("damage", [{"counts": [1.0]}, {"evidence": -1e9}, {"reserve": 1e9}])
def test_a_damaged_profile_is_refused(damage):
    profile_folder("Ana").mkdir(parents=True)
    (profile_folder("Ana") / "adaptive.json").write_text(
        json.dumps({"version": 1, "learned": damage})
    )
    with pytest.raises(InputError, match="damaged"):
        seated("adaptive", "Ana")

import math
from itertools import combinations
from random import Random

import pytest

from baxter_poker.holdem.betting import Action, Game, Stakes, Verb
from baxter_poker.holdem.cards import DECK, parse_cards
from baxter_poker.holdem.hand import Hand
from baxter_poker.holdem.spot import make_view
from baxter_poker.petri.engine import Engine
from baxter_poker.petri.tina import parse_tina
from baxter_poker.policies import chen as nets
from baxter_poker.policies.base import Seating
from baxter_poker.policies.net_loading import prove
from baxter_poker.policies.pot_odds import play_by_equity

HANDS = list(combinations(DECK, 2))
SEATING = Seating(Random(0))
MODULES = {
    "Initialization",
    "Score identification",
    "Gap identification",
    "Suit identification",
    "Decision",
    *(f"Later streets, {part}" for part in ("start", "strength", "raising", "price")),
}


def chen_value(rank):
    return {14: 10, 13: 8, 12: 7, 11: 6}.get(rank, rank / 2)


def ichen_value(rank):
    return {0: 2, 4: 4, 8: 7, 12: 10}[rank & 0b1100]


def paper(value, suit_bonus, gap_points, measure):
    def formula(high, low, suited):
        score, gap = value(high) + suit_bonus * suited, measure(high) - measure(low)
        return score * 2 if gap == 0 else score + gap_points.get(gap, -5)

    return formula


def published(high, low, suited):
    if high == low:
        return max(2 * chen_value(high), 5)
    between = high - low - 1
    penalty = {0: 0, 1: 1, 2: 2, 3: 4}.get(between, 5)
    return math.ceil(chen_value(high) + 2 * suited - penalty + (between <= 1 and high < 12))


CHEN = (chen_value, 2, {1: 1, 2: -1, 3: -2, 4: -4})
ICHEN = (ichen_value, 3, {1: 2, 2: -2, 3: -3, 4: -4})
FORMULAS = {
    nets.chen: paper(*CHEN, measure=int),
    nets.ichen: paper(*ICHEN, measure=int),
    nets.chen_literal: paper(*CHEN, measure=chen_value),
    nets.ichen_literal: paper(*ICHEN, measure=ichen_value),
    nets.chen_published: published,
}


def heads_up(hole, game=Game.LIMIT, before=()):
    hand = Hand(Stakes(game), [200, 200])
    for action in before:
        hand.act(action)
    if hand.cards_due:
        hand.deal_board(parse_cards("7c 7d 2h"))
    hand.deal_hole(hand.to_act, parse_cards(hole))
    return hand.view()


@pytest.mark.parametrize("factory", FORMULAS)
def test_net_agrees_with_its_formula_on_all_1326_hands(factory):
    policy = factory(SEATING)
    for low, high in HANDS:
        score = FORMULAS[factory](high.rank + 2, low.rank + 2, high.suit == low.suit)
        expected = ("bet" if score >= 4 else "fold", score)
        assert policy.verdict((high, low))[:2] == expected, (high, low)


@pytest.mark.parametrize("factory", FORMULAS)
def test_net_has_the_papers_five_modules_and_our_four(factory):
    net = factory(SEATING).net
    assert {node.module for node in (*net.places.values(), *net.transitions.values())} == MODULES


@pytest.mark.parametrize(
    ("factory", "percent"),
    [(nets.ichen, 73.7), (nets.chen, 46.3), (nets.ichen_literal, 85.5), (nets.chen_literal, 45.9)],
)
def test_share_of_hands_entered_is_the_independently_sampled_one(factory, percent):
    entered = sum(factory(SEATING).verdict(hole).decision == "bet" for hole in HANDS)
    assert 100 * entered / len(HANDS) == pytest.approx(percent, abs=0.15)


@pytest.mark.parametrize(
    ("hole", "score"), [("AsKs", 12), ("TcTd", 10), ("5h7h", 6), ("2c7h", -1), ("2c2d", 5)]
)
def test_published_formula_gives_its_well_known_scores(hole, score):
    assert nets.chen_published(SEATING).verdict(parse_cards(hole)).score == score


def test_firing_replays_to_the_score():
    decision = nets.chen(SEATING).decide(heads_up("7s2d"))
    run = Engine(parse_tina(decision.firing.net)).start(dict(decision.firing.marking))
    for name in decision.firing.transitions:
        run.fire(name)
    assert decision.score == -1.5
    assert (run.marking["debt"], run.marking["folds"]) == (3, 1)
    assert decision.reasons == (
        "These cards are too weak to play.",
        "Seven high: 3.5 points.",
        "Five or more apart: minus 5.",
        "A hand needs 4 points to be played.",
        "The hand scores -1.5. (In the net, each token is half a point.)",
    )


@pytest.mark.slow
@pytest.mark.parametrize("factory", FORMULAS)
def test_net_reaches_exactly_one_decision_for_every_class_of_input(factory, caplog):
    net = factory(SEATING).net
    proof = prove(net, net.name)
    assert proof.decisions == ["bet", "fold", "raise_75", "check", "call", "fold_too_dear"]
    no_such_gap = ["gap1", "gap4"] if factory is nets.ichen_literal else []  # in 2, 4, 7 and 10
    assert (proof.never_fired, caplog.messages) == (no_such_gap, [])
    assert all(transition.label for transition in net.transitions.values())


def test_every_net_plays_the_later_streets_alike():
    def ours(factory):
        transitions = factory(SEATING).net.transitions
        return {name: one for name, one in transitions.items() if one.module.startswith("Later")}

    assert all(ours(factory) == ours(nets.ichen) != {} for factory in FORMULAS)


@pytest.mark.parametrize("game", Game)
def test_later_streets_are_played_by_equity_and_pot_odds(game):
    rng, policy, verbs = Random(1), nets.ichen(SEATING), set()
    for _ in range(300):
        cards = rng.sample(DECK, rng.choice([5, 6, 7]))
        to_call = rng.choice([0, 4, 20])
        view = make_view(cards[:2], cards[2:], rng.randint(8, 60) + to_call, to_call, game)
        decision = policy.decide(view)
        assert decision.action == play_by_equity(view).action
        assert decision.score == policy.verdict(view.hole).score
        verbs.add(decision.action.verb)
    assert verbs == set(Verb)


@pytest.mark.parametrize(
    ("hole", "game", "before", "action"),
    [
        ("AsKs", Game.LIMIT, [], Action(Verb.RAISE, 4)),
        ("AsKs", Game.NO_LIMIT, [], Action(Verb.RAISE, 6)),
        ("AsKs", Game.LIMIT, [Action(Verb.RAISE, 4)], Action(Verb.CALL, 2)),
        ("7s2d", Game.LIMIT, [], Action(Verb.FOLD)),
        ("7s2d", Game.LIMIT, [Action(Verb.CALL, 1)], Action(Verb.CHECK)),
        ("7s2d", Game.LIMIT, [Action(Verb.CALL, 1), Action(Verb.CHECK)], Action(Verb.BET, 2)),
    ],
)
def test_decision_becomes_a_legal_action(hole, game, before, action):
    assert nets.ichen(SEATING).decide(heads_up(hole, game, before)).action == action

from itertools import islice
from random import Random

import pytest

from baxter_poker.arena.dealer import deals, play_hand
from baxter_poker.errors import InputError
from baxter_poker.files import DATA
from baxter_poker.holdem.betting import Game, Stakes, Verb
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.holdem.spot import make_view
from baxter_poker.petri.formats import save_net
from baxter_poker.petri.tina import parse_tina
from baxter_poker.policies import net_check
from baxter_poker.policies.base import Seating
from baxter_poker.policies.firing import NetRunner
from baxter_poker.policies.net_inputs import INPUTS, hand_as_tokens, possible_values
from baxter_poker.policies.net_loading import load_net_policy
from baxter_poker.policies.net_outputs import decisions_of
from baxter_poker.policies.pot_odds import play_by_equity

SEATING = Seating(Random(0))
ACES = """
pl turn (1)
tr bet : {Two aces.} turn card1?14 card2?14 ->
tr ace1 turn card1?14 -> one_ace
tr ace2 turn card2?14 -> one_ace
tr call one_ace ->
tr fold turn ->
pr bet > ace1 ace2
pr ace1 ace2 > fold
"""
BY_EVERYTHING = """
pl go (1)
tr call_suited [0,0] go street?-1 hearts*2 ->
tr bet_late    [1,1] go street?-1 position?-1 ->
tr call_early  [1,1] go street?-1 position?1 ->
tr weigh       [0,0] go?1 street?1 equity*20 -> fifths
tr raise_made  [1,1] go made_hand?2 street?1 raises?-2 ->
tr bet_drawing [2,2] go draws?8 players_left?3 ->
tr bet_ahead   [3,3] go fifths?3 ->
tr call_cheap  [4,4] go pot_odds?1 call_return?150 ->
tr fold        [5,5] go ->
"""


def load(text, folder):
    (folder / "my.net").write_text(text)
    return load_net_policy(folder / "my.net", SEATING)


@pytest.mark.parametrize("name", ["aces.net", "aces.pnml"])
def test_users_net_plays(name, tmp_path):
    save_net(parse_tina(ACES), tmp_path / name)
    policy = load_net_policy(tmp_path / name, SEATING)
    decisions = [policy.decide(make_view(parse_cards(hole))) for hole in ("AsAd", "2cAd", "KsKd")]
    assert [one.action.verb for one in decisions] == [Verb.RAISE, Verb.CALL, Verb.FOLD]
    assert decisions[0].reasons == ("Two aces.",)
    assert decisions[2].reasons == ("My rules say to fold here.",)
    assert decisions[0].score is None


def test_a_net_of_cards_alone_leaves_later_streets_to_the_pot_odds(tmp_path):
    view = make_view(parse_cards("KsKd"), parse_cards("Kc7d2h"))
    assert load(ACES, tmp_path).decide(view) == play_by_equity(view)


@pytest.mark.parametrize(
    "text",
    [
        "pl street (1) tr bet street card1?2 ->",
        "pl go (1) tr count go -> equity*3 tr bet equity*3 -> raises",
        "pl go (1) tr check_cards go -> seen tr raise seen -> ready tr bet ready ->",
        "pl go (1) pl also (1) tr raise also -> tr bet go ->",
    ],
)
def test_a_net_that_used_the_newer_names_for_itself_plays_as_it_did(text, tmp_path):
    policy, hole = load(text, tmp_path), parse_cards("7s2d")
    assert policy.decide(make_view(hole)).firing.transitions[-1] == "bet"
    flop = make_view(hole, parse_cards("KcQd9h"))
    assert policy.decide(flop) == play_by_equity(flop)


@pytest.mark.parametrize(
    ("name", "pot", "to_call", "action"),
    [
        ("fold", 20, 0, "check"),
        ("check", 30, 10, "fold"),
        ("call_it", 30, 10, "call 10"),
        ("bet", 20, 0, "bet 15"),
        ("bet_50", 30, 10, "call 10"),
        ("raise", 30, 10, "raise to 40"),
        ("raise_50_with_a_draw", 30, 10, "raise to 30"),
        ("raise_2pair", 20, 0, "bet 15"),
        ("raise_0", 20, 0, "bet 2"),
        ("raise_99999", 20, 0, "bet 190"),
    ],
)
def test_a_decisions_name_gives_the_action_and_its_size(name, pot, to_call, action, tmp_path):
    policy = load(f"pl go (1) pl street tr {name} go ->", tmp_path)
    view = make_view(parse_cards("AsKs"), parse_cards("2c7d9h"), pot, to_call, Game.NO_LIMIT)
    assert str(policy.decide(view).action) == action


def test_a_street_that_only_rules_transitions_out_is_still_given(tmp_path):
    policy = load("pl go (1) tr bet [0,0] go street?-1 -> tr call [1,1] go ->", tmp_path)
    views = (make_view(parse_cards("AsKs"), parse_cards(board)) for board in ("", "2c7d9h"))
    assert [policy.decide(view).firing.transitions for view in views] == [("bet",), ("call",)]


@pytest.mark.slow
def test_a_remembered_run_is_what_the_real_tokens_would_fire(tmp_path):
    policy = load(BY_EVERYTHING, tmp_path)
    runner, ends = NetRunner(BY_EVERYTHING, decisions_of(policy.net)), set()

    class Checked:
        def decide(self, view):
            decision = policy.decide(view)
            real = {name: min(one.measure(view), one.values[-1]) for name, one in INPUTS.items()}
            run = runner.run({**real, **hand_as_tokens(view.hole, policy.net)})
            assert decision.firing.transitions == run.firing.transitions
            assert set(decision.firing.marking) <= set(run.firing.marking)
            settled = {}
            for name, count in real.items():
                assert count in possible_values(name, settled)
                settled[name] = range(count, count + 1)
            ends.add(run.decision)
            return decision

    for cards in islice(deals(0), 100):
        play_hand(Stakes(), [200] * 4, [Checked()] * 4, cards)
    assert ends == set(decisions_of(policy.net))


@pytest.mark.slow
def test_editing_the_threshold_changes_the_player(tmp_path):
    text = (DATA / "nets/ichen.net").read_text()
    policy = load(text.replace("score?8", "score?30").replace("score?-8", "score?-30"), tmp_path)
    assert policy.verdict(parse_cards("AsKs"))[:2] == ("bet", 15)
    assert policy.verdict(parse_cards("AsKd"))[:2] == ("fold", 12)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("tr think go ->", "has no decision"),
        ("tr bet go -> tr fold go ->", "for any hand, but it can fire bet or fold"),
        ("tr bet [0,1] go -> tr fold [1,1] go ->", "it can fire bet or fold"),
        ("tr bet go card1?3 ->", "for As2s, but it can deadlock without deciding, at once"),
        (
            "tr call go equity?-60 -> tr raise go equity?61 street?-4 ->",
            "for street=0 equity=60, but it can deadlock .* --mark street=0 --mark equity=60",
        ),
        (
            "tr call go street?-1 -> tr call_on go street?1 -> tr raise go draws?9 ->",
            "street=1 draws=9, .* call_on or raise",
        ),
        ("tr bet go -> tr stray go ->", "it can deadlock without deciding, after stray"),
        ("tr bet go -> tr spin go -> go", "run on and on without deciding, after spin"),
        ("tr bet [1,1] go -> tr fold [2,2] also -> pl also (1)", "bet and then fold"),
        ("tr bet go -> done tr again done -> go", "bet and then bet"),
        ("tr bet go -> tr grow go?1 -> heap", "pass the limit of 50 "),
    ],
)
def test_net_without_exactly_one_decision_is_refused(text, fault, tmp_path, monkeypatch):
    monkeypatch.setattr(net_check, "MAX_STATES", 50)
    with pytest.raises(InputError, match=f"my.net .*{fault}"):
        load(f"pl go (1) {text}", tmp_path)


def test_a_net_need_not_decide_for_a_raise_with_nothing_to_call(tmp_path):
    text = "tr fold go street?-1 -> "
    text += "tr check go street?1 raises?-1 -> tr call go street?1 pot_odds?1 ->"
    assert load(f"pl go (1) {text}", tmp_path).inputs == ["street", "raises", "pot_odds"]


def test_time_alone_can_settle_a_conflict(tmp_path):
    policy = load("pl go (1) tr bet [0,1[ go hearts*2 -> tr fold [1,1] go ->", tmp_path)
    assert policy.verdict(parse_cards("2h3h")).decision == "bet"
    assert policy.verdict(parse_cards("2h3s")).decision == "fold"

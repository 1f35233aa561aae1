from random import Random

import pytest

from baxter_poker.errors import InputError
from baxter_poker.files import DATA
from baxter_poker.holdem.betting import Verb
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.holdem.spot import make_view
from baxter_poker.petri.formats import save_net
from baxter_poker.petri.tina import parse_tina
from baxter_poker.policies import net_check
from baxter_poker.policies.base import Seating
from baxter_poker.policies.net import load_net_policy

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


def load(text, folder):
    (folder / "my.net").write_text(text)
    return load_net_policy(folder / "my.net", SEATING)


@pytest.mark.parametrize("name", ["aces.net", "aces.pnml"])
def test_users_net_plays(name, tmp_path):
    save_net(parse_tina(ACES), tmp_path / name)
    policy = load_net_policy(tmp_path / name, SEATING)
    decisions = [policy.decide(make_view(parse_cards(hole))) for hole in ("AsAd", "2cAd", "KsKd")]
    assert [one.action.verb for one in decisions] == [Verb.RAISE, Verb.CALL, Verb.FOLD]
    assert decisions[0].reasons == ("Two aces.", "The net fires bet.")
    assert decisions[0].score is None


def test_editing_the_threshold_changes_the_player(tmp_path):
    text = (DATA / "nets/ichen.net").read_text()
    policy = load(text.replace("score?8", "score?30").replace("score?-8", "score?-30"), tmp_path)
    assert policy.verdict(parse_cards("AsKs"))[:2] == ("bet", 15)
    assert policy.verdict(parse_cards("AsKd"))[:2] == ("fold", 12)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("tr think go ->", "has no decision"),
        ("tr bet go -> tr fold go ->", "for AsAh, but it can fire bet or fold"),
        ("tr bet [0,1] go -> tr fold [1,1] go ->", "it can fire bet or fold"),
        ("tr bet go card1?3 ->", "for As2s, but it can stop without deciding, at once"),
        ("tr bet go -> tr stray go ->", "it can stop without deciding, after stray"),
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


def test_time_alone_can_settle_a_conflict(tmp_path):
    policy = load("pl go (1) tr bet [0,1[ go hearts*2 -> tr fold [1,1] go ->", tmp_path)
    assert policy.verdict(parse_cards("2h3h")).decision == "bet"
    assert policy.verdict(parse_cards("2h3s")).decision == "fold"

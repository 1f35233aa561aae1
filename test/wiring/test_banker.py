import pytest
from msgspec.structs import replace

from baxter_poker.holdem.betting import Game
from baxter_poker.interfaces.goals import ZERO, Aim, Attempt, Skill
from baxter_poker.interfaces.table_state import Answer
from baxter_poker.table.chips import bank_float, worth
from baxter_poker.table.layout import ChipStack, Money
from baxter_poker.wiring.settings import Dealer


@pytest.mark.parametrize("game", Game)
def test_every_payout_is_right_and_the_bank_keeps_its_worth(paper_table, table, game):
    played = paper_table(policy="random", game=game, hands=60, seed=3, dealer=Dealer.BAXTER)
    tell, checked = played.tell, set()

    def check_between_hands(state):
        if state.result and (state.over or state.prompt.kind == "deal"):
            assert played.worth("stack") == state.baxter.stack
            assert played.purses["person"] == state.person.stack
            assert played.worth("bank") == worth(table.chips, bank_float(table.chips))
            assert played.worth("pot") == played.worth("baxter_bet") == 0
            checked.add(state.hand)
        tell(state)

    played.tell = check_between_hands
    played.play()
    assert len(checked) == 60
    assert not played.events("help")
    assert "Please take your change" in {chore["text"] for chore in played.events("chore")}


def with_chips(table, values, tallest, small_blind, buy_in):
    stacks = tuple(ChipStack(f"shade {value}", value, (0, 0)) for value in values)
    chips = replace(table.chips, stacks=stacks, tallest_stack=tallest)
    return replace(table, chips=chips, stakes=Money(small_blind, 2 * small_blind, buy_in))


@pytest.mark.parametrize("dealer", Dealer)
@pytest.mark.parametrize(
    "chips",
    [((1, 2, 10), 8, 1, 40), ((25, 100, 500), 16, 25, 2500), ((1, 5, 10, 25), 10, 1, 100)],
    ids=["low stacks", "tournament", "no multiples"],
)
def test_change_can_always_be_made(paper_table, table, chips, dealer):
    table = with_chips(table, *chips)
    settings = {"policy": "random", "game": Game.NO_LIMIT, "hands": 25, "dealer": dealer}
    played = paper_table(table=table, seed=1, **settings).play()
    assert not played.events("void") + played.events("help")
    assert {action["amount"] % table.chips.smallest for action in played.events("action")} == {0}
    if dealer is Dealer.BAXTER:
        stacks = played.events("result")[-1]["stacks"]
        assert (played.worth("stack"), played.purses["person"]) == (
            stacks["baxter"],
            stacks["person"],
        )


def test_the_person_makes_the_change_that_the_bank_cannot(paper_table, table, monkeypatch):
    monkeypatch.setattr("baxter_poker.workcell.banker.plan_shares", lambda *_: None)
    played = paper_table(policy="raise", hands=12, seed=1, dealer=Dealer.BAXTER).play()
    assert {"make_pot", "restore"} <= {state.chore.kind.value for state in played.states}
    stacks = played.events("result")[-1]["stacks"]
    assert (played.worth("stack"), played.purses["person"]) == (stacks["baxter"], stacks["person"])


def test_a_tie_splits_the_pot(paper_table):
    played = paper_table(policy="call", hands=12, seed=3, dealer=Dealer.BAXTER).play()
    results = played.events("result")
    assert any(result["net"]["baxter"] == 0 for result in results)
    assert played.worth("stack") == results[-1]["stacks"]["baxter"] == 200 - played.purses["person"]


@pytest.mark.parametrize(
    ("change", "word"), [(list.pop, "short"), (lambda p: p.append("red"), "tall")]
)
def test_a_stack_that_is_one_chip_out_is_felt(paper_table, change, word):
    played = paper_table(policy="call", hands=1, dealer=Dealer.BAXTER)
    red, choose = played.heaps["stack.red", ZERO], played._choose
    change(red)

    def put_it_right(prompt):
        red[:] = ["red"] * 12 if prompt.kind == "help" else red
        return choose(prompt)

    played._choose = put_it_right
    [help_] = played.play().events("help")
    assert help_["text"] == f"My red stack feels too {word}. Would you make it 12?"


def test_one_failure_to_seal_is_not_taken_for_a_short_stack(paper_table):
    played = paper_table(policy="call", hands=1, dealer=Dealer.BAXTER)
    played.fail_once(Skill.FEEL, "stack.red", Attempt(Aim(rise=-0.01)))
    assert not played.play().events("help")


def test_a_chip_dropped_during_the_payout_leaves_the_result_standing(paper_table):
    played = paper_table(policy="raise", hands=1, seed=0, dealer=Dealer.BAXTER)
    passive = {"deal": 0, "action": 1, "help": 0}
    played._choose = lambda prompt: Answer(prompt.number, prompt.choices[passive[prompt.kind]].name)
    for spot in ("stack.red", "person_bet"):
        played.fail_once(Skill.PLACE, spot, Attempt(error="I have dropped a chip", dropped=True))
    [help_], [result] = played.play().events("help"), played.events("result")
    assert "The result stands" in help_["text"]
    assert played.worth("stack") == result["stacks"]["baxter"] != 100
    assert not played.events("void")


@pytest.mark.parametrize("dealer", Dealer)
def test_an_all_in_stands_on_a_word_and_only_the_losers_chips_are_moved(paper_table, dealer):
    def shove(prompt):
        most = prompt.choices[-1]
        return Answer(prompt.number, most.name, most.most)

    winners = set()
    for seed in range(6):
        settings = {"policy": "call", "game": Game.NO_LIMIT, "hands": 1, "dealer": dealer}
        played = paper_table(str(seed), seed=seed, **settings)
        played._choose = shove
        [result] = played.play().events("result")
        pledges = {pledge["who"]: pledge["amount"] for pledge in played.events("pledge")}
        assert pledges == {"baxter": 98, **({"person": 99} if dealer is Dealer.BAXTER else {})}
        spots = [goal.spot.area for goal in played.goals if goal.skill is Skill.PLACE]
        assert spots.count("baxter_bet") == 1
        if dealer is Dealer.BAXTER:
            assert {"baxter": played.worth("stack"), **played.purses} == result["stacks"]
            assert ("pot" in spots) == (result["net"]["baxter"] > 0)
        winners.add(result["net"]["baxter"] > 0)
    assert winners == {True, False}

"""Two and three people, on the tables that have no physics."""

from random import Random

import pytest

from baxter_poker.holdem.betting import Game
from baxter_poker.interfaces.orders import Order, OrderKind
from baxter_poker.interfaces.table_state import PEOPLE
from baxter_poker.policies.player import PolicyPlayer
from baxter_poker.table.chips import bank_float, worth
from baxter_poker.wiring.settings import Dealer


def between_hands(played, orders):
    """Gives each of `orders`, by the number of hands finished, in place of the first Deal."""
    choose = played._choose

    def order_or_choose(prompt):
        if prompt.kind == "deal":
            for order in orders.pop(len(played.events("result")), ()):
                played.hear(order)
        waits = any(receipt.outcome == "waiting" for receipt in played.receipts)
        return None if waits else choose(prompt)

    played._choose = order_or_choose
    return played


def leave(seat):
    return Order(OrderKind.LEAVE, seat=seat)


def join(seat):
    return Order(OrderKind.JOIN, seat=seat)


def test_the_button_goes_round_and_each_is_asked_by_name(paper_table):
    played = paper_table(people=3, hands=5, policy="call").play()
    buttons = [hand["seats"][-1] for hand in played.events("hand")]
    assert buttons == ["person3", "baxter", "person", "person2", "person3"]
    turns = [state for state in played.states if state.prompt.kind == "action"]
    assert {state.asked for state in turns} == set(PEOPLE)
    for state in turns:
        assert state.activity.startswith(f"Player {PEOPLE.index(state.asked) + 1}, your turn")
        assert state.order() == tuple(played.events("hand")[state.hand - 1]["seats"])


@pytest.mark.parametrize("people", [2, 3])
def test_the_person_who_deals_is_told_every_share(paper_table, people):
    played = paper_table(people=people, policy="random", game=Game.NO_LIMIT, hands=30).play()
    results, told = played.events("result"), {}
    for state in played.states:
        if state.chore.kind == "take_share":
            told[state.hand, state.asked] = state.chore.amount
    due = {
        (result["number"], name): net + result["bets"][name]
        for result in results
        for name, net in result["net"].items()
        if name != "baxter" and net + result["bets"][name]
    }
    assert told == due
    counts = [played.piles[f"stack.{stack.colour}"] for stack in played.table.chips.stacks]
    assert worth(played.table.chips, counts) == results[-1]["stacks"]["baxter"]


@pytest.mark.parametrize("people", [2, 3])
def test_a_dealing_baxter_leaves_everybody_their_stack(paper_table, people):
    settings = {"policy": "call", "game": Game.NO_LIMIT, "hands": 12, "dealer": Dealer.BAXTER}
    played = paper_table(people=people, seed=3, **settings)
    rng, choose, chips, total = Random(0), played._choose, played.table.chips, 100 * (people + 1)

    def count_and_choose(prompt):
        if prompt.kind == "deal":
            stacks = {name: seat.stack for name, seat in played.states[-1].seats().items()}
            if played.states[-1].result:
                assert {"baxter": played.worth("stack"), **played.purses} == stacks
                assert played.worth("bank") == worth(chips, bank_float(chips))
                cuts = sorted(rng.sample(range(1, total), people))
                baxter, person, *others = (b - a for a, b in zip([0, *cuts], [*cuts, total]))
                played.hear(Order(OrderKind.STACKS, "", "", baxter, person, others=tuple(others)))
                return None
        return choose(prompt)

    played._choose = count_and_choose
    results = played.play().events("result")
    paid = [[name for name in r["net"] if r["net"][name] + r["bets"][name]] for r in results]
    assert any(len({*names} - {"baxter"}) > 1 for names in paid), "some pot was shared"


def test_people_leave_and_join_between_hands_and_the_chips_stay_with_the_seat(paper_table):
    orders = {1: [leave("person")], 2: [leave("person3")], 4: [join("person")]}
    player, met = PolicyPlayer(Game.LIMIT, Random(0), "Ana", "", "Cy", seats=4), []
    player.observe = lambda *_: met.append([person.profile for person in player.opponents])
    played = between_hands(paper_table(people=3, hands=6), orders).play(player)
    hands = played.events("hand")
    assert [" ".join(hand["seats"]) for hand in hands] == [
        "baxter person person2 person3",
        "person2 person3 baxter",
        "baxter person2",
        "person2 baxter",
        "person2 baxter person",
        "baxter person person2",
    ]
    assert met == [["Ana", None, "Cy"], [None, "Cy"], [None], [None], ["Ana", None], ["Ana", None]]
    assert hands[1]["stacks"]["person"] == hands[4]["stacks"]["person"]
    assert {sum(hand["stacks"].values()) for hand in hands} == {400}
    again = paper_table(people=3, hands=6)
    (again.folder / "journal.jsonl").write_bytes(
        b"".join((played.folder / "journal.jsonl").read_bytes().splitlines(keepends=True)[:-1])
    )
    assert again.play().states[-1] == played.states[-1]


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        ([join("person2")], "that seat is taken already"),
        ([leave("person3")], "unknown seat 'person3'"),
        ([leave("person"), leave("person2")], "somebody has to stay"),
        ([Order(OrderKind.STACKS, baxter=150, person=150)], "a stack for each of the 3 seats"),
    ],
)
def test_a_move_that_makes_no_sense_is_refused(paper_table, orders, reason):
    played = between_hands(paper_table(people=2, hands=1), {0: orders}).play()
    assert played.receipts[-1].outcome == "refused"
    assert reason in played.receipts[-1].reason

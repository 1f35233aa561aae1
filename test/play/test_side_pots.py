"""Unequal stacks and many all-ins through the referee, held against pokerkit."""

import os
from random import Random

import pytest
from msgspec.structs import replace

from baxter_poker.histories.reader import read_hands
from baxter_poker.holdem.betting import Game
from baxter_poker.holdem.cards import DECK
from baxter_poker.interfaces.orders import Order, OrderKind
from baxter_poker.play.no_robot import NoRobot
from baxter_poker.records.journal import HISTORY_FILE, JOURNAL_FILE, read_journal
from baxter_poker.table.stakes import with_chips
from baxter_poker.virtual.decks import shuffled, stacked
from baxter_poker.web.showdown import showdown
from baxter_poker.wiring.settings import Settings
from baxter_poker.wiring.topics import STATE

HANDS = int(os.environ.get("BAXTER_POKER_HANDS", 40))


def often_of_high_cards(hand, voids):
    """Which makes for many splits."""
    return Random(hand).sample(DECK[36:] if hand % 2 else DECK, 13)


def set_stacks(game, stacks):
    game.order(Order(OrderKind.STACKS, "", "", *stacks[:2], others=tuple(stacks[2:])))


@pytest.mark.parametrize("people", [2, 3])
@pytest.mark.parametrize(("kind", "buy_in"), [(Game.LIMIT, 10), (Game.NO_LIMIT, 100)])
def test_every_seat_is_paid_what_pokerkit_pays(table, tmp_path, people, kind, buy_in):
    pokerkit = pytest.importorskip("pokerkit")
    table = replace(table, stakes=replace(table.stakes, buy_in=buy_in))
    game = NoRobot(table, Settings("random", kind, HANDS, people=people), "random")
    told, total = {}, buy_in * (people + 1)

    def cut_the_stacks_afresh(state):
        if state.result and state.hand not in told:
            told[state.hand] = state.result
            cuts = sorted(Random(state.hand).sample(range(1, total), people))
            set_stacks(game, [b - a for a, b in zip([0, *cuts], [*cuts, total])])

    game.bus.subscribe(STATE, cut_the_stacks_afresh)
    game.referee(tmp_path, often_of_high_cards).play()
    results = [e for e in read_journal(tmp_path / JOURNAL_FILE) if e["event"] == "result"]
    with open(tmp_path / HISTORY_FILE, "rb") as file:
        ends = [list(history)[-1] for history in pokerkit.HandHistory.load_all(file)]
    assert [end.status for end in ends] == [False] * HANDS
    assert [end.payoffs for end in ends] == [list(result["net"].values()) for result in results]
    for kind_of_pot in ("side pot", "split"):
        assert any(kind_of_pot in result for result in told.values())


def test_an_odd_chip_is_one_of_the_tables_own(table, tmp_path):
    table, states = with_chips(table, [("green", 25), ("black", 100)], (25, 25), 500), []
    game = NoRobot(table, Settings("call", hands=1, people=2), "call")
    game.bus.subscribe(STATE, states.append)
    game.referee(tmp_path, stacked(["2c3d KhQd8s7c5d AsJc AhJd"], shuffled(0))).play()
    assert states[-1].result == "Player 1 and Player 2 split the pot of 75 with ace high"
    assert [seat.stack for seat in states[-1].seats().values()] == [475, 525, 500]
    assert [holding.net for holding in showdown(states[-1], 25).holdings] == [-25, 25, 0]
    [read] = read_hands([tmp_path / HISTORY_FILE], report=pytest.fail)
    assert read.net == (-25, 25, 0)


def test_each_pot_is_named_and_an_unmatched_bet_is_none(table, tmp_path):
    game, states = NoRobot(table, Settings("raise", Game.NO_LIMIT, 1, people=2), "raise"), []
    game.bus.subscribe(STATE, states.append)
    referee = game.referee(tmp_path, stacked(["2c3d KhQd8s7c5d AsAc JhJd"], shuffled(0)))
    set_stacks(game, [270, 10, 20])
    referee.play()
    assert states[-1].result == (
        "Player 1 wins the main pot of 30 with a pair of aces. "
        "Player 2 wins a side pot of 20 with a pair of jacks"
    )


def test_the_others_play_on_if_somebody_who_is_out_of_chips_leaves(table, tmp_path):
    game = NoRobot(table, Settings("raise", Game.NO_LIMIT, 2, people=2), "raise")
    leave = Order(OrderKind.LEAVE, seat="person", id="heard-once")
    game.bus.subscribe(STATE, lambda state: state.result and game.order(leave))
    referee = game.referee(tmp_path, stacked(["AsAc KhQd8s7c5d 2c3d JhJd"], shuffled(0)))
    set_stacks(game, [20, 10, 270])
    referee.play()
    hands = [e for e in read_journal(tmp_path / JOURNAL_FILE) if e["event"] == "hand"]
    assert hands[1]["stacks"] == {"baxter": 50, "person": 0, "person2": 250}
    assert hands[1]["seats"] == ["person2", "baxter"]

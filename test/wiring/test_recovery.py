import errno
import os
from contextlib import suppress

import pytest

from baxter_poker.errors import InputError
from baxter_poker.files import append_whole
from baxter_poker.histories.reader import read_hands
from baxter_poker.interfaces.orders import Order, OrderKind
from baxter_poker.records.journal import HISTORY_FILE, JOURNAL_FILE
from baxter_poker.wiring.settings import Dealer, Settings


class Killed(BaseException):
    pass


def play_with_a_death_at_every_nth_line(played, monkeypatch, nth, after_writing):
    lines = iter(range(1, 10**6))

    def mortal(path, line, durable):
        dies = next(lines) % nth == 0
        # The real arms take a goal twice, and the real answers stay latched. Paper ones do not.
        forgiving = not line.startswith(
            (b'{"event":"done"', b'{"event":"answer"', b'{"event":"order"')
        )
        if dies and not after_writing and forgiving:
            append_whole(path, line[:20])
            raise Killed
        append_whole(path, line)
        if dies:
            raise Killed

    with monkeypatch.context() as patch:
        patch.setattr("baxter_poker.records.journal.append_whole", mortal)
        while not (played.states and played.states[-1].over):
            with suppress(Killed):
                played.play()


@pytest.mark.parametrize("dealer", Dealer)
@pytest.mark.parametrize(
    ("nth", "after_writing", "people"), [(5, True, 1), (7, False, 1), (11, False, 1), (5, False, 3)]
)
def test_a_referee_that_keeps_dying_plays_the_same_game(
    paper_table, monkeypatch, nth, after_writing, people, dealer
):
    game = {"policy": "raise", "hands": 2} if people == 1 else {"policy": "call", "hands": 1}
    calm, mortal = (paper_table(n, seed=2, dealer=dealer, people=people, **game) for n in "ab")
    calm.play()
    play_with_a_death_at_every_nth_line(mortal, monkeypatch, nth, after_writing)
    assert len(mortal.events("resumed")) > 20
    assert mortal.goals == calm.goals
    assert (mortal.folder / HISTORY_FILE).read_text() == (calm.folder / HISTORY_FILE).read_text()


def test_another_games_journal_is_refused(paper_table):
    played = paper_table(policy="call", hands=1).play()
    played.settings = Settings(policy="raise", hands=1)
    before = (played.folder / JOURNAL_FILE).read_text()
    with pytest.raises(InputError, match="is of another game"):
        played.play()
    assert (played.folder / JOURNAL_FILE).read_text().startswith(before)


def test_a_kill_just_after_a_result_leaves_that_hand_in_the_history(paper_table, monkeypatch):
    def mortal(path, line, durable):
        append_whole(path, line)
        if line.startswith(b'{"event":"result"'):
            raise Killed

    played = paper_table(policy="call", hands=2)
    monkeypatch.setattr("baxter_poker.records.journal.append_whole", mortal)
    with pytest.raises(Killed):
        played.play()
    [hand] = read_hands([played.folder / HISTORY_FILE], pytest.fail)
    assert sorted(hand.net) == sorted(played.events("result")[0]["net"].values())


def test_a_full_disk_pauses_the_game_and_loses_nothing(paper_table, monkeypatch, caplog):
    calm, cramped = (paper_table(name, policy="call", hands=1) for name in "ab")
    calm.play()
    refusals, waits = iter([False] * 30 + [True] * 3), []

    def fsync(_):
        if next(refusals, False):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr("os.fsync", fsync)
    cramped.sleep_until = lambda _: waits.append((len(cramped.goals), cramped.states[-1].notice))
    cramped.play()
    assert waits == waits[:1] * 3
    assert "No space left" in waits[0][1]
    assert caplog.messages == [waits[0][1]]
    assert not cramped.states[-1].notice
    journals = [
        (table.folder / JOURNAL_FILE).read_text().splitlines()[1:] for table in (calm, cramped)
    ]
    assert journals[0] == journals[1]


def order_at_the_flop(played, order):
    pending = [order]

    def give():
        if pending and played.states and played.states[-1].board:
            played.hear(pending.pop()())

    played.before_each_goal = give
    played.help_answer = "void"
    played._choose = lambda prompt: type(played)._choose(played, passive(prompt))
    return played.play()


def passive(prompt):
    choices = [choice for choice in prompt.choices if choice.name in ("deal", "check", "call")]
    return type(prompt)(prompt.number, prompt.kind, prompt.text, tuple(choices))


def test_the_operator_can_correct_a_card(paper_table):
    played = paper_table(policy="call", hands=1)

    def correction():
        dealt = [card for cards in played.deals[1].values() for card in cards]
        card = next(rank + "c" for rank in "23456789TJ" if rank + "c" not in dealt)
        return Order(OrderKind.CORRECT, "baxter_cards.1", card.upper())

    order_at_the_flop(played, correction)
    card = played.events("order")[0]["value"]["card"].replace("C", "c")
    assert played.states[-1].baxter.shown[1] == card
    assert card in (played.folder / HISTORY_FILE).read_text()


@pytest.mark.parametrize(
    ("order", "remark"),
    [
        (Order(OrderKind.CORRECT, "board.4", "2c"), "no card has been read at Board 5"),
        (Order(OrderKind.CORRECT, "board.0", "1x"), "is not a card"),
        (Order(OrderKind.STACKS, baxter=150, person=100), "must add up to 200"),
    ],
)
def test_an_order_that_makes_no_sense_is_refused(paper_table, order, remark):
    played = order_at_the_flop(paper_table(policy="call", hands=1), lambda: order)
    [receipt] = played.receipts
    assert (receipt.outcome, remark in receipt.reason) == ("refused", True)
    assert not played.events("void")


@pytest.mark.parametrize(
    ("order", "stacks"),
    [
        (Order(OrderKind.VOID), [100, 100]),
        (Order(OrderKind.STACKS, baxter=60, person=140), [60, 140]),
    ],
)
def test_the_operator_can_void_a_hand_or_set_the_stacks(paper_table, order, stacks):
    played = order_at_the_flop(paper_table(policy="call", hands=1), lambda: order)
    assert len(played.events("void")) == len(played.events("result")) == 1
    assert list(played.events("hand")[1]["stacks"].values()) == stacks


def test_the_records_hold_a_pseudonym_and_never_the_profiles_name(paper_table):
    played = paper_table(hands=1, profile="Ada Example").play()
    assert played.events("start")[0]["settings"]["pseudonym"]
    assert not any("Ada" in file.read_text() for file in played.folder.glob("*.*"))

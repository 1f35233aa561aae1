"""The public modules, and the docs' examples."""

import ast
import inspect
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from baxter_poker.arena.executors import open_executor
from baxter_poker.arena.match import Match, paired_difference, play_match
from baxter_poker.errors import InputError, PokerError
from baxter_poker.histories.reader import read_hands
from baxter_poker.histories.writer import HistoryWriter
from baxter_poker.holdem.betting import Game, IllegalActionError, Stakes
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.holdem.hand import Hand
from baxter_poker.vision.agreement import agree
from baxter_poker.vision.images import load_image
from baxter_poker.vision.reader import NetworkReader


def test_a_name_is_there_and_takes_its_arguments(python_line):
    module, _, entry = python_line.partition(" ")
    entry, _, value = entry.partition(" = ")
    name, bracket, arguments = entry.partition("(")
    found = reduce(getattr, name.split("."), import_module(f"baxter_poker.{module}"))
    if value:
        assert found == ast.literal_eval(value)
    if bracket:
        _assert_compatible(eval(f"lambda {arguments[:-1]}: None"), found)


def _assert_compatible(released, current):
    now = {n: p for n, p in inspect.signature(current).parameters.items() if n != "self"}
    then = inspect.signature(released).parameters
    for position, old in enumerate(then.values()):
        new = now[old.name]
        if old.kind is not old.KEYWORD_ONLY:
            assert (new.kind, list(now).index(old.name)) == (old.kind, position)
        if old.default is not old.empty:
            assert new.default is not new.empty
            assert old.default in (..., new.default)
    added = [new for name, new in now.items() if name not in then]
    named = [new for new in added if new.kind not in (new.VAR_POSITIONAL, new.VAR_KEYWORD)]
    assert [new.name for new in named if new.default is new.empty] == []


def test_bad_input_is_a_kind_of_error():
    assert issubclass(IllegalActionError, InputError)
    with pytest.raises(InputError) as raised:
        parse_cards("Zz")
    assert isinstance(raised.value, PokerError)
    assert isinstance(raised.value, ValueError)


def test_a_hand_is_refereed_and_written():
    hand = Hand(Stakes(Game.NO_LIMIT, small_blind=1, big_blind=2), stacks=[200, 200])
    assert (hand.to_act, hand.pot, list(hand.bets), list(hand.stacks)) == (1, 3, [2, 1], [198, 199])
    hand.act(hand.options().raise_to(6))
    hand.act(hand.options().check_or_fold())
    assert hand.net() == [-2, 2]
    assert (hand.phase.name, hand.street.name, hand.board) == ("FOLDED", "PREFLOP", ())
    assert (list(hand.folded), list(hand.holes), len(hand.moves)) == ([True, False], [(), ()], 2)
    assert (hand.stakes.big_blind, hand.starting_stacks) == (2, (200, 200))
    HistoryWriter(Path("new.phhs")).append(hand, ["Ana", "Bo"])
    [read] = read_hands([Path("new.phhs")], report=pytest.fail)
    assert dict(zip(read.players, read.net)) == {"Ana": -2, "Bo": 2}


def test_two_matches_are_compared():
    with open_executor(jobs=1) as executor:
        new = play_match(Match(["raise", "my_bot:Folder"], hands=20), executor)
        old = play_match(Match(["my_bot:Folder", "my_bot:Folder"], hands=20), executor)
    assert f"{new.mbb_per_hand(0):+.0f}" == f"{paired_difference(new, old):+.0f}" == "+750 ± 0"


def test_frames_agree_on_a_card():
    frames = (load_image(Path("table.jpg")) for _ in range(3))
    verdict = agree(map(NetworkReader(chips=False).read, frames), expected=1)
    assert (verdict.doubt or [seen.card for seen in verdict.cards]) == [*parse_cards("As")]

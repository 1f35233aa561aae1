import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baxter_poker.errors import InputError
from baxter_poker.histories.writer import HistoryWriter, format_hand
from baxter_poker.holdem.betting import FOLD, Game, Stakes
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.holdem.hand import Hand, Phase

NAMES = ["Baxter", "Ann"]


def folded_hand():
    hand = Hand(Stakes(), [100, 80])
    hand.deal_hole(0, parse_cards("As Kd"))
    hand.act(FOLD)
    return hand


def replayed_stacks(hand):
    pokerkit = pytest.importorskip("pokerkit")
    text = format_hand(hand, 1, [f"P{seat}" for seat in range(len(hand.stacks))])
    [history] = pokerkit.HandHistory.loads_all(text)
    *_, state = history
    assert not state.status
    return state.stacks, history.finishing_stacks


def test_a_limit_hand_with_cards_never_seen():
    assert format_hand(folded_hand(), 7, NAMES, {"_misreads": 0}) == (
        "[7]\n"
        "variant = 'FT'\n"
        "ante_trimming_status = true\n"
        "antes = [0, 0]\n"
        "blinds_or_straddles = [1, 2]\n"
        "small_bet = 2\n"
        "big_bet = 4\n"
        "starting_stacks = [100, 80]\n"
        "actions = ['d dh p1 AsKd', 'd dh p2 ????', 'p2 f']\n"
        "hand = 7\n"
        "players = ['Baxter', 'Ann']\n"
        "finishing_stacks = [101, 79]\n"
        "_misreads = 0\n"
        "_baxter_poker_format = 1\n\n"
    )


def test_pokerkit_replays_random_hands_to_the_same_stacks(random_hands):
    for hand in random_hands:
        replayed, written = replayed_stacks(hand)
        assert replayed == written


def test_pokerkit_replays_an_all_in_with_a_side_pot_and_a_split_with_an_odd_chip():
    hand = Hand(Stakes(Game.NO_LIMIT), [11, 30, 40])
    for seat, hole in enumerate(["2c 3d", "As Kd", "Ah Kc"]):
        hand.deal_hole(seat, parse_cards(hole))
    while hand.phase is Phase.BETTING:
        hand.act(hand.options().raise_to(40))
    for cards in ["Ac 8h 9s", "Jd", "7h"]:
        hand.deal_board(parse_cards(cards))
    assert replayed_stacks(hand) == ([0, 36, 45], [0, 36, 45])


@given(st.text(), st.dictionaries(st.text(), st.lists(st.text() | st.booleans()), max_size=2))
def test_any_text_stays_text(name, notes):
    toml = pytest.importorskip("tomllib" if sys.version_info >= (3, 11) else "tomli")
    [section] = toml.loads(format_hand(folded_hand(), 1, [name, "Ann"], {"_notes": notes})).values()
    assert (section["players"], section["_notes"]) == ([name, "Ann"], notes)


def test_a_field_of_ones_own_cannot_replace_a_standard_one():
    with pytest.raises(ValueError, match="like _notes"):
        format_hand(folded_hand(), 1, NAMES, {"actions": []})


def test_numbers_go_on_in_an_old_file_even_without_its_last_line_end(tmp_path):
    path = tmp_path / "logs" / "hands.phhs"
    writer = HistoryWriter(path)
    assert [writer.append(folded_hand(), NAMES) for _ in range(2)] == [1, 2]
    path.write_text(path.read_text().rstrip())
    assert HistoryWriter(path).append(folded_hand(), NAMES) == 3
    assert [line for line in path.read_text().splitlines() if line[:1] == "["] == [
        "[1]",
        "[2]",
        "[3]",
    ]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_in_another_encoding_is_not_added_to(tmp_path, encoding):
    (tmp_path / "hands.phhs").write_text("[1]\nplayers = ['Zoë']\n", encoding)
    with pytest.raises(InputError, match="not plain UTF-8"):
        HistoryWriter(tmp_path / "hands.phhs")


APPEND = """
import os, pathlib, resource, signal, sys
from baxter_poker.histories.writer import HistoryWriter
from baxter_poker.holdem.betting import FOLD, Stakes
from baxter_poker.holdem.hand import Hand
hand = Hand(Stakes(), [9, 9])
hand.act(FOLD)
writer = HistoryWriter(pathlib.Path(sys.argv[1]), durable=False)
writer.append(hand, ["A", "B"])
"""
FILL_THE_DISK = """
resource.setrlimit(resource.RLIMIT_FSIZE, (writer.path.stat().st_size + 50,) * 2)
writer.append(hand, ["A", "B"])
"""


@pytest.mark.parametrize("ending", ["os.kill(os.getpid(), signal.SIGKILL)", FILL_THE_DISK])
def test_a_crash_or_a_full_disk_leaves_every_finished_hand_whole(tmp_path, ending):
    path = tmp_path / "hands.phhs"
    ran = subprocess.run([sys.executable, "-c", APPEND + ending, str(path)], capture_output=True)
    hand = Hand(Stakes(), [9, 9])
    hand.act(FOLD)
    assert ran.returncode != 0
    assert path.read_text() == format_hand(hand, 1, ["A", "B"])


def test_a_place_that_cannot_be_written_is_refused_before_any_hand(tmp_path):
    with pytest.raises(InputError, match="cannot write"):
        HistoryWriter(tmp_path)

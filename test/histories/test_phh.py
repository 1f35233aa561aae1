import contextlib
import re
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baxter_poker.histories.phh import parse_hand
from baxter_poker.histories.reader import read_hands
from baxter_poker.histories.record import BadHandError
from baxter_poker.histories.text import Passage
from baxter_poker.histories.writer import format_hand

DEAL = "d dh p1 AsAd, d dh p2 KsKd, d dh p3 KhKc"
BOARD = "d db 2c7d9h, d db Jc, d db 3s"
CHECKED_DOWN = "d db 2c7d9h, p1 cc, p2 cc, d db Jc, p1 cc, p2 cc, d db 3s, p1 cc, p2 cc"
TIE = "d dh p1 2s3d, d dh p2 KsKd, d dh p3 KhKc, p3 cbr 100, p1 f, p2 cc, d db 4c7d9h, d db JcQs"


def phh(moves, **changes):
    fields = {
        "variant": "'NT'",
        "antes": [0, 0, 0],
        "blinds_or_straddles": [1, 2, 0],
        "min_bet": 2,
        "starting_stacks": [100, 100, 100],
        "actions": moves.split(", "),
        **changes,
    }
    return "".join(f"{name} = {value}\n" for name, value in fields.items() if value is not None)


RESULTS = {
    "a walk": (phh("p3 f, p1 f"), [-1, 1, 0]),
    "an uncalled raise": (phh("p3 cbr 50, p1 f, p2 f"), [-1, -2, 3]),
    "heads-up, the button posts the small blind": (
        phh("p2 f", antes=[0, 3], blinds_or_straddles=[1, 2], starting_stacks=[9, 9]),
        [1, -1],
    ),
    "a straddle": (phh("p1 cc, p2 f, p3 f", blinds_or_straddles=[1, 2, 4]), [6, -2, -4]),
    "a post out of turn": (
        phh("p3 cbr 6, p1 f, p2 f", blinds_or_straddles=[1, 2, -2]),
        [-1, -2, 3],
    ),
    "one ante for all": (phh("p3 f, p1 f", antes=1), [-2, 3, -1]),
    "decimals": (
        phh("p3 cbr 0.3, p1 cbr 1.15, p2 f, p3 f", blinds_or_straddles="[0.05, 0.10, 0]"),
        [0.4, -0.1, -0.3],
    ),
    "stacks that nobody noted": (
        phh(
            "p3 cbr 900, p1 f, p2 f",
            starting_stacks="[inf, inf, 1e3]",
            finishing_stacks="[inf, inf, 1003]",
        ),
        [-1, -2, 3],
    ),
    "a side pot that two share": (
        phh(f"{DEAL}, p3 cbr 300, p1 cc, p2 cc, {BOARD}", starting_stacks=[100, 300, 300]),
        [200, -100, -100],
    ),
    "a big blind's ante goes whole to the main pot": (
        phh(f"{DEAL}, p3 f, p1 cc, {BOARD}", antes=[0, 9, 0], starting_stacks=[2, 100, 100]),
        [11, -11, 0],
    ),
    "trimmed antes are won only as far as they were matched": (
        phh(
            f"{DEAL}, p3 f, {BOARD}",
            antes=[5, 5, 5],
            starting_stacks=[2, 100, 100],
            ante_trimming_status="true",
        ),
        [4, 1, -5],
    ),
    "the best hand mucked": (phh(f"{DEAL}, p3 f, p1 cc, p2 cc, {CHECKED_DOWN}, p1 sm"), [-2, 2, 0]),
    "cards first seen at the showdown": (
        phh(f"d dh p1 ????, d dh p2 As??, p3 f, p1 cc, {CHECKED_DOWN}, p1 sm KsKd, p2 sm AsAd"),
        [-2, 2, 0],
    ),
    "cards shown unseen lose": (
        phh(f"d dh p1 4s5d, p3 f, p1 cc, {CHECKED_DOWN}, p1 sm -, p2 sm ????"),
        [2, -2, 0],
    ),
    "a show after the pot is won": (phh("p3 f, p1 f, p2 sm AsAd"), [-1, 1, 0]),
    "commentary": (phh("# Day two, p3 f # after a think, , p1 f #"), [-1, 1, 0]),
    "run twice": (
        phh(f"{DEAL}, p3 f, p1 cbr 100, p2 cc, {BOARD}, d db QcTd9s, d db Js, d db 4s"),
        [0, 0, 0],
    ),
    "an odd chip goes left of the button": (phh(TIE), [-1, 1, 0]),
    "or is halved where the house did so": (
        phh(TIE, finishing_stacks=[99, 100.5, 100.5]),
        [-1, 0.5, 0.5],
    ),
}


@pytest.mark.parametrize("case", RESULTS)
def test_results(read, case):
    text, net = RESULTS[case]
    [hand], problems = read(text)
    assert (list(hand.net), problems) == (net, [])


SKIPPED = [
    (phh("p3 f, p1 f", variant="'PO'"), "another game, Omaha"),
    (phh("p3 f, p1 f", variant=None), "no variant"),
    (phh("p3 f, p1 f", actions=None), "cut off.*actions"),
    (phh("p3 f, p1 f", _baxter_poker_format=2), "format 2, from a newer"),
    (phh("p3 f, p1 f", starting_stacks="[100, nan, 100]"), "NaN is not an amount"),
    (phh("p3 f, p1 f", starting_stacks="[100, 1e999999, 100]"), "not an amount"),
    (phh("p3 f, p1 f", starting_stacks=[100, 0, 100]), "empty"),
    (phh("p3 f, p1 f", players=["A"]), "1 players for 3 seats"),
    (phh("p3 f, p1 f", finishing_stacks=[99, 101, 200]), "more chips than it started with"),
    (phh("p3 f, p1 f")[:-9], "cut off"),
    (phh("p3 cbr 6, p1 f"), "cut off"),
    (phh(f"{DEAL}, p3 f, p1 cc, p2 cc, {CHECKED_DOWN}"[:-7]), "still to act"),
    (phh(f"{DEAL}, p3 f, p1 cbr 100, p2 cc, d db 2c7d9h"), "before the river"),
    (phh(f"d dh p1 AsAd, p3 f, p1 cc, p2 cc, {CHECKED_DOWN}"), "cards are not shown"),
    (phh("p3 cbr 101, p1 f, p2 f"), "p3 bets more than their stack"),
    (phh("p3 cbr 2, p1 f, p2 f"), "raises by nothing"),
    (phh("p3 f, p3 cc, p1 f"), "p3 acts after folding"),
    (phh("p3 f, p1 f, p2 f"), "everybody folds"),
    (phh("p3 cbr 6, p1 f, d db 2c7d9h, p2 f"), "before a bet is answered"),
    (phh("d dh p1 AsAd, d dh p2 AsKd, p3 f, p1 f"), "As is dealt twice"),
    (phh("d dh p1 AsAd, p3 f, p2 f, p1 sm KsKd"), "holds 4 cards"),
    (phh("p4 f, p1 f"), "'p4 f' is not an action"),
    (phh("p3 cbr lots"), "not an action"),
]


@pytest.mark.parametrize(("text", "reason"), SKIPPED, ids=[reason for _, reason in SKIPPED])
def test_a_bad_hand_is_reported_and_its_neighbours_are_kept(read, text, reason):
    good = phh("p3 f, p1 f")
    hands, [problem] = read(f"[1]\n{good}\n[2]\n{text}\n[3]\n{good}")
    assert [hand.id for hand in hands] == ["1", "3"]
    assert problem.line == 9
    assert re.search(f"skipped hand 2: .*{reason}", problem.message)


@pytest.mark.parametrize(
    ("finishing", "report"),
    [([100, 100, 100], "finishing_stacks differ"), ([99, 100, 100], "a rake of 1")],
)
def test_finishing_stacks_are_never_copied(read, finishing, report):
    [hand], [problem] = read(phh("p3 f, p1 f", finishing_stacks=finishing))
    assert hand.net == (-1, 1, 0)
    assert report in problem.message


def test_what_we_write_reads_back(read, random_hands):
    text = "".join(
        format_hand(hand, number, ["P"] * len(hand.stacks))
        for number, hand in enumerate(random_hands)
    )
    records, problems = read(re.sub("finishing_stacks.*\n", "", text))
    assert problems == []
    assert [list(record.net) for record in records] == [hand.net() for hand in random_hands]


def test_every_pluribus_hand_comes_to_its_recorded_result(reference_data):
    files = sorted((reference_data / "hands/pluribus").iterdir())
    recorded = [
        tuple(Decimal(stack) - 10_000 for stack in stacks.split(","))
        for file in files
        for stacks in re.findall(r"finishing_stacks = \[(.*)\]", file.read_text())
    ]
    assert len(recorded) == 7970
    assert [hand.net for hand in read_hands(files, pytest.fail)] == recorded


WHOLE = phh(TIE, finishing_stacks=[99, 100.5, 100.5], players=["A", "B", "C"])
SCRAPS = ["", "-", "0", ".5", "e400", "inf", "nan", "'", "[]", "??", "p2", "sm", ",", "\n", "true"]


@given(st.lists(st.tuples(st.integers(0, 400), st.integers(0, 6), st.sampled_from(SCRAPS))))
def test_a_damaged_hand_is_skipped_or_conserves_chips(edits):
    text = WHOLE
    for start, length, scrap in edits[:3]:
        text = text[:start] + scrap + text[start + length :]
    with contextlib.suppress(BadHandError):
        assert sum(parse_hand(Passage("1", 1, text.split("\n"))).net) == pytest.approx(0)

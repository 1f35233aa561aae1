import contextlib
import csv
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baxter_poker.histories.ledger import decisions
from baxter_poker.histories.reader import locate_hands
from baxter_poker.histories.record import BadHandError
from baxter_poker.histories.stars import parse_hand
from baxter_poker.histories.text import Passage
from baxter_poker.holdem.betting import Game, Stakes
from baxter_poker.holdem.cards import parse_cards

HEADER = "PokerStars Hand #11:  Hold'em No Limit ($0.05/$0.10 USD) - 2020/02/03 9:00:00 ET"
HAND = f"""{HEADER}
Table 'Lab' 6-max Seat #2 is the button
Seat 1: Di ($4 in chips) is sitting out
Seat 2: Ann ($10.42 in chips)
Seat 4: Bob ($20 in chips)
Seat 5: Cy ($1,200.50 in chips)
Bob: posts small blind $0.05
Cy: posts big blind $0.10
*** HOLE CARDS ***
Dealt to Ann [As Ad]
Ann: raises $0.20 to $0.30
Bob: folds
Cy: calls $0.20
*** FLOP *** [2c 7d 9h]
Cy: bets $1,000
Ann: calls $10.12 and is all-in
Uncalled bet ($989.88) returned to Cy
*** TURN *** [2c 7d 9h] [Jc]
*** RIVER *** [2c 7d 9h Jc] [3s]
*** SHOW DOWN ***
Ann: shows [As Ad] (a pair of Aces)
Cy: mucks hand
Ann collected $19.89 from pot
*** SUMMARY ***
Total pot $20.89 | Rake $1
Board [2c 7d 9h Jc 3s]
Seat 2: Ann (button) showed [As Ad] and won ($19.89) with a pair of Aces
Seat 4: Bob (small blind) folded before Flop
Seat 5: Cy (big blind) mucked [Ks Kd]
"""
NET = (0, 9.47, -0.05, -10.42)
COLLECTED = "Ann collected $19.89 from pot"
NO_WINNER = COLLECTED, "", " and won ($19.89)", ""


def edited(*changes):
    text = HAND
    for old, new in zip(changes[::2], changes[1::2]):
        assert old in text
        text = text.replace(old, new)
    return text


def test_a_cash_hand(read):
    [hand], problems = read(HAND)
    assert (hand.id, hand.players, hand.net, problems) == (
        "11",
        ("Di", "Ann", "Bob", "Cy"),
        NET,
        [],
    )
    assert hand.play.stakes == Stakes(Game.NO_LIMIT, 5, 10)
    assert hand.play.players == ("Bob", "Cy", "Ann")
    assert hand.play.holes == ((), parse_cards("Ks Kd"), parse_cards("As Ad"))
    assert [(len(view.board), view.pot, str(act)) for view, act in decisions(hand.play)] == [
        (0, 15, "raise to 30"),
        (0, 45, "call 20"),
        (3, 65, "bet 100000"),
        (3, 100065, "call 1012"),
    ]


@pytest.mark.parametrize(
    "header",
    [
        "PokerStars Game #11: Hold'em Pot Limit ($0.05/$0.10) - 2006/02/03 - 09:00:00 (ET)",
        "PokerStars Zoom Hand #11:  Hold'em No Limit ($0.05/$0.10) - 2020/02/03 9:00:00 ET",
        "PokerStars Home Game Hand #11: {Omaha fans}  Hold'em No Limit (5/10) - 2020/02/03",
        "PokerStars Home Game #11: {Club #3} Tournament #5, 9+1 Hold'em Limit - Level I (5/10)",
        "PokerStars Hand #11: Zoom Tournament #5, $1+$1+$0.20 USD Hold'em No Limit - Match Round I, Level II (15/30) - 2020/02/03",  # noqa: E501
        "PokerStars Hand #11:  HORSE (Hold'em Limit, $0.10/$0.20 USD) - 2020/02/03 9:00:00 ET",
        "POKERSTARS GAME #11:  Hold’em No Limit ($0.05/$0.10 - $20 Cap - USD) - 2020/02/03",
        "POKERSTARS GAME #11:  HOLD'EM NO LIMIT ($0.05/$0.10 USD) - 2020/02/03",
        "PokerStars Hand #11: No Limit Texas Hold'em ($0.05/$0.10 USD) - 2020/02/03",
        "SomeClub Hand #11: Holdem NL (0.05/0.10) 2020/02/03",
        "Mano PokerStars Nº 11:  Hold'em No Limit ($0.05/$0.10) - 03/02/2020",
        "Poker Hand #11: Tournament #5, Lucky Draw $10 Hold'em No Limit - Level1(5/10)",
    ],
)
def test_headers(read, header):
    [hand], _ = read(edited(HEADER, header))
    assert (hand.id, hand.net) == ("11", NET)


@pytest.mark.parametrize("currency", ["", "€", "£", "₹", "â‚¬", "?"])
def test_currencies(read, currency):
    [hand], _ = read(edited("$", currency))
    assert hand.net == NET


def test_a_decimal_comma_with_the_currency_behind(read):
    swap = str.maketrans(",.", ".,")
    text = re.sub(r"\$([\d,.]*\d)", lambda money: money[1].translate(swap) + "€", HAND)
    [hand], _ = read(text.replace("1.000€", "1000€"))
    assert hand.net == NET


@pytest.mark.parametrize(
    "name",
    [
        "Ann: folds",
        "Ann collected",
        "An",
        "a (b) [c]: d",
        "Seat 1: x",
        "Uncalled bet",
        "Total pot 5",
        "*** FLOP ***",
        "($1 in chips)",
        'I said, "hi',
        "Ünal 李",
    ],
)
def test_awkward_names(read, name):
    [hand], _ = read(edited("Cy", name))
    assert (hand.players[3], hand.net) == (name, NET)


@pytest.mark.parametrize(
    "line",
    [
        'Bob said, "Cy: calls $5"',
        'Bob said, "Ann collected $5 from pot"',
        'Eve [observer] said, "*** SUMMARY ***"',
        f'Bob said, "{HEADER}"',
        'Seat 9: x said, "me ($5 in chips)"',
        "Eve joins the table at seat #3",
        "Di: sits out",
        "Cy has timed out while disconnected",
        "Ann wins $1.25 for eliminating Cy and their own bounty increases by $1.25 to $3.75",
        "Cy finished the tournament in 2nd place and received $4.50.",
    ],
)
def test_lines_that_move_no_chips(read, line):
    [hand], problems = read(edited("Bob: folds\n", f"Bob: folds\n{line}\n"))
    assert (hand.net, problems) == (NET, [])


@pytest.mark.parametrize(
    "changes",
    [
        ("Total pot $20.89 | Rake $1", "Total pot: $20.89 | Rake: 1"),
        ("Total pot $20.89 | Rake $1", "Total pot $20.89\nRake $1"),
        ("Total pot $20.89 | Rake $1", "Total pot $20.89"),
        ("Total pot $20.89", "Total pot $19.89"),
        ("Total pot $20.89", "Total pot $1,010.77"),
        (COLLECTED, ""),
        (COLLECTED, "Ann wins the pot ($19.89)"),
        NO_WINNER,
        (*NO_WINNER, " mucked [Ks Kd]", " mucked"),
        ("raises $0.20 to", "raises $0.30 to"),
        ("raises $0.20 to", "raises to"),
        ("raises $0.20 to $0.30", "raises $0.30"),
        ("raises $0.20 to $0.30", "raises $0.20"),
        ("Cy: calls $0.20", "Cy: calls $0.30"),
        ("posts small blind", "posts the small blind of", "posts big blind", "Posts BB"),
        ("Cy: posts big blind $0.10", "Cy posts a big blind of $0.10"),
        ("Cy: posts big blind", "Cy: posts"),
        ("in chips", "in Chips", "*** SUMMARY ***", "*** Summary ***", "folds", "Folds"),
    ],
    ids=lambda changes: changes[1][:30],
)
def test_a_converters_wording_gives_the_same_result(read, changes):
    [hand], _ = read(edited(*changes))
    assert (hand.net, hand.rake) == (NET, 1)


def test_a_hand_of_another_site_among_them_is_reported(read):
    foreign = "***** Hand History for Game 5 *****\nAnn folds\n"
    hands, [problem] = read(HAND + foreign + HAND)
    assert (len(hands), problem.line) == (2, HAND.count("\n") + 1)
    assert "another site's" in problem.message


def di_joins(post, action, pot, won):
    return edited(
        *(" is sitting out", ""),
        *("*** HOLE CARDS ***", f"Di: posts {post}\n*** HOLE CARDS ***"),
        *("*** FLOP *** [2c 7d 9h]", f"Di: {action}\n*** FLOP *** [2c 7d 9h]\nDi: folds"),
        *("$20.89", pot, "$19.89", won),
    )


RESULTS = {
    "a bounty": (edited("$20 in chips", "$20 in chips, $2.50 bounty"), NET),
    "an uncalled bet that goes unmentioned": (re.sub("Uncalled.*\n", "", HAND), NET),
    "a second fee": (edited("Rake $1", "Rake $0.75 | Jackpot $0.25"), NET),
    "a fold that shows": (edited("Bob: folds", "Bob: folds [4h 5h]"), NET),
    "a cash-out by the winner": (
        edited(COLLECTED, "Ann cashed out the hand for $15.82 | Cash Out Fee $0.32"),
        (0, 5.40, -0.05, -10.42),
    ),
    "a cash-out by the loser": (
        edited(COLLECTED, f"{COLLECTED}\nCy cashed out the hand for $1.70"),
        (0, 9.47, -0.05, -8.72),
    ),
    "a cash-out that is settled beside the pot": (
        edited(COLLECTED, f"{COLLECTED}\nAnn: Pays Cashout Risk ($2)\nCy: Receives Cashout ($1.5)"),
        (0, 7.47, -0.05, -8.92),
    ),
    "run twice": (
        edited(
            *("*** TURN", "*** FIRST TURN", "*** RIVER", "*** FIRST RIVER"),
            "*** SHOW DOWN ***",
            "*** SECOND TURN *** [2c 7d 9h] [Kh]\n*** SECOND RIVER *** [2c 7d 9h Kh] [4s]",
            *(COLLECTED, "Ann collected $9.95 from pot\nCy collected $9.94 from pot"),
        ),
        (0, -0.47, -0.05, -0.48),
    ),
    "both blinds, of which the small one is dead": (
        di_joins("small & big blinds $0.15", "calls $0.20", "$21.24", "$20.24"),
        (-0.35, 9.82, -0.05, -10.42),
    ),
    "a dead small blind": (
        di_joins("small blind $0.05", "calls $0.30", "$21.24", "$20.24"),
        (-0.35, 9.82, -0.05, -10.42),
    ),
}


@pytest.mark.parametrize("case", RESULTS)
def test_results(read, case):
    text, net = RESULTS[case]
    [hand], _ = read(text)
    assert hand.net == net


@pytest.mark.parametrize("post", ["small blind $0.05", "small & big blinds $0.15"])
def test_dead_money_does_not_count_toward_a_raise(read, post):
    raise_and_calls = "raises $0.10 to $0.40\nAnn: calls $0.10\nCy: calls $0.10"
    text = di_joins(post, raise_and_calls, "$21.34", "$20.34")
    [hand], _ = read(text.replace("$10.12", "$10.02").replace("$989.88", "$989.98"))
    assert hand.net == (-0.45, 9.92, -0.05, -10.42)


SKIPPED = [
    (edited("Hold'em No Limit", "Omaha Pot Limit"), "another game, Omaha"),
    (edited("Hold'em", "6+ Hold'em"), r"another game, 6\+ Hold'em"),
    (HAND[: HAND.index("*** TURN") + 5], "cut off before its summary"),
    (HAND[: HAND.index("*** SUMMARY")], "cut off before its summary's total pot"),
    (HEADER, "cut off"),
    (edited("Cy: calls $0.20\n", ""), "the bets come to 20.69, but the pot is 20.89"),
    (edited("collected $19.89", "collected $29.89"), "winnings and rake come to 30.89"),
    (edited("collected $19.89", "collected $9.89", " | Rake $1", ""), "come to 9.89,"),
    (edited(*NO_WINNER, " | Rake $1", ""), "does not say who won"),
    (edited("Seat", "Siège", "in chips", "en jetons"), "not in PokerStars' English"),
    (edited("($10.42 in", "($9 in"), "Ann bets more than their stack"),
    (edited("Ann collected", "Bob collected"), "Bob wins after folding"),
    (edited("$1,000", "$1.000.0"), "'1.000.0' is not an amount"),
    (edited("Bob: folds", "Hand cancelled"), "cancelled"),
]


@pytest.mark.parametrize(("text", "reason"), SKIPPED, ids=[reason for _, reason in SKIPPED])
def test_a_bad_hand_is_reported_and_its_neighbours_are_kept(read, text, reason):
    hands, [problem] = read(HAND + text + HAND)
    assert [hand.net for hand in hands] == [NET, NET]
    assert problem.line == HAND.count("\n") + 1
    assert re.search(f"skipped hand 11: .*{reason}", problem.message)


@pytest.mark.parametrize("cut", ["Table", "Ann collected"])
def test_a_hand_that_has_lost_its_start_is_reported(read, cut):
    headless = HAND[HAND.index(cut) :]
    hands, problems = read(headless + HAND + headless + HAND)
    assert [hand.net for hand in hands] == [NET, NET]
    assert ["first line is cut off" in problem.message for problem in problems] == [True, True]


def test_every_reference_hand_comes_to_its_expected_result(reference_data):
    folder = reference_data / "hands/sites"
    with open(folder / "expected.csv", encoding="utf-8") as file:
        expected = {(*row[:3],): float(row[3]) for row in list(csv.reader(file))[1:]}
    found = {
        (path.name, hand.id, name): net
        for stars_file in folder.glob("stars_*")
        for path, _, hand in locate_hands(stars_file, pytest.fail)
        for name, net in zip(hand.players, hand.net)
        if net
    }
    assert found == expected


@given(st.lists(st.tuples(st.integers(20, len(HAND)), st.integers(0, 30), st.text(max_size=3))))
def test_a_damaged_hand_is_skipped_or_loses_only_its_rake(edits):
    text = HAND
    for start, length, scrap in edits[:3]:
        text = text[:start] + scrap + text[start + length :]
    with contextlib.suppress(BadHandError):
        hand = parse_hand(Passage("11", 1, text.split("\n")))
        assert sum(hand.net) == pytest.approx(-1)
        assert all(len(view.hole) == 2 for view, _ in decisions(hand.play))

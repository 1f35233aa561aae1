import pytest

from baxter_poker.dialogue.gestures import Evidence, Query, Wager, for_chore
from baxter_poker.holdem.betting import Options
from baxter_poker.interfaces.goals import ZERO, Vector
from baxter_poker.interfaces.observations import Glance, LooseChip
from baxter_poker.interfaces.seats import people_seats
from baxter_poker.interfaces.table_state import ChoreKind

FACING_2 = Options(to_call=2, min_raise_to=6, max_raise_to=6, opened=True)
FREE = Options(to_call=0, min_raise_to=4, max_raise_to=4, opened=False)
NO_LIMIT = Options(to_call=2, min_raise_to=6, max_raise_to=40, opened=True)


def chips(words):
    return tuple(LooseChip(colour, ZERO) for colour in words.split())


def read(table, options, added="", tapped=False, gives_change=True, **glance):
    """The person has one red chip in already."""
    recogniser = Wager(table.chips, chips("red"), gives_change).for_action(
        options, bet=2 * options.opened
    )
    return recogniser.read(Evidence(Glance(chips=chips(f"red {added}"), **glance), tapped))


@pytest.mark.parametrize(
    ("options", "added", "meant"),
    [
        (FACING_2, "red", ("call", 2)),
        (FACING_2, "white white", ("call", 2)),
        (FACING_2, "red white white", ("raise", 6)),
        (FACING_2, "blue", ("call", 2)),
        (FREE, "red red", ("bet", 4)),
        (FREE, "blue", ("bet", 4)),
        (NO_LIMIT, "blue red white", ("raise", 15)),
    ],
)
def test_chips_are_a_call_a_bet_or_a_raise(table, options, added, meant):
    assert read(table, options, added)[:2] == meant


def test_a_tap_checks_and_the_muck_folds_and_an_untouched_table_says_nothing(table):
    assert read(table, FREE, tapped=True).choice == "check"
    assert read(table, FACING_2, covered=("muck",)).choice == "fold"
    assert read(table, FREE) is None


@pytest.mark.parametrize(
    ("options", "seen", "question"),
    [
        (FACING_2, {"added": "white"}, "I count 1. It is 2 to call, or 4 to raise"),
        (FACING_2, {"added": "red white"}, "I count 3"),
        (FACING_2, {"added": "blue", "gives_change": False}, "I count 10"),
        (FACING_2, {"added": "red", "unclear": True}, "lay them flat"),
        (FACING_2, {"added": "other", "unclear": True}, "1 red and 1 chip that I do not know"),
        (FACING_2, {"added": "red", "covered": ("muck",)}, "both a bet and your cards"),
        (FACING_2, {"tapped": True}, "no check"),
        (NO_LIMIT, {"added": "red white"}, "4 or more to raise"),
        (FREE, {"covered": ("muck",)}, "check for nothing"),
    ],
)
def test_anything_else_gets_a_question(table, options, seen, question):
    gesture = read(table, options, **seen)
    assert isinstance(gesture, Query)
    assert question in gesture.words
    assert gesture.words.endswith("?")


def test_a_chip_that_was_taken_back_counts_against_a_bet(table):
    recogniser = Wager(table.chips, chips("red"), True).for_action(FACING_2, 2)
    assert isinstance(recogniser.read(Evidence(Glance(chips=chips("white white")))), Query)


@pytest.mark.parametrize(
    ("added", "paid"),
    [
        ("blue red white", 13),
        ("blue blue", 13),
        ("red " * 6, 12),
        ("red " * 5, 0),
        ("blue blue red", 0),
    ],
)
def test_what_is_owed_may_be_paid_in_large_chips_or_a_spotful_at_a_time(table, added, paid):
    assert Wager(table.chips, (), True).paid(Glance(chips=chips(added)), due=13) == paid


def test_a_shuffle_needs_a_tap_and_a_table_with_only_the_deck_on_it():
    recogniser, only_the_deck = for_chore(ChoreKind.SHUFFLE), Glance(covered=("deck",))
    assert recogniser.read(Evidence(only_the_deck, tapped=True)).choice == "done"
    assert recogniser.read(Evidence(only_the_deck)) is None
    for untidy, words in ((("deck", "muck"), "something on the muck"), ((), "nothing on the deck")):
        assert words in recogniser.read(Evidence(Glance(covered=untidy), tapped=True)).words


def test_a_stack_does_not_fill_the_betting_spot(table):
    stack = tuple(LooseChip("red", Vector(0, 0, 0.003 * level)) for level in range(3))
    assert Wager(table.chips, (), True).paid(Glance(chips=stack * 2), due=13) == 0


@pytest.mark.parametrize("kind", list(ChoreKind))
def test_every_chore_can_say_what_is_seen_instead(kind):
    assert for_chore(kind).sees(Glance()).startswith("I ")


def test_a_card_that_is_shown_face_down_is_said_to_be():
    spots = ("person_showdown.0", "person_showdown.1")
    said = for_chore(ChoreKind.SHOW).sees(Glance(covered=spots, faces=spots[:1]))
    assert said == "I see 1 card face up and 1 card face down on your showdown spots"


@pytest.mark.parametrize(
    ("covered", "meant"),
    [
        (("muck", "person_showdown.0", "person3_showdown.1"), None),
        (("person2_showdown.1",), "fold"),
    ],
)
def test_one_of_several_folds_only_on_their_own_spots(table, covered, meant):
    second = people_seats(3)[1]
    recogniser = Wager(table.chips, (), True).for_action(FACING_2, 2, second)
    gesture = recogniser.read(Evidence(Glance(covered=covered)))
    assert (gesture and gesture.choice, recogniser.taps_on) == (meant, "person2_showdown")

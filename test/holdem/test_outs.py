import pytest

from baxter_poker.errors import InputError
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.holdem.outs import chance_to_improve, outs


@pytest.mark.parametrize(
    ("hole", "board", "count"),
    [
        ("AsKs", "2s7s9h", 15),  # a flush draw and two overcards
        ("8c7d", "9h6s2c", 14),  # an open-ended straight draw, or a pair
        ("AcKd", "Ah7s2c", 5),  # pairing the board helps everyone
        ("7c7d", "7hKs2c", 7),  # but it fills a set
        ("4c4d", "AhKs9c", 2),
        ("AcKd", "2h7h9hJh", 4),  # a fifth heart is a flush for all
        ("AsKs", "2s7s9hJd3c", 0),
    ],
)
def test_outs_are_those_that_a_player_would_count(hole, board, count):
    assert len(outs(parse_cards(hole), parse_cards(board))) == count


def test_with_one_card_to_come_the_chance_is_the_share_of_outs():
    assert chance_to_improve(parse_cards("4c4d"), parse_cards("AhKs9cJd")) == 2 / 46


def test_with_two_to_come_either_card_counts():
    chance = chance_to_improve(parse_cards("AsKs"), parse_cards("2s7s9h"))
    assert chance == pytest.approx(1 - 32 / 47 * 31 / 46)


def test_there_are_no_outs_before_the_flop():
    with pytest.raises(InputError, match="give a board"):
        outs(parse_cards("AsKs"), ())

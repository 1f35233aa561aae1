import pytest
from hypothesis import given
from hypothesis import strategies as st

from baxter_poker.errors import InputError
from baxter_poker.holdem.cards import DECK, format_cards, parse_card, parse_cards


@given(st.lists(st.sampled_from(DECK), unique=True), st.sampled_from(["", " ", ", "]))
def test_written_cards_read_back(cards, separator):
    assert parse_cards(format_cards(cards, separator)) == tuple(cards)


@pytest.mark.parametrize("text", ["AsTh", "as 10H", "A♠, T♥", "[A♠\ufe0f 10♡]"])
def test_cards_are_read_as_people_type_them(text):
    assert format_cards(parse_cards(text)) == "As Th"


@pytest.mark.parametrize("text", ["", "A", "1s", "Ax", "AsKs"])
def test_anything_but_one_card_is_refused(text):
    with pytest.raises(InputError, match="card"):
        parse_card(text)

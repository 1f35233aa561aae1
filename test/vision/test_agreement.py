from itertools import repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baxter_poker.holdem.cards import DECK, format_cards, parse_cards
from baxter_poker.vision.agreement import MOST_FRAMES, agree
from baxter_poker.vision.sighting import SeenCard, Sighting


def frame(cards, confidence=0.99):
    seen = (SeenCard(card, confidence, (100 * n, 50)) for n, card in enumerate(parse_cards(cards)))
    return Sighting(tuple(seen))


def answer(verdict):
    return format_cards(seen.card for seen in verdict.cards)


def test_two_clear_frames_settle_it_and_no_more_are_taken():
    frames = iter([frame("Td 2c As")] * 3)
    verdict = agree(frames, 3)
    assert (answer(verdict), verdict.doubt, verdict.frames) == ("Td 2c As", "", 2)
    assert len(list(frames)) == 1


@pytest.mark.parametrize(
    ("frames", "taken"),
    [(["", "As", "As"], 3), (["Ac", "As", "As", "As"], 4), (["As Kd", "As", "As"], 3)],
)
def test_one_bad_frame_is_outvoted(frames, taken):
    verdict = agree(map(frame, frames), 1)
    assert (answer(verdict), verdict.frames) == ("As", taken)


@pytest.mark.parametrize(
    ("frames", "knowledge", "doubt"),
    [
        ([], {}, "the camera gave no picture"),
        ([frame("As")], {}, "a card is not clear enough"),
        (repeat(frame("")), {}, "no card could be read where 1 should be"),
        (repeat(frame("As Kd")), {}, "2 cards could be read where 1 should be"),
        (repeat(frame("As", 0.8)), {}, "a card is not clear enough"),
        ([frame("As"), frame("Ac")] * 3, {}, "the frames disagree"),
        (repeat(frame("As")), {"absent": parse_cards("As")}, "known to be elsewhere"),
        (repeat(frame("As")), {"present": parse_cards("Kd")}, "is missing"),
    ],
)
def test_a_doubt_says_why_and_gives_no_card(frames, knowledge, doubt):
    verdict = agree(frames, 1, **knowledge)
    assert doubt in verdict.doubt
    assert verdict.cards == ()
    assert verdict.frames <= MOST_FRAMES


def test_knowledge_does_not_fill_a_gap():
    assert agree(repeat(frame("As")), 2, present=parse_cards("As Kd")).doubt


def test_an_empty_spot_can_be_confirmed():
    assert agree(repeat(frame("")), 0) == ((), "", 2)
    assert agree(repeat(frame("As")), 0).doubt


few = st.sampled_from(DECK[:4])
sightings = st.dictionaries(few, st.sampled_from([0.75, 0.95, 1])).map(
    lambda cards: Sighting(tuple(SeenCard(card, sure, (card, 0)) for card, sure in cards.items()))
)


@given(st.lists(sightings, max_size=7), st.integers(0, 3), st.sets(few, max_size=1))
def test_whatever_is_accepted_was_seen_surely_in_most_frames(frames, expected, absent):
    verdict = agree(frames, expected, absent=absent)
    assert len(verdict.cards) == (0 if verdict.doubt else expected)
    looked_at = [seen for sighting in frames[: verdict.frames] for seen in sighting.cards]
    for accepted in verdict.cards:
        votes = sum(seen.card == accepted.card and seen.confidence > 0.9 for seen in looked_at)
        assert votes >= max(2, verdict.frames / 2)
        assert accepted.card not in absent

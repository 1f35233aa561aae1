import numpy as np
import pytest

from baxter_poker.holdem.cards import format_cards, parse_card
from baxter_poker.vision.faces import assemble
from baxter_poker.vision.finder import Candidate
from baxter_poker.vision.indices import Index
from baxter_poker.vision.poses import Kind, Pose

TOP_LEFT, BOTTOM_RIGHT = Pose(148 + 136j, 34j), Pose(252 + 264j, -34j)


def index(pose, centre=203 + 198j, real=0.99, **chances):
    cards = np.full(52, 1e-6)
    for name, chance in chances.items():
        cards[parse_card(name)] = chance
    return Index(pose, real, cards, Candidate(Kind.INDEX, pose, 0.9, centre))


def names(indices):
    return format_cards(seen.card for seen in assemble(indices)[0])


def test_two_corners_are_one_card_centred_between_them():
    [seen], unread = assemble([index(TOP_LEFT, As=1), index(BOTTOM_RIGHT, As=1)])
    assert (seen.centre, unread) == ((200, 200), ())
    corners = [(137, 111), (263, 111), (263, 289), (137, 289)]
    assert np.array(seen.outline) == pytest.approx(np.array(corners), abs=2)


def test_a_clear_corner_overrules_a_smudged_one():
    assert names([index(TOP_LEFT, As=1), index(BOTTOM_RIGHT, Ac=0.85, As=0.15)]) == "As"


def test_a_card_that_peeps_from_under_another_is_kept():
    assert names([index(TOP_LEFT, As=1), index(BOTTOM_RIGHT, 215 + 200j, Kd=1)]) == "As Kd"


def test_an_index_that_could_be_either_of_two_cards_is_unread():
    assert assemble([index(TOP_LEFT, As=0.55, Ac=0.45)]) == ((), ((148, 136),))


def test_no_card_is_reported_twice():
    assert names([index(TOP_LEFT, As=1), index(Pose(648 + 136j, 34j), 700 + 200j, As=1)]) == "As"

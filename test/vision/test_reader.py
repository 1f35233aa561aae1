import math

import cv2
import numpy as np
import pytest

from baxter_poker.errors import InputError
from baxter_poker.holdem.cards import DECK, format_cards
from baxter_poker.vision.networks import MODELS, OUTPUT_NAME
from baxter_poker.vision.overlay import draw_overlay
from baxter_poker.vision.palette import Palette
from baxter_poker.vision.reader import NetworkReader
from baxter_poker.vision.sighting import Sighting


@pytest.fixture(scope="module")
def reader():
    return NetworkReader(palette=Palette())


def names(sighting):
    return format_cards(seen.card for seen in sighting.cards)


def test_every_card_of_an_unseen_deck_is_read_and_placed_at_any_angle(reader, cloth):
    for card in DECK:
        [seen] = reader.read(cloth(256, 256).card(str(card), (130, 125), 37 * card).image).cards
        assert seen.card == card
        assert math.dist(seen.centre, (130, 125)) < 8


def test_a_fan_is_read_from_left_to_right(reader, cloth):
    table = cloth()
    for place, name in enumerate(["9h", "6h", "Tc", "Qs"]):
        table.card(name, (300 + 55 * place, 250), 12 - 8 * place)
    assert names(reader.read(table.image)) == "9h 6h Tc Qs"


@pytest.mark.parametrize("height", [90, 400, 1900])
def test_a_card_is_read_from_afar_and_filling_the_frame(reader, cloth, height):
    side = max(height + 60, 500)
    assert (
        names(reader.read(cloth(side, side).card("Kd", (side / 2,) * 2, 2, height).image)) == "Kd"
    )


def test_a_back_is_placed_and_is_no_card(reader, cloth):
    sighting = reader.read(cloth().card("As", (300, 200), 25, face_up=False).image)
    [back] = sighting.backs
    assert (sighting.cards, sighting.chips) == ((), ())
    assert math.dist(back.centre, (300, 200)) < 6


def test_chips_are_counted_touching_and_overlapping(reader, cloth):
    table = cloth()
    places = [(100, 100), (170, 100), (215, 110), (400, 300), (430, 335), (600, 100)]
    for colour, place in zip(["red", "red", "white", "blue", "black", "green"], places):
        table.chip(colour, place)
    counts = {"black": 1, "blue": 1, "green": 1, "red": 2, "white": 1}
    assert reader.read(table.image).chip_counts == counts
    assert NetworkReader(chips=False).read(table.image).chips == ()


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (3000, 1), (300, 400)])
def test_noise_of_any_shape_holds_nothing(reader, shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    assert reader.read(noise) == Sighting()


def test_print_is_no_card(reader):
    page = np.full((300, 500, 3), 235, np.uint8)
    for row, text in enumerate(["A 10 K Q J 9", "8 7 6 5 4 3 2", "Jack Queen 4A"]):
        cv2.putText(page, text, (10, 50 + 40 * row), cv2.FONT_HERSHEY_DUPLEX, 1.1, (20, 20, 20), 2)
    assert reader.read(page).cards == ()


def test_an_array_that_is_not_bgr_is_refused(reader):
    with pytest.raises(InputError, match="8-bit BGR"):
        reader.read(np.zeros((40, 40), np.uint8))


def test_a_newer_model_is_refused(tmp_path):
    newer = (MODELS / "finder.onnx").read_bytes().replace(OUTPUT_NAME.encode(), b"format_9")
    (tmp_path / "finder.onnx").write_bytes(newer)
    with pytest.raises(InputError, match="format_9"):
        NetworkReader(models=tmp_path)


def test_the_overlay_is_drawn_on_a_copy_and_only_where_things_are(reader, cloth):
    image = cloth().card("7c", (200, 250)).image
    changed = (draw_overlay(image, reader.read(image)) != image).any(axis=2)
    assert changed[:, :300].any()
    assert not changed[:, 300:].any()

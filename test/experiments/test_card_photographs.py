import pytest

from baxter_poker.errors import InputError
from baxter_poker.experiments.card_photographs import Photograph, Reading, load_labels, tally
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.vision.images import load_image
from baxter_poker.vision.reader import NetworkReader
from baxter_poker.vision.sighting import SeenCard, Sighting


def reading(scene, there, seen):
    cards = tuple(SeenCard(card, 1, (0, 0)) for card in parse_cards(seen))
    return Reading(Photograph(None, frozenset(parse_cards(there)), "lab", scene), Sighting(cards))


def test_a_misread_is_both_a_miss_and_a_wrong_card():
    readings = [reading("spread", "As Kd 2c 3c", "As Kh 2c 3c"), reading("none", "", "9d")]
    none, spread, whole = tally(readings)
    assert (none.precision, none.recall) == (0, None)
    assert (spread.precision, spread.recall) == (0.75, 0.75)
    assert whole == ("lab", "all", 2, 4, 3, 2)


@pytest.mark.parametrize(
    "text",
    ["file,cards\na.jpg,As 10d\n", "My deck\r\n\r\nCards ;File\r\nA♠ Td; a.jpg\r\n;\r\n"],
)
def test_labels_open_as_a_spreadsheet_saves_them(tmp_path, text):
    (tmp_path / "labels.csv").write_text(text, encoding="utf-8-sig")
    cards = frozenset(parse_cards("As Td"))
    assert load_labels(tmp_path / "labels.csv") == [(tmp_path / "a.jpg", cards, "all", "all", "")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a,b\n1,2\n", "no columns named"), ("file,cards\na.jpg,Zz\n", "row of a.jpg")],
)
def test_bad_labels_are_refused(tmp_path, text, cause):
    (tmp_path / "labels.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        load_labels(tmp_path / "labels.csv")


@pytest.mark.slow
def test_real_photographs_of_a_deck_left_out_of_training_are_read(reference_data):
    photographs = load_labels(reference_data / "cards" / "labels.csv")
    unseen = [photograph for photograph in photographs if photograph.source == "njegovanovic"]
    reader = NetworkReader(chips=False, thorough=True)
    whole = tally(Reading(p, reader.read(load_image(p.path))) for p in unseen)[-1]
    assert whole.precision >= 0.99
    assert whole.recall >= 0.95

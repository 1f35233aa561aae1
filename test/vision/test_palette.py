import numpy as np
import pytest

from baxter_poker.errors import InputError
from baxter_poker.vision.chips import Chip
from baxter_poker.vision.networks import CHIP_COLOURS
from baxter_poker.vision.palette import Palette, load_palette, save_palette
from baxter_poker.vision.rims import Rim

YELLOW, DULL_YELLOW, PURPLE = (0.1, 0.85, 0.95), (0.15, 0.7, 0.8), (0.6, 0.15, 0.45)
GREY, WHITE = (0.55, 0.55, 0.55), (0.92, 0.92, 0.92)


def chip(body, **chances):
    odds = np.log([chances.get(colour, 1e-4) for colour in CHIP_COLOURS])
    return Chip(Rim(0, 20), colours=odds, body=body)


def name(palette, chip, among=()):
    return palette.names_of([chip], among)[0]


def test_two_shades_do_not_share_a_name_while_another_fits_one():
    blue = chip((0.67, 0.38, 0.1), blue=0.99, purple=0.005)
    violet = chip((0.75, 0.28, 0.29), blue=0.8, purple=0.2)
    shaded = chip((0.5, 0.28, 0.08), blue=0.8, purple=0.2)
    assert name(Palette(), violet, ["blue", "purple"]) == "blue"
    names = Palette().names_of([violet, blue, shaded], ["blue", "purple"])
    assert names == ["purple", "blue", "blue"]


def test_chips_that_look_alike_take_one_name_and_any_number_of_shades_may_be_other():
    clear, doubtful = chip(GREY, gray=0.95, white=0.05), chip(GREY, gray=0.4, white=0.6)
    strays = [chip(YELLOW, yellow=1), chip(PURPLE, purple=1)]
    names = Palette().names_of([doubtful, clear, *strays], ["white", "gray"])
    assert names == ["gray", "gray", "other", "other"]


def test_a_chip_takes_the_likeliest_name_on_the_table_or_else_is_other():
    dark = chip((0.25, 0.15, 0.1), blue=0.9, black=0.1)
    assert name(Palette(), dark) == name(Palette(), dark, ["black", "blue"]) == "blue"
    assert name(Palette(), dark, ["black", "red"]) == "black"
    assert name(Palette(), dark, ["white", "red"]) == "other"


def test_a_name_must_be_known_or_taught():
    palette = Palette(colours={"house": [(1, 2, 3)]})
    palette.check(["red", "grey", "light blue", "house"])
    assert name(palette, chip(GREY, gray=1), ["white", "grey"]) == "grey"
    assert name(palette, chip((0.5, 0.5, 0.1), green=1), ["red", "teal"]) == "teal"
    with pytest.raises(InputError, match=r"'rde' is not a colour.*--teach"):
        palette.check(["red", "rde"])


def test_a_taught_colour_names_only_chips_like_it(tmp_path):
    taught = Palette()
    taught.teach("yellow", [YELLOW, YELLOW, PURPLE])
    taught.teach("grey", [GREY])
    save_palette(tmp_path / "colours.json", taught)
    palette = load_palette(tmp_path / "colours.json")
    assert name(palette, chip(DULL_YELLOW, orange=1)) == "yellow"
    assert name(palette, chip(PURPLE, purple=1)) == "purple"
    assert name(palette, chip(GREY, white=1)) == "grey"
    assert name(palette, chip(WHITE, white=1)) == "white"


def test_the_first_format_still_opens(tmp_path):
    (tmp_path / "old.json").write_text('{"version": 1, "colours": {"gold": [[242, 217, 26]]}}')
    assert name(load_palette(tmp_path / "old.json"), chip(YELLOW, yellow=1)) == "gold"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"version": 2, "shades": 1}', "version 2"),
        ('{"version": 1, "colours": {"gold": [[1]]}}', "not a list of chip colours"),
        ("", "not a list of chip colours"),
    ],
)
def test_another_file_is_refused(tmp_path, text, cause):
    (tmp_path / "colours.json").write_text(text)
    with pytest.raises(InputError, match=cause):
        load_palette(tmp_path / "colours.json")

import pytest

from baxter_poker.errors import InputError
from baxter_poker.vision.palette import Palette, load_palette, save_palette

YELLOW, DULL_YELLOW, PURPLE = (0.1, 0.85, 0.95), (0.15, 0.7, 0.8), (0.6, 0.15, 0.45)
GREY, WHITE = (0.55, 0.55, 0.55), (0.92, 0.92, 0.92)


def test_a_taught_colour_names_only_chips_like_it(tmp_path):
    taught = Palette()
    taught.teach("yellow", [YELLOW, YELLOW, PURPLE])
    taught.teach("grey", [GREY])
    save_palette(tmp_path / "colours.json", taught)
    palette = load_palette(tmp_path / "colours.json")
    assert palette.name(DULL_YELLOW, "other") == "yellow"
    assert palette.name(PURPLE, "other") == "other"
    assert palette.name(GREY, "white") == "grey"
    assert palette.name(WHITE, "white") == "white"


def test_the_first_format_still_opens(tmp_path):
    (tmp_path / "old.json").write_text('{"version": 1, "colours": {"gold": [[242, 217, 26]]}}')
    assert load_palette(tmp_path / "old.json").name(YELLOW, "other") == "gold"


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

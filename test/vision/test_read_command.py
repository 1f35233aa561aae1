import json

import cv2
import pytest


@pytest.fixture
def photograph(tmp_path, cloth):
    path = tmp_path / "my hand.jpg"
    table = cloth().card("As", (150, 250)).card("Td", (350, 250), 20).chip("red", (600, 200))
    cv2.imwrite(str(path), table.image)
    return path


def test_a_line_of_json_holds_the_cards_and_chips(cli, photograph):
    line = cli("read", "--json", photograph).json
    assert line["file"] == str(photograph)
    assert [seen["card"] for seen in line["cards"]] == ["As", "Td"]
    assert all(0.9 < seen["confidence"] <= 1 for seen in line["cards"])
    assert line["chips"] == {"red": 1}
    assert line["ms"] > 0


def test_a_bad_file_is_named_and_the_others_are_still_read(cli, photograph, tmp_path):
    (tmp_path / "notes.jpg").write_text("not a picture")
    ran = cli("read", "--json", tmp_path / "notes.jpg", photograph)
    assert "notes.jpg is not an image" in ran.refusal
    assert json.loads(ran.out)["file"] == str(photograph)


def test_an_overlay_never_replaces_a_file(cli, photograph, tmp_path):
    (tmp_path / "my hand-read.jpg").write_text("mine")
    ran = cli("read", photograph, "--overlay", tmp_path)
    assert "chips: 1 red" in ran.out
    assert (tmp_path / "my hand-read.jpg").read_text() == "mine"
    assert cv2.imread(str(tmp_path / "my hand-read-2.jpg")).shape == (500, 800, 3)


def test_a_taught_colour_is_counted_from_then_on(cli, cloth, tmp_path):
    yellow = {"colour": "red", "tint": (0, 0, 2)}
    lesson, test = tmp_path / "lesson.png", tmp_path / "test.png"
    cv2.imwrite(str(lesson), cloth(300, 200).chip(centre=(99, 99), **yellow).image)
    table = cloth(300, 200).chip(centre=(200, 80), **yellow).chip("red", (80, 99))
    cv2.imwrite(str(test), cv2.convertScaleAbs(table.image, alpha=0.85))
    assert cli("read", "--json", test).json["chips"] == {"red": 1, "yellow": 1}
    assert cli("read", "--json", "--teach", "Gold", lesson).json["chips"] == 1
    assert cli("read", "--json", test).json["chips"] == {"gold": 1, "red": 1}


def test_a_lesson_without_chips_is_refused(cli, cloth, tmp_path):
    cv2.imwrite(str(tmp_path / "bare.png"), cloth(200, 200).image)
    assert "no chip was found" in cli("read", "--teach", "pink", tmp_path / "bare.png").refusal


def test_a_chip_of_a_colour_that_is_not_named_is_other(cli, photograph):
    assert cli("read", "--json", "--colours", "Red, blue", photograph).json["chips"] == {"red": 1}
    assert cli("read", "--json", "--colours", "green", photograph).json["chips"] == {"other": 1}
    assert "'rde' is not a colour" in cli("read", "--colours", "rde", photograph).refusal


def test_a_folder_gives_its_pictures_and_nothing_else(cli, cloth, tmp_path):
    folder = tmp_path / "pictures"
    (folder / "more").mkdir(parents=True)
    assert "holds no pictures" in cli("read", folder).refusal
    pictures = [folder / "a.JPG", folder / "more" / "b.png"]
    for path in pictures:
        cv2.imwrite(str(path), cloth(64, 64).image)
    for name in ("notes.txt", "._a.JPG"):
        (folder / name).write_text("not a picture")
    lines = cli("read", "--json", folder).out.splitlines()
    assert [json.loads(line)["file"] for line in lines] == list(map(str, pictures))

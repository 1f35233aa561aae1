import json

import cv2
import numpy as np
import pytest

REGION = "20,200 620,200 620,330 20,330"


@pytest.fixture
def pictures(tmp_path):
    bare = np.full((360, 640, 3), (60, 100, 150), np.uint8)
    bare[330:] = 200
    reached = bare.copy()
    reached[170:, 300:340] = (150, 165, 215)
    for name, picture in {"1-hand": reached, "2-bare": bare, "3-dark": bare // 50}.items():
        cv2.imwrite(str(tmp_path / f"{name}.png"), picture)
    return sorted(map(str, tmp_path.glob("*.png")))


@pytest.mark.slow
def test_each_picture_gets_its_own_verdict(cli, pictures):
    lines = map(json.loads, cli("read", *pictures, "--region", REGION, "--json").out.splitlines())
    verdicts = [(line["hand_over_line"], line["blind"]) for line in lines]
    assert verdicts == [(True, False), (False, False), (False, True)]


@pytest.mark.slow
def test_the_verdict_is_put_in_words_and_drawn(cli, pictures, tmp_path):
    said = cli("read", pictures[0], "--region", REGION, "--overlay", str(tmp_path / "out")).out
    assert said.endswith("a hand is over the line\n")
    blue, _, red = cv2.imread(str(tmp_path / "out" / "1-hand-read.jpg"))[178, 150].astype(int)
    assert red - blue > 110


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        (("--region", "1,2 3,4"), "eight numbers"),
        (("--region", REGION, "--teach", "red"), "leave out"),
    ],
)
def test_a_region_that_cannot_be_used_is_refused(cli, pictures, options, remedy):
    assert remedy in cli("read", pictures[0], *options).refusal

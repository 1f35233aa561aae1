import json
from itertools import groupby

import cv2
import numpy as np
import pytest

from baxter_poker.vision.video import open_video


def record(path, images, rate, seconds=2):
    code = cv2.VideoWriter_fourcc(*("MJPG" if path.suffix == ".avi" else "mp4v"))
    video = cv2.VideoWriter(str(path), code, rate, images[0].shape[1::-1])
    for frame in range(round(len(images) * seconds * rate)):
        video.write(images[int(frame / rate / seconds)])
    video.release()
    return path


@pytest.mark.parametrize("name", ["cards.avi", "my cards %d ♠.mp4"])
@pytest.mark.parametrize("rate", [0.5, 1, 3, 29.97, 120])
def test_two_seconds_are_ten_frames_at_any_rate(tmp_path, name, rate):
    greys = [np.full((32, 32, 3), 100 * shade, np.uint8) for shade in range(3)]
    frames = open_video(record(tmp_path / name, greys, rate))
    runs = groupby(round(frame.mean() / 100) for frame in frames)
    assert [(shade, len(list(run))) for shade, run in runs] == [(0, 10), (1, 10), (2, 10)]


@pytest.mark.parametrize("command", [["read"], ["play", "--sim", "none"]])
@pytest.mark.parametrize(("content", "cause"), [(None, "cannot read"), (b"no", "is not a video")])
def test_what_is_no_video_gets_one_line(cli, tmp_path, command, content, cause):
    if content:
        (tmp_path / "a.mp4").write_bytes(content)
    assert cause in cli(*command, "--camera", tmp_path / "a.mp4").refusal


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("read", "either pictures or --camera"),
        ("read a.jpg --camera a.mp4", "either pictures or --camera"),
        ("play --camera a.mp4", "add --sim none"),
        ("play --sim none --camera a.mp4 --opponent ichen", "choose from call, raise, random"),
    ],
)
def test_a_camera_that_cannot_be_used_so_is_refused(cli, words, cause):
    assert cause in cli(*words.split()).refusal


@pytest.mark.slow
def test_a_video_is_read_and_played(cli, cloth, tmp_path):
    cards = ["As", "Ah", "2c", "7d", "9h", "Jc", "3s", "Ks", "Kh"]
    images = [cloth(320, 240).card(card, (160, 120), 10).image for card in cards]
    video = record(tmp_path / "nine.mp4", images, rate=2)
    lines = cli("read", "--camera", video, "--json").out.splitlines()
    assert [json.loads(line)["card"] for line in lines] == cards
    play = ["play", "--sim=none", "--policy=call", "--opponent=call", "--port=0", "--json"]
    with open(cli(*play, "--camera", video).json["history"]) as history:
        assert "'d db 2c7d9h'" in history.read()
    short = cli(*play, "--camera", record(tmp_path / "two.mp4", images[:2], rate=2))
    assert short.status == 2
    assert "the video ended before I had read the flop in hand 1" in short.err

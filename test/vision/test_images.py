import struct

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps
import pytest

from baxter_poker.errors import InputError
from baxter_poker.vision import images
from baxter_poker.vision.images import load_image, to_bgr

RGB = np.random.default_rng(0).integers(0, 256, (24, 32, 3), np.uint8)
ORANGE = np.full((8, 8, 3), (20, 120, 240), np.uint8)


@pytest.mark.parametrize("orientation", range(10))
def test_a_picture_is_turned_as_a_viewer_turns_it(tmp_path, orientation):
    exif = PIL.Image.Exif()
    exif[0x0112] = orientation
    path = tmp_path / "phone.jpg"
    PIL.Image.fromarray(RGB).save(path, exif=exif)
    with PIL.Image.open(path) as picture:
        shown = np.asarray(PIL.ImageOps.exif_transpose(picture))
    assert np.array_equal(load_image(path), shown[..., ::-1])


def test_a_tag_of_the_wrong_type_does_not_stop_the_turning(tmp_path):
    orientation = struct.pack("<HHII", 0x0112, 3, 1, 6)
    resolution_as_text = struct.pack("<HHI4s", 0x011A, 2, 3, b"72")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + orientation + resolution_as_text + bytes(4)
    PIL.Image.fromarray(RGB).save(tmp_path / "phone.jpg", exif=exif)
    assert load_image(tmp_path / "phone.jpg").shape == (32, 24, 3)


@pytest.mark.parametrize(
    ("mode", "colour", "name", "bgr"),
    [
        ("L", 90, "grey.jpg", (90, 90, 90)),
        ("I;16", 90 * 257, "deep.png", (90, 90, 90)),
        ("LA", (90, 255), "grey.png", (90, 90, 90)),
        ("RGBA", (1, 2, 3, 255), "solid.png", (3, 2, 1)),
        ("RGBA", (1, 2, 3, 0), "clear.png", (255, 255, 255)),
        ("P", (200, 10, 10), "palette.png", (10, 10, 200)),
        ("CMYK", (0, 255, 255, 0), "print.jpg", (0, 0, 255)),
    ],
)
def test_every_kind_of_pixel_becomes_bgr(tmp_path, mode, colour, name, bgr):
    PIL.Image.new(mode, (9, 8), colour).save(tmp_path / name)
    image = load_image(tmp_path / name)
    assert (image.shape, image.dtype) == ((8, 9, 3), np.uint8)
    assert image[4, 4].tolist() == pytest.approx(bgr, abs=1)


@pytest.mark.parametrize("suffix", [".jpg", ".png"])
@pytest.mark.parametrize("share", [0, 0.01, 0.1, 0.5, 0.9])
def test_a_file_that_is_cut_off_is_refused(tmp_path, suffix, share):
    whole = cv2.imencode(suffix, RGB)[1].tobytes()
    path = tmp_path / f"part{suffix}"
    path.write_bytes(whole[: int(len(whole) * share)])
    with pytest.raises(InputError, match="cut off"):
        load_image(path)


def test_a_picture_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(images, "MAX_PIXELS", 10**6)
    PIL.Image.new("1", (1001, 1000)).save(tmp_path / "vast.png")
    with pytest.raises(InputError, match="over 1 megapixels"):
        load_image(tmp_path / "vast.png")


def test_an_iphones_own_format_is_named(tmp_path):
    (tmp_path / "photo.jpg").write_bytes(b"\0\0\0\x18ftypheic" + bytes(40))
    with pytest.raises(InputError, match=r"HEIC.*save it as JPEG"):
        load_image(tmp_path / "photo.jpg")


def mosaic(pattern):
    cell = np.array([ORANGE[0, 0, "bgr".index(letter)] for letter in pattern]).reshape(2, 2)
    return np.tile(cell, (4, 4))


@pytest.mark.parametrize(
    ("encoding", "pixels"),
    [
        ("bgr8", ORANGE),
        ("8UC3", ORANGE),
        ("rgb8", ORANGE[..., ::-1]),
        ("bgra8", ORANGE[..., [0, 1, 2, 0]]),
        ("rgba8", ORANGE[..., [2, 1, 0, 0]]),
        ("rgb16", ORANGE[..., ::-1].astype(np.uint16) * 257),
        ("yuv422", np.tile(np.uint8([[66, 140], [188, 140]]), (8, 4, 1))),
        *((f"bayer_{order}8", mosaic(order)) for order in ("rggb", "bggr", "gbrg", "grbg")),
    ],
)
def test_a_frames_encoding_is_obeyed(encoding, pixels):
    assert to_bgr(pixels, encoding)[4, 4].tolist() == pytest.approx([20, 120, 240], abs=2)


@pytest.mark.parametrize(
    ("encoding", "pixels"), [("32FC1", np.ones((4, 4), np.float32)), ("mono8", ORANGE)]
)
def test_a_frame_that_is_no_picture_is_refused(encoding, pixels):
    with pytest.raises(InputError, match=encoding):
        to_bgr(pixels, encoding)

"""Pictures as phones save them and as cameras send them, turned into 8-bit BGR."""

from __future__ import annotations

import io
import re
import warnings
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import PIL.ExifTags
import PIL.Image
import PIL.ImageOps
from numpy.typing import NDArray

from baxter_poker.errors import InputError
from baxter_poker.files import read_bytes, write_atomically
from baxter_poker.vision.sighting import Image

MAX_PIXELS = 120_000_000
MAX_BYTES = 200_000_000

_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF")
_SUFFIXES = {".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff"}
_UNDER_TRANSPARENCY = (255, 255, 255)
_CONVERSIONS = {  # by channels, then by ROS's name without its depth
    1: {
        "mono": cv2.COLOR_GRAY2BGR,
        # OpenCV names a Bayer pattern by its second row and column.
        "bayer_rggb": cv2.COLOR_BayerBG2BGR,
        "bayer_bggr": cv2.COLOR_BayerRG2BGR,
        "bayer_gbrg": cv2.COLOR_BayerGR2BGR,
        "bayer_grbg": cv2.COLOR_BayerGB2BGR,
    },
    2: {"yuv422": cv2.COLOR_YUV2BGR_UYVY, "yuv422_yuy2": cv2.COLOR_YUV2BGR_YUY2},
    3: {"bgr": cv2.COLOR_BGRA2BGR, "rgb": cv2.COLOR_RGB2BGR},
    4: {"bgra": cv2.COLOR_BGRA2BGR, "rgba": cv2.COLOR_RGBA2BGR},
}
_UNNAMED = {"8UC1": "mono8", "8UC3": "bgr8", "8UC4": "bgra8"}


def to_bgr(pixels: NDArray[Any], encoding: str) -> Image:
    """A camera's frame, given its `sensor_msgs/Image` encoding."""
    name = re.sub(r"(8|16)$", "", _UNNAMED.get(encoding, encoding))
    channels = pixels.shape[2] if pixels.ndim == 3 else 1
    conversion = _CONVERSIONS.get(channels, {}).get(name)
    if conversion is None or pixels.dtype.kind != "u" or not pixels.size:
        raise InputError(
            f"cannot read a frame encoded as {encoding!r} and shaped {pixels.shape};"
            " set the camera to bgr8, rgb8, bgra8 or mono8"
        )
    eight_bits = pixels if pixels.itemsize == 1 else (pixels >> 8).astype(np.uint8)
    return np.asarray(cv2.cvtColor(eight_bits, conversion))


def load_image(path: Path) -> Image:
    """The picture in a file, the way up that a viewer shows it."""
    content = read_bytes(path, MAX_BYTES)
    too_large = InputError(f"{path} is over {MAX_PIXELS // 10**6} megapixels; save it smaller")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of odd EXIF, and of large sizes
            picture = PIL.Image.open(io.BytesIO(content), formats=_FORMATS)
            if picture.width * picture.height > MAX_PIXELS:
                raise PIL.Image.DecompressionBombError
            for tag in {*picture.getexif()} - {PIL.ExifTags.Base.Orientation}:
                del picture.getexif()[tag]  # Pillow writes them back, and fails on an odd one
            PIL.ImageOps.exif_transpose(picture, in_place=True)
            return _pixels(picture)
    except PIL.Image.DecompressionBombError:
        raise too_large from None
    except PIL.UnidentifiedImageError:
        what = "in HEIC or AVIF" if content[4:8] == b"ftyp" else "not an image, or is cut off"
        raise InputError(f"{path} is {what}; save it as JPEG or PNG") from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise InputError(f"{path} is cut off or damaged; copy it again") from None


def save_image(path: Path, image: Image) -> None:
    """As PNG if the name ends so, and otherwise as JPEG."""
    suffix = ".png" if path.suffix.lower() == ".png" else ".jpg"
    write_atomically(path, cv2.imencode(suffix, image)[1].tobytes())


def _pixels(picture: PIL.Image.Image) -> Image:
    if picture.mode.startswith("I"):  # 16-bit grey, which Pillow would clip
        return to_bgr(np.asarray(picture).astype(np.uint16), "mono16")
    if picture.has_transparency_data:
        clear = picture.convert("RGBA")
        picture = PIL.Image.new("RGB", clear.size, _UNDER_TRANSPARENCY)
        picture.paste(clear, mask=clear)
    elif picture.mode != "RGB":
        picture = picture.convert("RGB")
    pixels = np.frombuffer(picture.tobytes("raw", "BGR"), np.uint8)
    return pixels.reshape(picture.height, picture.width, 3)


def pictures_in(folder: Path) -> list[Path]:
    """By name, in its subfolders too. Hidden files, such as macOS's `._hand.jpg`, are left out."""
    pictures = sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in _SUFFIXES
        and not path.is_dir()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )
    if not pictures:
        raise InputError(f"{folder} holds no pictures; give JPEG, PNG, WebP, BMP or TIFF files")
    return pictures

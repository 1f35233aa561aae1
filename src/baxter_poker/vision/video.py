"""A video file or a webcam, as a frame for each fifth of a second."""

from __future__ import annotations

import os
import time
from pathlib import Path
from typing import Generator, Iterator, Optional

import cv2

from baxter_poker.errors import InputError, PokerError
from baxter_poker.files import unreadable
from baxter_poker.vision.sighting import Image

PERIOD = 0.2

Frames = Generator[Optional[Image], None, None]
"""None while a camera is silent. A frame that lasts several periods comes again, as one object."""

_WEBCAM_MODE = {
    cv2.CAP_PROP_FRAME_WIDTH: 1280,
    cv2.CAP_PROP_FRAME_HEIGHT: 720,
    cv2.CAP_PROP_BUFFERSIZE: 1,
}
_USUAL_RATE = 25.0


def open_video(path: Path) -> Frames:
    """By the video's own clock, so it reads the same on any machine, however long it is left."""
    try:
        path.open("rb").close()
    except OSError as error:
        raise unreadable(path, error) from None
    capture = _capture(str(path.absolute()), cv2.CAP_FFMPEG)
    if not capture.grab():
        raise InputError(f"{path} is not a video, or is cut off; save it as MP4 (H.264)")
    return _sampled(capture)


def open_webcam(device: int | str) -> Frames:
    capture = _capture(device, cv2.CAP_ANY)
    for setting, value in _WEBCAM_MODE.items():  # it takes the nearest that it has
        capture.set(setting, value)
    if not capture.grab():
        raise InputError(
            f"cannot open camera {device}; plug it in, close what uses it, or try another number"
        )
    return _live(capture, device)


def _capture(source: int | str, backend: int) -> cv2.VideoCapture:
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # or each adds lines to a refusal
    cv2.setLogLevel(0)
    return cv2.VideoCapture(source, backend)


def _sampled(capture: cv2.VideoCapture) -> Frames:
    samples, showing = 0, None
    try:
        for start, image in _timed(capture):
            while showing is not None and (samples + 0.5) * PERIOD < start:
                samples += 1
                yield showing
            showing = image
    finally:
        capture.release()


def _timed(capture: cv2.VideoCapture) -> Iterator[tuple[float, Image | None]]:
    """Each frame with its start, from the one that has been grabbed; then the video's end."""
    rate = capture.get(cv2.CAP_PROP_FPS)
    step = 1 / (rate if rate > 0 else _USUAL_RATE)
    start, (more, image) = -step, capture.retrieve()
    while more:
        stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        start = stamp if stamp > start else start + step  # a raw stream has no stamps
        yield start, image  # type: ignore[misc]
        more, image = capture.read()
    yield start + step, None


def _live(capture: cv2.VideoCapture, device: int | str) -> Frames:
    due = 0.0
    try:
        while capture.grab():
            if time.monotonic() >= due:
                due = time.monotonic() + PERIOD
                yield capture.retrieve()[1]  # type: ignore[misc]
    finally:
        capture.release()
    raise PokerError(f"camera {device} has stopped; plug it in again")

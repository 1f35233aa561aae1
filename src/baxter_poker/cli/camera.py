"""What `--camera` names."""

from __future__ import annotations

import re
import sys
from importlib.util import find_spec
from pathlib import Path

from baxter_poker.cli.output import print_json, say
from baxter_poker.errors import InputError
from baxter_poker.vision.reader import NetworkReader
from baxter_poker.vision.showing import Showing
from baxter_poker.vision.video import Frames, open_video, open_webcam

_NUMBER = re.compile(r"[0-9]{1,4}")
_TOPIC = re.compile(r"\w*(/\w+)+", re.ASCII)


def is_video(source: str) -> bool:
    return not _NUMBER.fullmatch(source) and Path(source).expanduser().is_file()


def open_camera(source: str) -> Frames:
    """A webcam's number or device, a video file, or a topic of `sensor_msgs/Image`."""
    path = Path(source).expanduser()
    if _NUMBER.fullmatch(source):
        return open_webcam(int(source))
    if path.is_char_device():
        return open_webcam(source)
    if path.exists() or not _TOPIC.fullmatch(source):
        return open_video(path)
    if not (find_spec("rospy") and find_spec("sensor_msgs")):
        raise InputError(f"there is no file {source}, and a topic needs ROS; source its setup.bash")
    from baxter_poker.ros.drivers.topic_camera import open_topic

    return open_topic(source)


def print_cards_shown(source: str, as_json: bool) -> None:
    """A line for each, as soon as the frames agree on it."""
    frames, showing = open_camera(source), Showing(NetworkReader(chips=False))
    trouble, found = "", False
    for image in frames:
        if image is not None:
            showing.see(image)
            showing.take(cards := showing.agreed())
            for card, confidence, *_ in cards:
                found = True
                if as_json:
                    print_json({"card": str(card), "confidence": round(confidence, 4)})
                else:
                    print(f"{card} ({confidence:.2f})")
            sys.stdout.flush()
        before, trouble = trouble, "That card cannot be read; show it again." * showing.unreadable
        trouble = f"{source} sends no picture." if image is None else trouble
        if trouble not in ("", before):
            say(trouble)
    if not found:
        say(f"No card was read in {source}. Each must be in view for a second or more.")

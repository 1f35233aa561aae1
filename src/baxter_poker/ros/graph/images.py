"""Between pictures and `sensor_msgs/Image`.

cv_bridge does the same, but loads the system's OpenCV beside pip's: 50 MB in every node.
"""

from __future__ import annotations

from typing import Any

import numpy as np
import rospy
from sensor_msgs.msg import Image as ImageMessage
from std_msgs.msg import Header

from baxter_poker.errors import InputError
from baxter_poker.geometry.poses import Image
from baxter_poker.vision.images import to_bgr

_CHANNELS = {"bgra": 4, "rgba": 4, "8UC4": 4, "bgr": 3, "rgb": 3, "8UC3": 3, "yuv422": 2}


def header_now(frame: str) -> Any:
    return Header(0, rospy.get_rostime(), frame)


def to_image_message(image: Image, header: Any, encoding: str = "bgr8") -> Any:
    height, width = image.shape[:2]
    return ImageMessage(header, height, width, encoding, False, image[0].nbytes, image.tobytes())


def from_image_message(message: Any) -> Image:
    """In 8-bit BGR. Raises `InputError` if the message holds no such picture."""
    encoding, height, width = message.encoding, message.height, message.width
    channels = next((n for name, n in _CHANNELS.items() if encoding.startswith(name)), 1)
    size = 2 if encoding.endswith("16") else 1
    kind = np.dtype(f"{'>' if message.is_bigendian else '<'}u{size}")
    strides = (message.step, channels * size, size)
    try:
        pixels: Any = np.ndarray((height, width, channels), kind, message.data, strides=strides)
    except (TypeError, ValueError):
        raise InputError(f"a {width}x{height} frame is cut off; mend its publisher") from None
    return to_bgr(pixels, encoding)

import numpy as np
import pytest

from baxter_poker.errors import InputError

pytest.importorskip("baxter_poker.msg")
images = pytest.importorskip("baxter_poker.ros.graph.images")

BGR = np.random.default_rng(1).integers(0, 256, (4, 6, 3), np.uint8)


@pytest.mark.parametrize(
    ("encoding", "channels"),
    [("bgr8", [0, 1, 2]), ("8UC3", [0, 1, 2]), ("rgb8", [2, 1, 0]), ("rgba8", [2, 1, 0, 0])],
)
def test_a_picture_comes_back_as_bgr(encoding, channels):
    message = images.to_image_message(BGR[..., channels], None, encoding)
    assert (images.from_image_message(message) == BGR).all()


@pytest.mark.parametrize("order", "<>")
def test_padded_rows_and_either_byte_order_are_obeyed(order):
    grey = BGR[..., 0].astype("u2") * 256 + 7
    message = images.to_image_message(grey.astype(f"{order}u2"), None, "mono16")
    message.width, message.is_bigendian = 5, order == ">"
    assert (images.from_image_message(message) == BGR[:, :5, :1]).all()


def test_a_frame_that_is_cut_off_is_refused():
    message = images.to_image_message(BGR, None)
    message.data = message.data[:-1]
    with pytest.raises(InputError, match="cut off"):
        images.from_image_message(message)

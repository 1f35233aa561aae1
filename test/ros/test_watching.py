import numpy as np
import pytest

from baxter_poker.perception.hand_watch import FixedWatch

pytest.importorskip("baxter_poker.msg")
images = pytest.importorskip("baxter_poker.ros.graph.images")
watching = pytest.importorskip("baxter_poker.ros.nodes.watch_loop")


def test_the_extra_cameras_frames_become_verdicts_and_a_useless_one_is_skipped(table, monkeypatch):
    callbacks, verdicts = {}, []

    def subscribe(topic, kind, callback, **options):
        callbacks[topic] = callback

    monkeypatch.setattr(watching.rospy, "Subscriber", subscribe)
    watch = FixedWatch("20 200 620 200 620 330 20 330", table)
    watching.ExtraCamera("/above", watch, verdicts.append)
    bare = np.full((480, 640, 3), (20, 95, 60), np.uint8)
    bare[330:] = 200
    reached = bare.copy()
    reached[170:, 300:335] = (90, 60, 40)
    frames = [(bare, "rgb8"), (np.ones((48, 64), "f4"), "32FC1"), (reached, "rgb8")]
    for pixels, encoding in [*frames, (0 * bare, "rgb8")]:
        callbacks["/above"](images.to_image_message(pixels, None, encoding))
    assert [(verdict.camera, verdict.hand, verdict.blind) for verdict in verdicts] == [
        ("extra", False, False),
        ("extra", True, False),
        ("extra", False, True),
    ]

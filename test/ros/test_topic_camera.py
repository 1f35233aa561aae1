import subprocess
import sys

import pytest

from baxter_poker.ros.launching.launcher import launch, ros_available

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not ros_available(), reason="needs ROS")]

WEBCAM = """
import cv2, numpy, rospy
from sensor_msgs.msg import Image
from baxter_poker.holdem.cards import parse_card
from baxter_poker.ros.graph.images import to_image_message
from baxter_poker.sim.world.artwork import card_picture

face = numpy.hsplit(card_picture(parse_card("Qh")), 2)[0]
frame = to_image_message(cv2.copyMakeBorder(face, *[60] * 4, cv2.BORDER_CONSTANT), None, "rgb8")
rospy.init_node("webcam")
publisher = rospy.Publisher("/webcam/image_raw", Image, queue_size=1)
print(flush=True)
while not rospy.is_shutdown():
    publisher.publish(frame)
    rospy.sleep(0.1)
"""


def test_cards_are_read_from_a_topic_and_a_wrong_one_is_refused(tmp_path):
    (tmp_path / "master.launch").write_text("<launch/>")
    read = [sys.executable, "-m", "baxter_poker", "read", "--camera"]
    with launch(tmp_path / "master.launch", {}, tmp_path) as graph:
        how = {"env": graph.environment, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([sys.executable, "-c", WEBCAM], **how) as webcam:
            try:
                webcam.stdout.readline()
                wrong = subprocess.run([*read, "/webcam/image"], stderr=subprocess.PIPE, **how)
                with subprocess.Popen([*read, "/webcam/image_raw"], **how) as reader:
                    try:
                        line = reader.stdout.readline()
                    finally:
                        reader.kill()
            finally:
                webcam.kill()
    assert line.startswith("Qh")
    assert wrong.returncode == 2
    assert "choose from /webcam/image_raw" in wrong.stderr

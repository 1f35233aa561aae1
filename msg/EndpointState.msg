# A gripper's pose, speed and load, in the base frame.
# Must keep the MD5 sum of baxter_core_msgs/EndpointState.

Header header
geometry_msgs/Pose pose
geometry_msgs/Twist twist
geometry_msgs/Wrench wrench

# What the robot is steering an arm away from.
# Must keep the MD5 sum of baxter_core_msgs/CollisionAvoidanceState.

Header header
bool other_arm
string[] collision_object

# Where the head points, and whether it moves.
# Must keep the MD5 sum of baxter_core_msgs/HeadState.

float32 pan
bool isTurning
bool isNodding
bool isPanEnabled

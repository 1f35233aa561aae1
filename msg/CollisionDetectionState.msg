# Whether an arm has felt an impact.
# Must keep the MD5 sum of baxter_core_msgs/CollisionDetectionState.

Header header
bool collision_state

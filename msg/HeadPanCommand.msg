# Where to turn the head, in radians.
# Must keep the MD5 sum of baxter_core_msgs/HeadPanCommand.

float32 MAX_SPEED_RATIO=1.0
float32 MIN_SPEED_RATIO=0.0
uint8 REQUEST_PAN_DISABLE=0
uint8 REQUEST_PAN_ENABLE=1
uint8 REQUEST_PAN_VOID=2

float32 target
float32 speed_ratio
uint8 enable_pan_request

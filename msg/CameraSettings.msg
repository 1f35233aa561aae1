# The mode in which to open a camera.
# Must keep the MD5 sum of baxter_core_msgs/CameraSettings.

int32 width
int32 height
float32 fps
CameraControl[] controls

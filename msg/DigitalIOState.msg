# A button or a light.
# Must keep the MD5 sum of baxter_core_msgs/DigitalIOState.

int8 OFF=0
int8 ON=1
int8 PRESSED=1
int8 UNPRESSED=0

int8 state
bool isInputOnly

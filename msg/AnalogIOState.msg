# The reading of an analogue input or output.
# Must keep the MD5 sum of baxter_core_msgs/AnalogIOState.

time timestamp
float64 value
bool isInputOnly

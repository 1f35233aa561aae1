# Sets the named output.
# Must keep the MD5 sum of baxter_core_msgs/AnalogOutputCommand.

string name
uint16 value

# Switches the named output.
# Must keep the MD5 sum of baxter_core_msgs/DigitalOutputCommand.

string name
bool value

# The buttons, wheel and lights of one navigator.
# Must keep the MD5 sum of baxter_core_msgs/NavigatorState.

string[] button_names
bool[] buttons
uint8 wheel
string[] light_names
bool[] lights

# What kind of gripper is fitted, and what it can do.
# Must keep the MD5 sum of baxter_core_msgs/EndEffectorProperties.

uint8 NO_GRIPPER=0
uint8 SUCTION_CUP_GRIPPER=1
uint8 ELECTRIC_GRIPPER=2
uint8 PASSIVE_GRIPPER=3

uint32 id
uint8 ui_type
string manufacturer
string product
string serial_number
string hardware_rev
string firmware_rev
string firmware_date
bool has_calibration
bool controls_grip
bool senses_grip
bool reverses_grip
bool controls_force
bool senses_force
bool controls_position
bool senses_position
string properties

# A gripper's state. Its flags take the three STATE values; `state` is JSON.
# Must keep the MD5 sum of baxter_core_msgs/EndEffectorState.

uint8 STATE_FALSE=0
uint8 STATE_TRUE=1
uint8 STATE_UNKNOWN=2
float32 POSITION_CLOSED=0.0
float32 POSITION_OPEN=100.0
float32 FORCE_MIN=0.0
float32 FORCE_MAX=100.0

time timestamp
uint32 id
uint8 enabled
uint8 calibrated
uint8 ready
uint8 moving
uint8 gripping
uint8 missed
uint8 error
uint8 reverse
float32 position
float32 force
string state
string command
string command_sender
uint32 command_sequence

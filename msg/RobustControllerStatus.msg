# The progress of one of the robot's own routines.
# Must keep the MD5 sum of baxter_core_msgs/RobustControllerStatus.

int32 NOT_COMPLETE=0
int32 COMPLETE_W_FAILURE=1
int32 COMPLETE_W_SUCCESS=2

bool isEnabled
int32 complete
string controlUid
bool timedOut
string[] errorCodes
string[] labels

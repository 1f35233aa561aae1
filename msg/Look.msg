# One request to the vision node, with all that is needed to answer it again.
Header header
uint8 version      # of what the strings hold: 1
uint32 number      # from 1, in each life of the node
string request     # such as read, locate or glance
string arguments   # in JSON, as are the next two
string answer
string table
string robot_description
std_msgs/Header[] frames  # of the pictures on /poker/looks/compressed, in order
sensor_msgs/CameraInfo[] camera_infos  # one for each of those
sensor_msgs/JointState[] joints        # one arm's, each time that they were asked for, and at the end

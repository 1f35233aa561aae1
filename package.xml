<?xml version="1.0"?>
<package format="3">
  <name>baxter_poker</name>
  <version>0.1.0</version>
  <description>
    A Baxter robot plays Texas Hold'em against a person, with ordinary cards and chips.
  </description>
  <maintainer email="maintainers@baxter-poker.example">The baxter_poker maintainers</maintainer>
  <license file="LICENSE">BSD-3-Clause</license>

  <buildtool_depend>catkin</buildtool_depend>
  <buildtool_depend>python3-setuptools</buildtool_depend>
  <build_depend>message_generation</build_depend>
  <build_export_depend>message_runtime</build_export_depend>

  <depend>actionlib_msgs</depend>
  <depend>geometry_msgs</depend>
  <depend>sensor_msgs</depend>
  <depend>std_msgs</depend>

  <exec_depend>actionlib</exec_depend>
  <exec_depend>cv_bridge</exec_depend>
  <exec_depend>message_runtime</exec_depend>
  <exec_depend>rosbag</exec_depend>
  <exec_depend>rosgraph</exec_depend>
  <exec_depend>rosgraph_msgs</exec_depend>
  <exec_depend>roslaunch</exec_depend>
  <exec_depend>rospy</exec_depend>
  <exec_depend>std_srvs</exec_depend>

  <!-- The Python libraries come from pip, in the versions that pyproject.toml gives. -->
  <exec_depend>libosmesa6-dev</exec_depend>
  <exec_depend>python3-pip</exec_depend>
  <exec_depend>python3-venv</exec_depend>

  <test_depend>rostest</test_depend>
</package>

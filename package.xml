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
  <exec_depend>diagnostic_msgs</exec_depend>
  <exec_depend>message_runtime</exec_depend>
  <exec_depend>rosbag</exec_depend>
  <exec_depend>rosgraph</exec_depend>
  <exec_depend>rosgraph_msgs</exec_depend>
  <exec_depend>roslaunch</exec_depend>
  <exec_depend>rospy</exec_depend>
  <exec_depend>rviz</exec_depend>
  <exec_depend>std_srvs</exec_depend>
  <exec_depend>tf2_msgs</exec_depend>
  <exec_depend>visualization_msgs</exec_depend>

  <exec_depend>libosmesa6-dev</exec_depend>
  <exec_depend>python3-pip</exec_depend>
  <exec_depend>python3-venv</exec_depend>

  <!-- pyproject.toml has the versions, most of them newer than Noetic's: `./run setup` installs
       those. msgspec, tomli and treys have no rosdep key. -->
  <exec_depend>python3-bs4</exec_depend>
  <exec_depend>python3-defusedxml</exec_depend>
  <exec_depend>python3-flask</exec_depend>
  <exec_depend>python3-matplotlib</exec_depend>
  <exec_depend>python3-mujoco-pip</exec_depend>
  <exec_depend>python3-numba</exec_depend>
  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-onnxruntime-pip</exec_depend>
  <exec_depend>python3-opencv</exec_depend>
  <exec_depend>python3-pil</exec_depend>
  <exec_depend>python3-psutil</exec_depend>
  <exec_depend>python3-scipy</exec_depend>
  <exec_depend>python3-tqdm</exec_depend>
  <exec_depend>python3-werkzeug</exec_depend>
  <exec_depend>python3-yaml</exec_depend>

  <test_depend>rostest</test_depend>
</package>

<launch>
  <!-- The whole game on a simulated Baxter. It also takes the arguments of playing_nodes.launch. -->
  <arg name="world" default="mujoco"/>
  <arg name="opponent" default="human"/>
  <arg name="faults" default=""/>
  <arg name="speed" default="1"/>
  <arg name="robot" default="drawn"/>
  <arg name="room" default="plain"/>
  <arg name="tip_error" default=""/>
  <arg name="gui" default="false"/>
  <arg name="private_master" default="false"/>

  <!-- Run as this file is read, so that /use_sim_time never reaches a real robot's master. -->
  <param name="/simulator/alone" command="python3 -m baxter_poker.ros.launching.master" unless="$(arg private_master)"/>
  <param name="/use_sim_time" value="true"/>
  <node pkg="baxter_poker" type="simulator_node" name="simulator" required="true" output="screen">
    <param name="world" type="str" value="$(arg world)"/>
    <param name="opponent" type="str" value="$(arg opponent)"/>
    <param name="faults" type="str" value="$(arg faults)"/>
    <param name="speed" type="str" value="$(arg speed)"/>
    <param name="robot" type="str" value="$(arg robot)"/>
    <param name="room" type="str" value="$(arg room)"/>
    <param name="tip_error" type="str" value="$(arg tip_error)"/>
    <param name="gui" type="str" value="$(arg gui)"/>
  </node>
  <include file="$(find baxter_poker)/launch/playing_nodes.launch" pass_all_args="true"/>
</launch>

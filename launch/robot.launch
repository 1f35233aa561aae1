<launch>
  <!-- The game on a real Baxter; docs/real-robot.md is the guide. It also takes the arguments of
       playing_nodes.launch. Nothing here enables the robot or sets /use_sim_time. -->
  <arg name="start_stopped_by" default="pause"/>
  <arg name="driver" default="auto"/>
  <arg name="state_timeout" default="0.5"/>
  <arg name="touch_sensors" default="true"/>
  <arg name="camera_services" default="true"/>
  <arg name="camera_fps" default="5"/>
  <arg name="camera_exposure" default="-1"/>

  <group ns="/poker/robot">
    <param name="driver" type="str" value="$(arg driver)"/>
    <param name="state_timeout" type="str" value="$(arg state_timeout)"/>
    <param name="touch_sensors" type="str" value="$(arg touch_sensors)"/>
    <param name="camera_services" type="str" value="$(arg camera_services)"/>
    <param name="camera_fps" type="str" value="$(arg camera_fps)"/>
    <param name="camera_exposure" type="str" value="$(arg camera_exposure)"/>
  </group>
  <include file="$(find baxter_poker)/launch/playing_nodes.launch" pass_all_args="true"/>
</launch>

<launch>
  <!-- The game on Rethink's own baxter_simulator, which gazebo:=false expects to be running
       already. It takes robot.launch's arguments. docs/real-robot.md says what has been tried. -->
  <arg name="gazebo" default="true"/>
  <arg name="table" default="$(find baxter_poker)/config/baxter_sim.yaml"/>

  <group if="$(arg gazebo)">
    <param name="/simulator/alone" command="python3 -m baxter_poker.ros.launching.master"/>
    <!-- Found by eval, because it is no dependency of this package. -->
    <include file="$(eval find('baxter_gazebo') + '/launch/baxter_world.launch')"/>
  </group>
  <include file="$(find baxter_poker)/launch/robot.launch" pass_all_args="true">
    <arg name="touch_sensors" value="false"/>
    <arg name="camera_services" value="false"/>
  </include>
</launch>

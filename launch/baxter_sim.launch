<launch>
  <!-- The game on a Noetic port of Rethink's baxter_simulator, which gazebo:=false expects to be
       running already. It takes robot.launch's arguments. docs/real-robot.md names the port. -->
  <arg name="gazebo" default="true"/>
  <arg name="gui" default="true"/>
  <arg name="table" default="$(find baxter_poker)/config/baxter_sim.yaml"/>

  <!-- Not baxter_world.launch: Rethink's calls xacro.py, and the port's is not well-formed XML.
       The packages are found by eval, because they are no dependencies of this one. -->
  <group if="$(arg gazebo)">
    <param name="/simulator/alone" command="python3 -m baxter_poker.ros.launching.master"/>
    <param name="/rethink/software_version" value="1.2.0"/>
    <param name="/robot_description"
           command="$(eval 'xacro ' + find('baxter_description') + '/urdf/baxter.urdf.xacro gazebo:=true')"/>
    <include file="$(eval find('gazebo_ros') + '/launch/empty_world.launch')">
      <arg name="world_name" value="$(eval find('baxter_gazebo') + '/worlds/baxter.world')"/>
      <arg name="gui" value="$(arg gui)"/>
    </include>
    <node pkg="$(eval 'gazebo_ros')" type="spawn_model" name="urdf_spawner"
          args="-urdf -param /robot_description -model baxter -z 0.93"/>
    <include file="$(eval find('baxter_sim_hardware') + '/launch/baxter_sdk_control.launch')">
      <arg name="gui" value="$(arg gui)"/>
    </include>
  </group>
  <include file="$(find baxter_poker)/launch/robot.launch" pass_all_args="true">
    <arg name="touch_sensors" value="false"/>
    <arg name="camera_services" value="false"/>
  </include>
</launch>

<launch>
  <!-- The whole game in Gazebo; gui:=true opens its window. It takes sim.launch's arguments. -->
  <include file="$(find baxter_poker)/launch/sim.launch" pass_all_args="true">
    <arg name="world" value="gazebo"/>
  </include>
</launch>

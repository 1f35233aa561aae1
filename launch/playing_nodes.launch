<launch>
  <!-- The nodes that play, on whichever Baxter the master has. docs/ros.md lists the arguments. -->
  <arg name="policy" default="ichen"/>
  <arg name="game" default="limit"/>
  <arg name="people" default="1"/>
  <arg name="dealer" default="human"/>
  <arg name="chips" default="real"/>
  <arg name="no_screen" default="false"/>
  <arg name="hands" default="0"/>
  <arg name="seed" default="$(eval int(anon('seed').split('_')[-1]) % 1000000000)"/>
  <arg name="profile" default=""/>
  <arg name="pseudonym" default=""/>
  <arg name="study" default=""/>
  <arg name="participant" default=""/>
  <arg name="resume" default=""/>
  <arg name="start_stopped_by" default=""/>
  <arg name="table" default=""/>
  <arg name="log" default=""/>
  <arg name="cwd" default="$(optenv PWD)"/>
  <arg name="speech" default="false"/>
  <arg name="bag" default=""/>
  <arg name="bag_frames" default="false"/>
  <arg name="rviz" default="false"/>
  <arg name="show_hole_cards" default="false"/>
  <arg name="vision" default="true"/>
  <arg name="decision" default="true"/>
  <arg name="arm" default="true"/>
  <arg name="answer_timeout" default="15"/>
  <arg name="extra_camera" default=""/>
  <arg name="extra_region" default=""/>
  <arg name="host" default="127.0.0.1"/>
  <arg name="port" default="8765"/>

  <group ns="poker" clear_params="true">
    <param name="policy" type="str" value="$(arg policy)"/>
    <param name="game" type="str" value="$(arg game)"/>
    <param name="people" type="str" value="$(arg people)"/>
    <param name="dealer" type="str" value="$(arg dealer)"/>
    <param name="chips" type="str" value="$(arg chips)"/>
    <param name="no_screen" type="str" value="$(arg no_screen)"/>
    <param name="hands" type="str" value="$(arg hands)"/>
    <param name="seed" type="str" value="$(arg seed)"/>
    <param name="profile" type="str" value="$(arg profile)"/>
    <param name="pseudonym" type="str" value="$(arg pseudonym)"/>
    <param name="study" type="str" value="$(arg study)"/>
    <param name="participant" type="str" value="$(arg participant)"/>
    <param name="resume" type="str" value="$(arg resume)"/>
    <param name="start_stopped_by" type="str" value="$(arg start_stopped_by)"/>
    <param name="table" type="str" value="$(arg table)"/>
    <param name="log" type="str" value="$(arg log)"/>
    <param name="cwd" type="str" value="$(arg cwd)"/>
    <param name="speech" type="str" value="$(arg speech)"/>
    <param name="extra_camera" type="str" value="$(arg extra_camera)"/>
    <param name="extra_region" type="str" value="$(arg extra_region)"/>
    <param name="show_hole_cards" type="str" value="$(arg show_hole_cards)"/>
    <param name="launched/vision" type="bool" value="$(arg vision)"/>
    <param name="launched/decision" type="bool" value="$(arg decision)"/>
    <param name="launched/arm" type="bool" value="$(arg arm)"/>
    <param name="answer_timeout" type="str" value="$(arg answer_timeout)"/>
    <param name="host" type="str" value="$(arg host)"/>
    <param name="port" type="str" value="$(arg port)"/>

    <node pkg="baxter_poker" type="vision_node" name="vision" respawn="true" output="screen" if="$(arg vision)"/>
    <node pkg="baxter_poker" type="decision_node" name="decision" respawn="true" output="screen" if="$(arg decision)"/>
    <node pkg="baxter_poker" type="arm_node" name="arm" respawn="true" output="screen" if="$(arg arm)"/>
    <node pkg="baxter_poker" type="web_node" name="web" respawn="true" output="screen"/>
    <node pkg="baxter_poker" type="game_node" name="game" respawn="true" output="screen"/>
    <node pkg="rviz" type="rviz" name="rviz" args="-d '$(find baxter_poker)/config/poker.rviz'" if="$(arg rviz)"/>
    <arg name="_bag" value="$(eval bag if str(bag).startswith('/') else '%s/%s' % (cwd, bag))"/>
    <arg name="_frames" value="$(eval '/poker/looks /poker/looks/compressed' if bag_frames else '')"/>
    <node pkg="rosbag" type="record" name="recorder" if="$(eval bag != '')"
          args="-O '$(arg _bag)' -e '/poker/(state|whole_table|answer|order|receipts|arm_status|watch|.*/(goal|result))|/robot/(state|joint_states)' $(arg _frames)"/>
  </group>
</launch>

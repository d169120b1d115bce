<!-- Run this on the PR2's own computer, c1, so that no network lies between the guard and the arm. -->
<launch>
  <arg name="config" default="" doc="The YAML file that Étude is given, by its full path"/>
  <arg name="side" default="" doc="The working arm, l or r; by default that file's pr2.side"/>

  <node name="etude_guard" pkg="etude" type="guard" args="'--config=$(arg config)' --side=$(arg side)"
        output="screen" respawn="true" respawn_delay="1"/>
</launch>

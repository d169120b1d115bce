side: l                       # the working arm, l or r; it takes the place of {side} in the names
charging_pose: null           # [x, y, heading in degrees] on the map; without one, a low robot waits where it stands
liveness_seconds: 5           # an action server or a sensor that is silent for this long is dead; a slow one may miss 3 reports too
grip_effort: 50               # newtons
microphone: null              # for exploring objects, such as {topic: audio, rate: 16000, channels: 1}
names:
  move_base: move_base
  base_command: base_controller/command
  base_scan: base_scan
  map: map
  head_trajectory: head_traj_controller/joint_trajectory_action
  torso: torso_controller/position_joint_action
  gripper: "{side}_gripper_controller/gripper_action"
  left_trajectory: l_arm_controller/joint_trajectory_action
  right_trajectory: r_arm_controller/joint_trajectory_action
  joint_controller: "{side}_arm_controller"
  compliant_controller: etude_{side}_arm_controller  # the guard node loads it
  switch_controller: pr2_controller_manager/switch_controller
  list_controllers: pr2_controller_manager/list_controllers
  guard: etude_guard
  joint_states: joint_states
  pressure: pressure/{side}_gripper_motor
  accelerometer: accelerometer/{side}_gripper_motor
  power: power_state
  motors_halted: pr2_ethercat/motors_halted
  network_cable: network/connected
  description: robot_description
  clicked_point: clicked_point
frames:
  map: map
  odometry: odom_combined
  base: base_footprint
  torso: torso_lift_link
  tool: "{side}_gripper_tool_frame"
guard:                        # the guard node reads this section too, and refuses any goal beyond it
  reach_low: [0.2, -0.9, -0.7]  # opposite corners of a box in the torso's frame
  reach_high: [1.2, 0.9, 0.85]
  max_speed: 0.25
  max_force: 60
  heartbeat_seconds: 1.0      # after this much silence from Étude, the arm stops pushing
base:                         # for the final alignment; move_base has limits of its own
  max_speed: 0.15
  max_turn_speed: 0.4
  max_shift: 1.0
  tolerance: 0.005
  tolerance_degrees: 0.5
  half_width: 0.334
  margin: 0.05                # nothing that the base laser sees may come closer to the base
arms:
  # Shoulder pan and lift, upper-arm roll, elbow flex, forearm roll, wrist flex and roll. All but the ready poses,
  # and the order of the routes, are those of pr2_tuck_arms_action (PR2/pr2_common_actions, BSD).
  poses:
    l_tucked: [0.06024, 1.248526, 1.78907, -1.683386, -1.7343417, -0.0962141, -0.0864407]
    l_clear: [0.4, 1.0, 0.0, -2.05, 0.0, -0.1, 0.0]
    l_ready: [1.27, 0.21, 1.35, -2.05, 2.93, -0.79, 1.98]
    r_tucked: [-0.023593, 1.10728, -1.5566882, -2.124408, -1.4175, -1.8417, 0.21436]
    r_approach: [0.039, 1.1072, 0.0, -2.067, -1.231, -1.998, 0.369]
    r_clear: [-0.4, 1.0, 0.0, -2.05, 0.0, -0.1, 0.0]
    r_raised: [-0.4, 0.0, 0.0, -2.05, 0.0, -0.1, 0.0]
    r_ready: [-1.27, 0.21, -1.35, -2.05, -2.93, -0.79, -1.98]
  tuck: [r_raised, l_clear, l_tucked, r_clear, r_approach, r_tucked]
  untuck:                     # the left arm is tucked under the right one
    l: [r_raised, l_clear, r_approach, r_tucked, l_ready]
    r: [r_approach, r_clear, r_ready]
  waypoint_seconds: 2.5
cameras:
  colour:
    frame: high_def_optical_frame
    image: request_image      # prosilica/request_image and prosilica/camera_info, with an older driver
    polled: true
    info: camera_info
    driver: prosilica_driver
    manual: {auto_exposure: false, auto_gain: false, gain: 0, auto_whitebalance: false}
    max_exposure: 0.05
    settle_seconds: 0
  light: null                 # a second camera for fixed exposures, where the first cannot hold one
  cloud:
    frame: narrow_stereo_optical_frame
    points: narrow_stereo_textured/points2
    projector: camera_synchronizer_node
    settle_seconds: 0.3

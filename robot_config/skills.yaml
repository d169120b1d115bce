toggle:
  <<: &switch
    touch_radius: 0.15
    stance: [0.78, 0.10]      # where the mechanism is, ahead of the base and towards the working arm's side
    torso: null               # chosen from the mechanism's height; the robot stands nearer to a high or a low one
    shoulder_offset: 0.05     # how far above the mechanism that puts the shoulders
    hand_roll_degrees: 0
    clearance: 0.10           # the hand moves freely this far in front of the wall
    hand_radius: 0.04         # the closed fingertips stay this far from a keep-out
    one_motion: true          # both actions move alike, and differ in where they begin
    light_ratio: 1.12         # a lamp that lights everything alike must change the light by this factor
    lamp_seconds: 15          # how long to wait for a lamp to follow its lever
    exposures: [0.005, 0.03]  # seconds, for judging the light
  actions:                    # half the width and height of where each works, roughly
    on: {expected_size: [0.02, 0.03]}
    off: {expected_size: [0.02, 0.03]}
  slide: 0.15
  slide_speed: 0.10
  slide_force: 25
  spike: 20                   # m/s²
rocker:
  <<: *switch
  actions:
    on: {expected_size: [0.02, 0.02]}
    off: {expected_size: [0.02, 0.02]}
  press_pressure: 6000        # raw fingertip counts
drawer:
  touch_radius: 0.25
  stance: [0.90, 0.10]
  torso: null
  shoulder_offset: 0.28       # level with the shoulders, the elbow cannot fold far enough to draw the hand back
  hand_roll_degrees: 90
  clearance: 0.30
  hand_radius: 0.07           # the gripper opens
  actions:
    open: {expected_size: [0.04, 0.02]}
    close: {expected_size: [0.10, 0.06]}
  travel: 0.10                # a pull or push counts after this much in contact
  pull: 0.18
  speed: 0.10
  push_force: 30
  empty_gap: 0.003            # a smaller gap between the fingers holds nothing

errors:                     # standard deviations
  localisation: 0.025       # drawn anew on each arrival
  localisation_degrees: 2.0
  odometry: 0.002           # of a short shift of the base
  odometry_degrees: 0.2
  hand_eye: 0.008           # fixed for a room
  arm: 0.003                # drawn anew for each move to a point
  hint: 0.010               # of the laser spot
  disparity: 0.25           # pixels
  exposure: 0.01            # drift, as a fraction
  effort: 0.15              # N m; drawn for each sample of a recording, and once more for all of it, as friction
  pressure: 30              # raw counts, likewise
  acceleration: 0.05        # m/s², for each sample of a recording
joint_friction: [2, 2, 1.5, 1.5, 1, 1, 1]  # N m, from the shoulder to the wrist; a guess
# Both calibrations are those of a real PR2, pr1040 of the JSK lab (jsk-ros-pkg/jsk_pr2eus, BSD).
colour_camera: {width: 2448, height: 2050, fx: 2272.52461, fy: 2274.04859, cx: 1204.46664, cy: 981.29473,
                distortion: [-0.34802, 0.11025, 0.00345, -0.00044, 0.0]}
stereo_camera: {width: 640, height: 480, fx: 925.65739, fy: 925.51017, cx: 334.71216, cy: 234.43361,
                distortion: [-0.45491, 0.23075, 0.00168, 0.00096, 0.0]}
stereo_baseline: 0.09
max_exposure: 0.05          # a lit wall takes about 0.02 s
holds_exposure: true        # if false, the camera meters for itself, and reports the exposure that was asked for
drive_speed: 0.3
turn_speed: 0.5
battery_hours: 2.0
charging_hours: 1.5

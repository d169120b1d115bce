max_actions: 40
first_tasks: 30
handing_over_seconds: 5
min_confidence: 0.8

classifier:
  kind: ridge
  hold_out: object
  ridge_penalty: 0.04
  degree_penalty: 2
  kernel_width: 1.3
  svm_penalty: 10
  svm_folds: 5

calibrated: &calibrated
  report_reward: 10000
  trust: 1.0
  strangers: 0.5
  overlap: 0.6
  curiosity: 2.5
  assumed_objects: 5

# The PR2's actions take a quarter of the datasets' seconds, and each tells either much or nothing.
calibrated_at_table:
  <<: *calibrated
  report_reward: 400
  curiosity: 1.3

# The settings of the paper's authors.
itrs:
  alpha: 6
  beta: 30
  delta: 200
  report_reward: 300
  discount: 0.99
  pseudocount: 5
  sharing: false
  recall: false
  base_rates: false
  always_shaped: true

# The same with every privilege of `calibrated` that helps it, retuned on CY101 for accuracy.
itrs_tuned: &itrs_tuned
  alpha: 20
  beta: 30
  delta: 200
  report_reward: 1000
  discount: 0.99
  pseudocount: 2
  sharing: true
  recall: true
  base_rates: false
  always_shaped: false

itrs_tuned_at_table:
  <<: *itrs_tuned
  alpha: 0
  beta: 0
  report_reward: 400
  pseudocount: 0.5

random_seconds: 50

benchmark:
  batches: 10
  batch_tasks: 40
  test_repeats: 5
  questions: 8
  robot_objects: 100
  robot_trials: 2
  robot_hours: 2

table: null                   # such as {spot: [5.9, 3.6, 0.75], heading: 90, light: rocker}

handling:
  stance: [0.75, 0.10]
  torso: 0.2
  reach: 0.15
  stray: 0.035
  dark_level: 0.4
  open_gap: 0.088
  lift: 0.10
  hold_seconds: 1.0
  shake: 0.07
  shake_speed: 0.25
  shakes: 3
  drop: 0.02
  push: 0.03
  push_force: 15
  press_force: 20
  recoveries: 2
  assumed_attempts: 3

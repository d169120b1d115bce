features:
  cloud_spacing: 0.005
  candidates: 1500
  prior_sigma: 0.1          # of the Gaussian around the mean of past successes
  uniform_share: 0.3
  windows: [41, 81, 161, 321]
  patch: 31
  components: 50
gamma: 0.25                 # of the SVM's RBF kernel; `etude bench svm` compares others
registration:
  drift: [0.04, 0.006]      # how far off a visit expects the mechanism, sideways and vertically (standard deviations)
  max_turn_degrees: 0       # a robot knows its tilt and distance; hand-held photographs need both searched
  max_scale: 1
  min_match: 0.45           # a correlation of edges below this is unsure
anchored:
  confidence: 0.99          # practice goes on until the best point is this sure to work...
  fresh_visits: 2           # ...and has worked on this many later visits
  wrong_verdicts: 0.03
  hand_error: 0.004         # standard deviation of the arm and the registration together
random_trials: 60           # for each action; the `random` baseline has no stopping rule of its own

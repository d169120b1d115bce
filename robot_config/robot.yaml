tick_period: 0.2            # the longest wait between ticks; a command that ends cuts it short
base_radius: 0.5            # the free space that a proposed pose needs
approach_margin: 0.25       # the robot navigates to this far behind where it works, then squares up
practice_distance: 1.0      # from there to each proposed practice pose
low_battery: 0.2            # below this, the robot parks at the charging pose as soon as its arm is tucked
laser_exposure: 0.006       # short, so that the laser spot is not lost in white
laser_error: 0.010          # how far off a laser hint is expected to be (standard deviation)
map_error: 0.035            # the same for a place known only from the map, such as --point
worst_map_error: 0.15       # keep-outs hold for any error of localisation up to this
heading_error_degrees: 2    # of localisation; it adds to that wherever the map shows no straight wall to go by
recordings_megabytes: 2000  # beyond this, each new run first deletes the oldest runs and pictures of decisions
arm:
  free_speed: 0.2
  touch_speed: 0.05
  max_force: 45             # newtons; no move pushes harder
  contact_pressure: 300     # raw fingertip counts
  open_gap: 0.06
  drawn_back: 0.5           # how far ahead of the base a drawn-back hand is
budgets:                    # every loop has one
  seed_trials: 80
  seed_misses: 18           # in a row, at a part that the robot has seen, before teaching gives up
  queries_per_visit: 6
  inverse_trials: 16
  undo_trials: 12
  check_trials: 4           # at proven points, before a lamp counts as dead
  trials_per_site: 600      # these three are for one `etude practice`
  visits_per_site: 80
  practice_hours: 14
  captures: 3               # in a row, when a frame is dropped or a cloud is empty
  approaches: 4             # in a row, when the robot cannot tell where the site is
  blocked_seconds: 60       # how long to wait for a blocked path
  repeated_failures: 20     # of one kind, with no trial in between, before a site is given up
  recoveries: 40            # of any kind, for one teaching, errand or `etude do`
  attempts: 10              # for one `etude do`
  run_stop_seconds: 3600
  charging_seconds: 14400

"""Measures Étude at ten times its usual size: `python tests/measure_scale.py DIR`. It goes on from what DIR holds.

One process teaches and practises 30 sites in the simulator, ten on each mechanism. It then performs at each in turn
until there are 5,000 trials and a robot day has passed. All of it is recorded as any command is. Three sites in a
workspace of their own come first, to compare with.
"""

import resource
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from py_trees.visitors import VisitorBase

from etude.app.display.output import progress
from etude.app.rigs import RigOptions
from etude.app.session import open_session

SKILLS, SITES, TRIALS, HOURS, SEED = ("toggle", "rocker", "drawer"), 30, 5000, 24, 100


class DecisionTimes(VisitorBase):
    """The processor time from a captured view to a chosen point."""

    def __init__(self):
        super().__init__(full=False)
        self.seconds, self._spent, self._last = [], {}, 0.0

    def run(self, behaviour):
        if behaviour.name in ("Extract features", "Query SVM"):
            self._spent[behaviour.name] = time.process_time() - self._last
        if behaviour.name == "Run behavior" and self._spent:
            self.seconds.append(sum(self._spent.values()))
            self._spent.clear()
        self._last = time.process_time()


def learn(session, skill):
    name, robot = f"{skill} {len(session.store.names()) + 1}", session.rig.robot
    robot.charge = 1.0
    robot.world.set_state(skill, robot.world.mechanisms[skill].initial)
    assert session.teach(skill, skill).succeeded and session.practise([skill]).succeeded
    session.store.rename_site(skill, name)
    return name


def perform(session, sites, times):
    """Both actions twice at each site. Prints a line of figures, and returns whether the full size is reached."""
    store, robot, outcomes = session.store, session.rig.robot, Counter()
    times.seconds.clear()
    for site in sites:
        robot.charge, mechanism = 1.0, store.site(site).skill
        for _ in range(4):
            action = store.history(site).inverse(robot.world.state(mechanism))
            outcomes[session.do(site, action).succeeded and robot.world.state(mechanism) == action] += 1
    trials, hours = store.last_judged_trial_id(), robot.now() / 3600
    print(
        f"{len(sites)} sites, {trials} trials, {hours:.1f} h: {outcomes[False]} of {outcomes.total()} actions failed;"
        f" decisions {median(times.seconds) * 1000:.0f} ms (slowest {max(times.seconds) * 1000:.0f});"
        f" peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000:.0f} MB",
        flush=True,
    )
    return trials >= TRIALS and hours >= HOURS


def main(path):
    times, progress.quiet = DecisionTimes(), True
    with (
        TemporaryDirectory() as small,
        open_session(Path(small), None, RigOptions(seed=SEED), None, [times]) as session,
    ):
        perform(session, [learn(session, skill) for skill in SKILLS], times)
    with open_session(path, None, RigOptions(seed=SEED), None, [times]) as session:
        for number in range(len(session.store.names()), SITES):
            learn(session, SKILLS[number % len(SKILLS)])
        while not perform(session, session.store.names(), times):
            pass
    for folder in ("views", "decisions", "runs"):
        size = sum(file.stat().st_size for file in (path / folder).rglob("*"))
        print(f"{folder}: {size / 1e6:.0f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

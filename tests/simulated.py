"""The simulated PR2, stood before a mechanism without driving there."""

import math
from dataclasses import replace

import numpy as np

from etude.behaviors.skills import load_skills
from etude.behaviors.skills.hand import Hand, plan_stance
from etude.behaviors.skills.senses import sweeps_of, take_scans
from etude.behaviors.skills.skill import Attempt
from etude.learning.history import History, Purpose, Trial
from etude.learning.site import TouchVolume
from etude.perception.geometry import Pose2D
from etude.robot_config.config import load_config
from etude.robot_config.room import load_room
from etude.robots.contract.waiting import finish
from etude.robots.jobs import Routine
from etude.robots.sim.robot import SimRobot

CONFIG = load_config()
SKILLS = load_skills(CONFIG.skills)
LAB = load_room()


def only_errors(*kept):
    """The simulator's settings with every other error at zero."""
    errors = CONFIG.simulator.errors
    zeroed = {name: 0.0 for name in type(errors).model_fields if name not in kept}
    return CONFIG.simulator.model_copy(update={"errors": errors.model_copy(update=zeroed)})


class Bench:
    """One mechanism, with the site frame exactly on it."""

    def __init__(self, name, room=LAB, config=None, seed=0, side="l"):
        self.robot = robot = SimRobot(room, config or only_errors("exposure", "disparity"), seed, side)
        self.world, mechanism = robot.world, room.mechanisms[name]
        self.skill = SKILLS[mechanism.kind]
        self.history = History(self.skill.actions)
        (x, y, z), settings = mechanism.position, self.skill.config
        self.stance, torso = plan_stance(settings, z, 1 if side == "l" else -1)
        robot.place(Pose2D(x, y, math.radians(mechanism.heading)).compose(self.stance.surface.inverse()))
        finish(robot, robot.move_torso(torso))
        if self.skill.part_name == "lever":
            self.stance = replace(self.stance, parts=self._levers())
        self.look()
        self.hand = Hand(robot, self.stance, TouchVolume((0, 0, 0), settings.touch_radius), CONFIG.robot.arm, settings)

    def run(self, steps):
        return finish(self.robot, Routine(steps))

    def _levers(self):
        scans = self.run(take_scans(self.robot, self.stance.to_base((0, 0, 0)), 12))
        camera, _ = self.robot.colour_camera()
        picture = finish(self.robot, self.robot.photograph(camera.region_around(np.array([[1300, 1050]]), 400)))
        levers = self.skill.find_parts(sweeps_of(scans, self.stance), picture.moved(np.linalg.inv(self.stance.matrix)))
        return tuple(sorted(levers, key=lambda lever: abs(lever.y)))

    def look(self):
        finish(self.robot, self.robot.look_at(self.stance.to_base((0, 0, 0))))

    def observe(self):
        return self.run(self.skill.observe(self.robot, self.stance))

    def perform(self, action, point):
        return self.run(self.skill.perform(self.hand, action, point))

    def attempt(self, action, point, purpose=Purpose.QUERY):
        before = self.run(self.skill.before_trial(self.hand, self.history))
        felt = self.run(self.skill.attempt(self.hand, action, point, before))
        return Attempt(Trial(len(self.history.trials), 0, 0, action, purpose, point, 0.0), before, felt)

    def judge(self, attempt):
        """The trial joins the history."""
        after = self.run(self.skill.after_trial(self.hand, attempt, self.history))
        verdict = self.skill.judge(attempt, after, self.history)
        self.history = replace(self.history, trials=(*self.history.trials, attempt.trial.judged(verdict)))
        return verdict

    def changed_since(self, states):
        return {name: state for name, state in self.world.states().items() if state != states[name]}

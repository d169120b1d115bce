"""Guarded moves on the simulator's physics, at the stances that the skills take, with friction in the joints."""

import math

import numpy as np
import pytest
from simulated import CONFIG, LAB, only_errors

from etude.behaviors.skills.hand import plan_stance
from etude.perception.geometry import Pose2D
from etude.robots.anatomy import arm_joints
from etude.robots.contract.waiting import finish
from etude.robots.guard import Ending, GuardedMove
from etude.robots.sim.robot import SimRobot

WALL = Pose2D(7.0, 2.6, 0.0)
PLACES = [("rocker", 0.5), ("rocker", 1.2), ("rocker", 1.35), ("drawer", 0.5), ("drawer", 0.75), ("drawer", 0.9)]


class Wall:
    """The robot before a bare wall, with its hand waiting, as a skill has it at a mechanism of this height."""

    def __init__(self, skill, height, friction=2.0, side="l"):
        self.skill, mirror = getattr(CONFIG.skills, skill), 1 if side == "l" else -1
        self.stance, torso = plan_stance(self.skill, height, mirror)
        self.robot = robot = SimRobot(LAB, only_errors().model_copy(update={"joint_friction": [friction] * 7}), 0, side)
        robot.place(WALL.compose(self.stance.surface.inverse()))
        finish(robot, robot.move_torso(torso))
        self.waiting = self.tool_at(-self.skill.clearance - 0.02, 0.28 * mirror, -0.05)
        finish(robot, robot.untuck(self.waiting, 0.0, math.radians(self.skill.hand_roll_degrees)))
        finish(robot, robot.grip(0.0))

    def tool_at(self, depth, left=0.0, up=0.0):
        return self.stance.to_base((depth - 0.019, left, up))

    def move(self, *arguments, **options):
        """The ending, and the true force at each control period."""
        moving, forces = self.robot.move(GuardedMove(*arguments, **options)), []
        while not moving.done():
            self.robot.wait(0.01)
            forces.append(self.force())
        return moving.result(), forces

    def force(self):
        return self.robot.world.contact_force()[0]

    def joints(self):
        world = self.robot.world
        joints = [(world.data.joint(name), world.model.joint(name)) for name in arm_joints(world.side)]
        return [(joint.qpos[0], *model.range) for joint, model in joints if model.limited[0]]


@pytest.mark.parametrize(("skill", "height"), PLACES)
@pytest.mark.parametrize(("friction", "side"), [(1.0, "r"), (2.0, "l")])
def test_free_moves_end_within_5_mm_clear_of_every_limit_and_are_never_force(skill, height, friction, side):
    wall = Wall(skill, height, friction, side)
    start = wall.tool_at(-wall.skill.clearance)
    for goal, speed in [(start, 0.2), (wall.tool_at(-0.01), 0.1), (wall.tool_at(-0.01, up=0.05), 0.1), (start, 0.2)]:
        assert wall.move(goal, speed, 25)[0] == Ending.TRAVEL
        assert math.dist(wall.robot.hand().position, goal) < 0.005
        assert min(min(angle - low, high - angle) for angle, low, high in wall.joints()) > 0.05
        elbow = wall.joints()[3][0]
        assert elbow < -0.75, "the arm is at over 93% of its reach"


@pytest.mark.parametrize(("skill", "height"), PLACES)
@pytest.mark.parametrize("friction", [1.0, 2.0])
def test_a_press_stops_at_most_a_quarter_over_its_limit_and_lets_go(skill, height, friction):
    wall = Wall(skill, height, friction)
    wall.move(wall.tool_at(-0.03), 0.2, 45)
    assert wall.move((0.1, 0, 0), 0.02, 45, max_pressure=300, relative=True)[0] == Ending.CONTACT
    finish(wall.robot, wall.robot.grip(0.0))
    for limit in (45, 25):
        ending, forces = wall.move((0.1, 0, 0), 0.05, limit, relative=True)
        assert ending == Ending.FORCE
        assert 0.6 * limit < max(forces) <= 1.25 * limit
        finish(wall.robot, wall.robot.grip(0.0))
        assert wall.force() < 5


def test_the_elbow_does_not_drift():
    wall, postures = Wall("rocker", 1.2), []
    for _ in range(10):
        for goal in (wall.tool_at(-0.1), wall.tool_at(-0.01), wall.tool_at(-0.01, up=0.1), wall.waiting):
            wall.move(goal, 0.2, 45)
        postures.append(wall.joints())
    assert np.array(postures[-1]) == pytest.approx(np.array(postures[2]), abs=0.02)


def test_a_move_that_the_arm_is_too_short_for_ends_on_its_line_and_is_no_force():
    wall = Wall("rocker", 1.2)
    wall.robot.place(WALL.compose(Pose2D(-2.0, 0.0, 0.0)))
    assert wall.move((0.6, 0, 0), 0.1, 45, relative=True)[0] == Ending.TRAVEL
    x, *across = wall.robot.hand().position
    assert 0.85 < x < 1.0
    assert across == pytest.approx(wall.waiting[1:], abs=0.012)


def test_the_arm_gives_way_to_fingers_that_close_against_a_surface():
    wall = Wall("drawer", 0.75)
    wall.move(wall.tool_at(-0.03), 0.2, 45)
    finish(wall.robot, wall.robot.grip(0.06))
    wall.move((0.1, 0, 0), 0.05, 45, max_pressure=300, relative=True)
    finish(wall.robot, wall.robot.grip(0.0))
    assert wall.force() < CONFIG.robot.arm.max_force

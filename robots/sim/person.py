"""The person who takes the simulated robot to a mechanism and points at it."""

import math

import numpy as np

from ...perception.geometry import Pose2D, as_point, transform
from .robot import SimRobot

_VIEWING_DISTANCE = 1.1


def point_at(robot: SimRobot, name: str, error: float, seed: int) -> None:
    """Stands the robot roughly before the mechanism, turns its head that way, and shines the laser `error` off it."""
    world = robot.world
    mechanism, rng = world.room.mechanisms[name], np.random.default_rng([seed, 3, [*world.room.mechanisms].index(name)])
    x, y, z = mechanism.position
    mount = Pose2D(x, y, math.radians(mechanism.heading))
    robot.place(mount.compose(Pose2D(-_VIEWING_DISTANCE, rng.uniform(-0.15, 0.05), rng.uniform(-0.1, 0.1))))
    robot.aim_head(as_point(transform(world.base.inverse().matrix(), rng.normal(mechanism.position, 0.03))))
    beam, eye = mount.matrix()[:3, 0], world.frame("colour")[:3, 3]
    world.pose_scenery()
    # A spot in a crack or under a handle is no use to the robot, so the person points again.
    for _ in range(20):
        start = transform(mount.matrix(z), (-0.5, *rng.normal(0, error, 2)))
        world.laser_spot = spot = start + world.cast(start, beam[None])[1][0] * beam
        if world.cast(eye, (spot - eye)[None])[1][0] > 0.9999:
            break

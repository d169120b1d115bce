"""The person who takes the simulated robot to a mechanism, points at it, and says which they meant."""

import math

import numpy as np

from ...learning.site import Site
from ...perception.geometry import Point, Pose2D, as_point, transform
from ...robot_config.room import Mounted
from ..jobs import Handle, Routine
from ..protocol import Pause
from .robot import SimRobot

_VIEWING_DISTANCE = 1.1
_ANSWER_SECONDS, _SAME_PART, _SAME_PLACE = 5.0, 0.08, 0.6


def point_at(robot: SimRobot, name: str, error: float, seed: int) -> None:
    """Stands the robot roughly before the mechanism, turns its head that way, and shines the laser `error` off it."""
    world = robot.world
    mechanism, rng = world.room.mechanisms[name], np.random.default_rng([seed, 3, [*world.room.mechanisms].index(name)])
    x, y, z = mechanism.position
    mount = Pose2D(x, y, math.radians(mechanism.heading))
    robot.place(mount.compose(Pose2D(-_VIEWING_DISTANCE, rng.uniform(-0.15, 0.05), rng.uniform(-0.1, 0.1))))
    robot.aim_head(as_point(transform(world.base.inverse().matrix(), rng.normal(mechanism.position, 0.03))))
    beam, eye = mount.matrix()[:3, 0], world.frame("colour")[:3, 3]
    world.scenery.update()
    # A spot in a crack or under a handle is no use to the robot, so the person points again.
    for _ in range(20):
        start = transform(mount.matrix(z), (-0.5, *rng.normal(0, error, 2)))
        world.laser_spot = spot = start + world.scenery.cast(start, beam[None]).distances[0] * beam
        if world.scenery.sees(eye, spot[None])[0]:
            break


class SimPointer:
    """They mean the mechanism that has the site's name or, if that is elsewhere, the one nearest to its hint."""

    def __init__(self, robot: SimRobot, asked_about: set[str]) -> None:
        self._robot, self._asked_about = robot, asked_about

    def means(self, site: Site, place: Point, question: str) -> Handle[bool]:
        return Routine(self._answer(site, self._robot.truly_at(place)))

    async def _answer(self, site: Site, shown: np.ndarray) -> bool:
        self._asked_about.add(site.name)
        await Pause(self._robot, _ANSWER_SECONDS)
        mechanisms, hint = self._robot.world.room.mechanisms, np.array([*site.surface[:2], site.height])

        def nearest(point: np.ndarray) -> Mounted:
            return min(mechanisms.values(), key=lambda mechanism: math.dist(mechanism.position, point))

        named = mechanisms.get(site.name)
        meant = named if named and math.dist(named.position, hint) < _SAME_PLACE else nearest(hint)
        return nearest(shown) is meant and math.dist(meant.position, shown) < _SAME_PART

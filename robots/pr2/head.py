"""The head, aimed by its joints.

The stock point_head_action stops solving up to 3° short, and never ends a goal beyond the head's limits.
"""

import math

import numpy as np
from scipy.optimize import least_squares

from ...perception.geometry import Point, transform
from ...robot_config.pr2 import Pr2Config
from ..anatomy import HEAD, HEAD_LINK, HEAD_SPEED
from ..jobs import RobotFault
from ..kinematics import Chain
from .actions import Action, follow_to
from .link import Link
from .senses import Senses, read_chain

_SHORTEST_TURN_SECONDS = 0.3
_TOLERANCE = 0.1
"""Radians: that of the stock action. A picture's pose is measured, so this only tells a head that is stuck."""


class Head:
    def __init__(self, link: Link, senses: Senses, config: Pr2Config) -> None:
        self._link, self._senses, self._config = link, senses, config
        self._action = Action(link, config.names.head_trajectory, "pr2_controllers_msgs/JointTrajectory")

    async def connect(self, seconds: float) -> None:
        await self._action.connect(seconds)
        self._chain = await read_chain(self._link, self._config, HEAD_LINK)

    async def look_at(self, point: Point) -> None:
        """A point beyond the head's limits is looked at as nearly as they allow."""
        senses, cameras, base = self._senses, self._config.cameras, self._config.frames.base
        # A static transform has the stamp zero. No turn of the head would move a camera that is joined by those alone.
        carried = [
            camera.frame for camera in (cameras.cloud, cameras.colour) if senses.frames.stamp(camera.frame, base)
        ]
        if not carried:
            return
        target = transform(senses.frames.pose(base, self._config.frames.torso), point)
        goal = aim(self._chain, senses.frames.pose(carried[0], HEAD_LINK), target)
        seconds = max(np.abs(goal - senses.joints(HEAD)).max() / HEAD_SPEED, _SHORTEST_TURN_SECONDS)
        reply = await follow_to(self._action, HEAD, goal.tolist(), seconds)
        await senses.settle(HEAD, 0.002)
        # The controller aborts whenever the head is still moving as the trajectory ends, so the joints are the judge.
        if np.abs(senses.joints(HEAD) - goal).max() > _TOLERANCE:
            raise RobotFault(f"the head did not arrive ({reply.explanation})")


def aim(chain: Chain, camera: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The pan and tilt that point a camera at a target. The camera's pose is in the chain's tip."""

    def misfit(joints: np.ndarray) -> np.ndarray:
        head = chain.place(joints)
        sight = head.orientation.T @ (target - head.position) - camera[:3, 3]
        return sight / np.linalg.norm(sight) - camera[:3, 2]

    start = np.clip((math.atan2(target[1], target[0]), 0.0), chain.low, chain.high)
    return least_squares(misfit, start, bounds=(chain.low, chain.high)).x

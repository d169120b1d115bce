"""The joints' states, which any number of nodes may publish, each with some of the joints."""

import math
import time
from collections.abc import Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from ..anatomy import HEAD, TORSO, arm_joints
from ..jobs import RobotFault
from .link import Link
from .messages import Message


class JointReading(NamedTuple):
    position: float
    effort: float | None
    stamp: float
    heard: float
    """On this computer's monotonic clock."""


_UNHEARD = JointReading(math.nan, None, 0.0, -math.inf)


def needed_joints(side: str) -> list[str]:
    return [TORSO, *HEAD, *arm_joints("l"), *arm_joints("r"), f"{side}_gripper_joint"]


class Joints:
    def __init__(self, link: Link, topic: str, side: str) -> None:
        self.topic, self._liveness = topic, link.liveness
        self._readings = dict.fromkeys(needed_joints(side), _UNHEARD)
        # Keeping only the newest message would lose the joints of a node that sends them in several.
        link.subscribe(topic, "sensor_msgs/JointState", self._hear, newest_only=False)

    @property
    def stamp(self) -> float:
        """Of the oldest joint."""
        return min(reading.stamp for reading in self._readings.values())

    def trouble(self) -> str | None:
        oldest = time.monotonic() - self._liveness
        silent = [name for name, reading in self._readings.items() if reading.heard < oldest]
        if len(silent) == len(self._readings):
            return f"{self.topic} is silent"
        return f"{self.topic} does not hold {silent[0]}" if silent else None

    def positions(self, names: Sequence[str]) -> np.ndarray:
        if unheard := [name for name in names if self._readings[name] is _UNHEARD]:
            raise RobotFault(f"{self.topic} does not hold {unheard[0]}")
        return np.array([self._readings[name].position for name in names])

    def efforts(self, names: Sequence[str]) -> tuple[float, ...]:
        """Of those joints that report one."""
        return tuple(effort for name in names if (effort := self._readings[name].effort) is not None)

    def _hear(self, state: Message) -> None:
        stamp, heard = state.header.stamp.to_sec(), time.monotonic()
        for name, position, effort in zip(state.name, state.position, chain(state.effort, repeat(None)), strict=False):
            if name in self._readings and math.isfinite(position):
                self._readings[name] = JointReading(position, effort, stamp, heard)

"""Light that changes by itself: the daylight's drift, broken cloud, and the shadows of people."""

import math

import numpy as np
from scipy.special import expit

from ...robot_config.room import Room

_WALKER_EVERY = 240.0
_VISITOR_EVERY, _VISITOR_STAYS = 60.0, 8.0
_CLOUD_PERIODS = np.array([37.0, 89.0, 211.0])


class Weather:
    def __init__(self, room: Room, rng: np.random.Generator) -> None:
        self._room = room
        self._phases = rng.uniform(0, math.tau, 7)

    def daylight(self, time: float) -> float:
        """The daylight, as a share of its mean under a clear sky. A cloud's edge passes in a few seconds."""
        drift = 1 + 0.10 * math.sin(time / 600 + self._phases[0]) + 0.04 * math.sin(time / 45 + self._phases[1])
        cover = float(expit(6 * np.sin(math.tau * time / _CLOUD_PERIODS + self._phases[4:]).sum()))
        return drift * (1 - self._room.cloud * cover)

    def shade(self, offsets: np.ndarray, time: float) -> np.ndarray | float:
        """The share of the light that people leave on points at these (3, n) offsets from the camera."""
        along, left = offsets[0] + offsets[1], 1.0
        # Every few minutes someone walks by, and a soft band sweeps the scene at 1 m/s.
        ahead = math.remainder(time - _WALKER_EVERY * self._phases[2] / math.tau, _WALKER_EVERY)
        if abs(ahead) < 2:
            left = 1 - 0.4 * np.exp(-np.square((along - np.float32(ahead)) / 0.15))
        # Once a minute someone stands behind the robot, with their shadow on all or a part of what it sees.
        minute, seconds = divmod(time + _VISITOR_EVERY * self._phases[3] / math.tau, _VISITOR_EVERY)
        if self._room.shadows and seconds < _VISITOR_STAYS:
            depth = self._room.shadows * min(1.0, 2 * seconds, 2 * (_VISITOR_STAYS - seconds))
            edge = np.float32(np.random.default_rng(int(minute)).uniform(-2.5, 1.0))
            left = left * (1 - depth * expit((along - edge) / 0.05))
        return left

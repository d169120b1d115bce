"""The rule of a guarded move, written once for every robot and run at control rate beside the arm.

This file keeps to Python 3.8 and the standard library, so that it can run on a PR2's own computer.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, Sequence

FILTER_SECONDS = 0.05
"""Impacts make pressure spike, which would end a press before it had pressed."""
_SENSE_DELAY = 0.045
"""The fingertips, at 25 Hz, and the accelerometer may tell of an impact this much later than the force does."""
SETTLE_SECONDS = 0.2
"""A compliant arm trails its setpoint, so a move goes on for this long after the setpoint has arrived."""
CREEP_SPEED = 0.01
"""A move slows to this as its force nears the limit."""
ACCELERATION = 1.5
"""m/s². A sudden start would pass for force, and a sudden stop would swing the hand past its goal."""
_REACTION_SECONDS = 0.05
"""A move is never so fast that the spring could take up what is left of the limit in less than this."""


class Ending(Enum):
    CONTACT = "contact"
    FORCE = "force"
    SPIKE = "acceleration spike"
    TRAVEL = "travel"


@dataclass(frozen=True)
class GuardedMove:
    """A straight, compliant move of the tool frame in the base frame. The hand keeps its orientation."""

    position: tuple[float, float, float]
    speed: float
    max_force: float
    """Newtons against the motion. A PR2 has no force sensor, so this is what its motors push with."""
    max_pressure: float = math.inf
    """Raw fingertip counts above the value at the start of the move."""
    max_acceleration: float = math.inf
    """m/s² away from the recent mean."""
    relative: bool = False
    """Whether `position` is a step from the last setpoint."""


class HandReading(NamedTuple):
    position: tuple[float, float, float]
    """Of the tool frame, in the base frame."""
    gap: float
    pressure: float
    """Raw counts: the larger of the two fingertips'."""
    acceleration: tuple[float, float, float]


class Guard:
    """Advances the setpoint of one move, and says when and why the move ends."""

    def __init__(
        self, move: GuardedMove, setpoint: tuple[float, float, float], reading: HandReading, stiffness: float
    ) -> None:
        self.setpoint = self._start = setpoint
        self.has_given_way = False
        """Whether the force has passed its limit. The setpoint is then the hand's own position."""
        self.speed_limit = math.inf
        """An arm may lower this for as long as it cannot keep up. The move still creeps."""
        self._move, self._stiffness = move, stiffness
        step = move.position if move.relative else [move.position[axis] - setpoint[axis] for axis in range(3)]
        self._length = math.hypot(*step)
        self.direction = [part / (self._length or 1.0) for part in step]
        self._speed = self._travelled = self._settled = self._pressure = self._since_giving_way = 0.0
        self._resting_pressure = reading.pressure
        self._mean_acceleration = reading.acceleration

    def step(self, reading: HandReading, seconds: float, force: Sequence[float] | None = None) -> Ending | None:
        """Call once a control period, then command `setpoint`.

        `force` is what the hand pushes with. Without it, that is the stiffness times the hand's lag.
        """
        move, direction = self._move, self.direction
        blend = min(1.0, seconds / FILTER_SECONDS)
        self._pressure += blend * (reading.pressure - self._resting_pressure - self._pressure)
        if force is None:
            force = [self._stiffness * (self.setpoint[axis] - reading.position[axis]) for axis in range(3)]
        spare_force = move.max_force - sum(force[axis] * direction[axis] for axis in range(3))
        self.has_given_way = self.has_given_way or spare_force < 0
        if self.has_given_way:
            self.setpoint = reading.position
        if self._pressure > move.max_pressure:
            return Ending.CONTACT
        if move.max_acceleration < math.inf and self._jolt(reading.acceleration, blend) > move.max_acceleration:
            return Ending.SPIKE
        if self.has_given_way:
            self._since_giving_way += seconds
            awaits_sense = min(move.max_pressure, move.max_acceleration) < math.inf
            return None if awaits_sense and self._since_giving_way <= _SENSE_DELAY else Ending.FORCE
        # Slowing keeps a stop from overshooting its limit, and the drag of a quick move from passing for an obstacle.
        safe_speed = CREEP_SPEED + spare_force / (self._stiffness * _REACTION_SECONDS)
        self._advance(min(safe_speed, move.speed, max(self.speed_limit, CREEP_SPEED)), seconds)
        return Ending.TRAVEL if self._settled >= SETTLE_SECONDS - 1e-9 else None

    def _advance(self, speed: float, seconds: float) -> None:
        if self._travelled == self._length:
            self._settled += seconds
        braking_speed = math.sqrt(2 * ACCELERATION * (self._length - self._travelled))
        self._speed = min(speed, self._speed + ACCELERATION * seconds, braking_speed)
        self._travelled = min(self._travelled + self._speed * seconds, self._length)
        x, y, z = (self._start[axis] + self._travelled * self.direction[axis] for axis in range(3))
        self.setpoint = x, y, z

    def _jolt(self, acceleration: tuple[float, float, float], blend: float) -> float:
        mean = self._mean_acceleration
        x, y, z = (mean[axis] + blend * (acceleration[axis] - mean[axis]) for axis in range(3))
        self._mean_acceleration = x, y, z
        return math.dist(acceleration, mean)

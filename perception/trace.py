"""What the hand felt during a motion."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .geometry import Point


class Touch(NamedTuple):
    gap: float
    pressure: float
    """The fingertips' pressure, in raw counts."""
    efforts: tuple[float, ...]
    """The torques in N m at the working arm's seven joints, beyond what its counterbalance carries."""


@dataclass
class Trace:
    """A trace is complete once its recording has ended. Each sense has its own rate, and a missing one stays empty."""

    touches: list[Touch] = field(default_factory=list)
    accelerations: list[Point] = field(default_factory=list)
    acceleration_rate: float = 0.0
    audio: list[float] = field(default_factory=list)
    """A microphone's samples, from -1 to 1."""
    audio_rate: float = 0.0

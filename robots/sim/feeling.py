"""Records the simulated hand's senses, with their noise."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from ...perception.trace import Touch, Trace
from ...robot_config.simulator import Errors
from .arm import Arm
from .pr2_model import TIME_STEP

_STEPS_PER_TOUCH = 20
"""Real fingertips are read at 25 Hz."""


@contextmanager
def feel(arm: Arm, errors: Errors, rng: np.random.Generator) -> Iterator[Trace]:
    trace = Trace(acceleration_rate=1 / TIME_STEP)
    deviations = np.array([errors.pressure, *[errors.effort] * len(arm.efforts())])
    offsets = rng.normal(0, deviations)

    def sample() -> None:
        if len(trace.accelerations) % _STEPS_PER_TOUCH == 0:
            hand, noise = arm.read(), rng.normal(offsets, deviations)
            efforts = tuple((arm.efforts() + noise[1:]).tolist())
            trace.touches.append(Touch(hand.gap, hand.pressure + float(noise[0]), efforts))
        x, y, z = arm.acceleration()
        dx, dy, dz = rng.normal(0, errors.acceleration, 3).tolist()
        trace.accelerations.append((x + dx, y + dy, z + dz))

    arm.after_step = sample
    try:
        yield trace
    finally:
        arm.after_step = None

"""Finds the robot's own shut fingertips in a cloud."""

import numpy as np

_SEARCH, _TIP_LENGTH, _HALF_THICKNESS = 0.05, 0.02, 0.011


def fingertip_error(cloud: np.ndarray) -> tuple[float, float] | None:
    """How far left of the origin, and above it, lie the tips of a hand that points along x, seen from above."""
    hand = cloud[(np.abs(cloud) < _SEARCH).all(axis=1)]
    if len(hand) < 30:
        return None
    _, y, z = hand[hand[:, 0] > np.percentile(hand[:, 0], 97) - _TIP_LENGTH].T
    return float(np.percentile(y, [5, 95]).mean()), float(np.percentile(z, 70) - _HALF_THICKNESS)

"""The PR2's joints and their limits, which the driver and the simulator must agree on. It keeps to Python 3.8."""

from __future__ import annotations

import math

HEAD = ["head_pan_joint", "head_tilt_joint"]
HEAD_LINK, HEAD_SPEED = "head_tilt_link", 1.0
TORSO = "torso_lift_joint"
TORSO_SPEED, TORSO_RANGE = 0.013, (0.0115, 0.31)
TORSO_AT_REST = (-0.05, 0.0, 0.790675)
"""Where the torso's frame is in the base's, with the torso down. The shoulders are level with it."""
OUTLINE = [1, 3, 5, 7]
"""Which of the arm's joints, with the tool frame after them, are the shoulder, the elbow, the wrist and the hand."""
_LOWEST_TORSO = 0.02
_NOT_ARM = 0.25
"""Of the way from the base's centre to the fingertips: what lies behind the shoulder, and the level hand."""
_NEAREST = 0.65
"""Any nearer to a wall, and the arms would brush it on their way out of the tuck."""
_PARTS = ("shoulder_pan", "shoulder_lift", "upper_arm_roll", "elbow_flex", "forearm_roll", "wrist_flex", "wrist_roll")


def arm_joints(side: str) -> list[str]:
    return [f"{side}_{part}_joint" for part in _PARTS]


def torso_for(height: float, shoulder_offset: float) -> float:
    """The torso's lift that puts the shoulders this far above a height, or else as nearly this far below it."""
    level = height - TORSO_AT_REST[2]
    lifts = [min(max(level + way * shoulder_offset, _LOWEST_TORSO), TORSO_RANGE[1]) for way in (1, -1)]
    return min(lifts, key=lambda lift: round(abs(abs(lift - level) - shoulder_offset), 3))


def distance_for(height: float, torso: float, level_distance: float, stroke: float) -> float:
    """How far ahead of the base a thing should be, which would be at `level_distance` if level with the shoulders.

    The arm is then stretched as much, halfway through a stroke of that length towards it.
    """
    reach, rise = level_distance - stroke / 2 - _NOT_ARM, height - TORSO_AT_REST[2] - torso
    nearer = reach - math.sqrt(max(reach**2 - rise**2, 0.0))
    return max(level_distance - nearer, min(level_distance, _NEAREST))

"""Inverse kinematics for a PR2's arm, a small step at a time. It keeps to Python 3.8 and NumPy."""

from __future__ import annotations

import math

import numpy as np

from .kinematics import Chain, Tip, turn_between

_WEIGHTS = np.array([1.0, 1.0, 1.0, 0.2, 0.2, 0.2])
"""A radian of the hand's orientation counts as much as 0.2 m of its position."""
_AT_A_LIMIT = np.array([1.0, 1.0, 1.0, 0.05, 0.05, 0.05])
"""Further weights for when a joint has come to its limit. The hand then tilts, to keep to its line."""
_REGULARISER = 1e-4 * np.eye(6)
_MAX_STRAY, _MAX_TILT = 0.01, 0.5
_LIMIT_MARGIN, _LIMIT_SOFTNESS = 0.02, 0.2
_UPPER_ARM, _ELBOW = 2, 3
_STRAIGHTEST_ELBOW = -0.55
"""96% of full reach. A straighter arm is so stiff along itself that its own friction would pass for a wall."""
_ELBOW_OUT = 1.4
"""The upper arm's roll that keeps the elbow beside the body, and off a table."""
_SWIVEL_GAIN, _MAX_SWIVEL = 2.0, 12.0
"""How eagerly the elbow seeks a better place, and its most radians for each metre that the hand moves."""


class Posture:
    """Joint angles that follow the hand. The seventh degree of freedom keeps them off their limits."""

    def __init__(self, chain: Chain, joints: np.ndarray) -> None:
        self._chain = chain
        self._low, self._high = chain.low + _LIMIT_MARGIN, chain.high - _LIMIT_MARGIN
        self._elbow_out = math.copysign(_ELBOW_OUT, chain.low[_UPPER_ARM] + chain.high[_UPPER_ARM])
        self.joints, self.hand = joints, chain.place(joints)

    def aim(self, position: np.ndarray, orientation: np.ndarray, largest_turn: float = math.inf) -> bool:
        """Moves the joints on to a pose that is near the hand's, and says whether they could reach it."""
        jacobian = self.hand.jacobian * _WEIGHTS[:, None]
        misfit = _misfit(self.hand, position, orientation)
        swivel = self._swivel() * math.hypot(*misfit.tolist())
        change = swivel + _least_change(jacobian, misfit - jacobian.dot(swivel))
        # A joint that is found beyond its limit, as in the tuck, need not jump back.
        low, high = np.minimum(self._low, self.joints), np.maximum(self._high, self.joints)
        wanted = self.joints + change
        free = (low <= wanted) & (wanted <= high)
        if False in free.tolist():
            change = _least_change(jacobian * free * _AT_A_LIMIT[:, None], misfit * _AT_A_LIMIT)
        change = change / max(max(map(abs, change.tolist())) / largest_turn, 1.0)
        joints = np.minimum(np.maximum(self.joints + change, low), high)
        if joints[_ELBOW] > max(self.joints[_ELBOW], _STRAIGHTEST_ELBOW):
            return False
        aimed = self._chain.place(joints)
        tilt_cosine = (np.vdot(aimed.orientation, orientation) - 1) / 2
        if math.dist(aimed.position.tolist(), position.tolist()) > _MAX_STRAY or tilt_cosine < math.cos(_MAX_TILT):
            return False
        self.joints, self.hand = joints, aimed
        return True

    def _swivel(self) -> np.ndarray:
        """The way in which the joints would turn if the hand let them: off their limits, and the elbow out."""
        joints = self.joints
        wish = (joints - self._low + _LIMIT_SOFTNESS) ** -2 - (self._high - joints + _LIMIT_SOFTNESS) ** -2
        wish[_UPPER_ARM] += self._elbow_out - joints[_UPPER_ARM]
        return wish * min(_SWIVEL_GAIN, _MAX_SWIVEL / (math.hypot(*wish.tolist()) or 1.0))


def _misfit(tip: Tip, position: np.ndarray, orientation: np.ndarray) -> np.ndarray:
    return _WEIGHTS * np.concatenate([position - tip.position, turn_between(tip.orientation, orientation)])


def _least_change(jacobian: np.ndarray, misfit: np.ndarray) -> np.ndarray:
    """Damped least squares, which stays small where the arm is nearly straight."""
    return jacobian.T.dot(np.linalg.solve(jacobian.dot(jacobian.T) + _REGULARISER, misfit))

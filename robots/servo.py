"""Guarded moves for an arm whose joints are soft springs: a PR2's, under a second joint controller with low gains.

The servo turns the guard's setpoint into joint targets, and the springs' stretch into the force at the hand. The guard
node and the simulator both run it. Poses are in the torso's frame. It keeps to Python 3.8 and NumPy.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from .guard import Ending, Guard, GuardedMove, HandReading
from .kinematics import Chain, rotation, turn_between
from .posture import Posture

STIFFNESS = np.array([800.0, 600.0, 350.0, 240.0, 120.0, 160.0, 80.0])
"""N·m/rad, from the shoulder to the wrist. The stock controller's are 2 to 4 times as high."""
DAMPING = np.array([18.0, 10.0, 6.0, 4.0, 2.0, 2.0, 2.0])
"""N·m·s/rad. None is above the stock controller's, so none makes more of the encoders' noise."""
LEAD_SECONDS = 0.03
"""The controller is given this long to reach each target, so a command may come two periods late."""
TURN_SPEED = 0.8

_HAND_STIFFNESS = 4500.0
"""N/m: about what the springs make of the hand in its stiffest direction, which is outwards."""
_JOINT_SPEED, _MAX_JOINT_SPEED = 1.5, 2.25
"""rad/s. The hand slows to keep its joints at the first, and no target runs ahead faster than the second."""
_FREE_LAG = 0.002
"""Friction and drag alone hold the hand back by about this much."""
_RESTING_FORCE = 35.0
_LEAST_FRICTION, _FRICTION = 1.0, 1.5
"""N·m in a joint. A PR2's is taken to be from 1 to 2."""
_SLIDING_SPEED = 0.03
"""rad/s: a joint that is to turn this fast gets most of its friction made up."""
_REGULARISER = 1e-4 * np.eye(3)


class ArmState(NamedTuple):
    """One cycle of the joint controller."""

    joints: np.ndarray
    speeds: np.ndarray
    desired: np.ndarray
    desired_speeds: np.ndarray

    def efforts(self) -> np.ndarray:
        """What the controller asks of the motors."""
        return STIFFNESS * (self.desired - self.joints) + DAMPING * (self.desired_speeds - self.speeds)


class Servo:
    """Call `sense` once a control period and then `step` or `rest`, and command `target`."""

    def __init__(self, chain: Chain, joints: np.ndarray) -> None:
        self._chain = chain
        self.sense(ArmState(joints, np.zeros_like(joints), joints, np.zeros_like(joints)))
        self.hold()

    def sense(self, state: ArmState) -> None:
        self._stretch = state.desired - state.joints
        self._measured, self.hand = state.joints, self._chain.place(state.joints)
        # Friction is allowed for only where a joint is seen to slide. A stalled arm may pass all its effort on.
        efforts = state.efforts() - _LEAST_FRICTION * np.tanh(state.speeds / _SLIDING_SPEED)
        # A touch is a force with no torque. Fitting only that to seven efforts leaves half their friction out of it.
        levers = self.hand.jacobian[:3]
        self.force: np.ndarray = _solve(levers.dot(levers.T) + _REGULARISER, levers.dot(efforts))
        """Newtons with which the hand pushes."""

    def hold(self) -> None:
        """Stops pushing."""
        self._posture = Posture(self._chain, self._measured)
        self._stop_at_posture()

    def rest(self) -> None:
        """Between moves the arm gives way to a force, as when closing fingers push it off a surface."""
        if math.hypot(*self.force) > _RESTING_FORCE:
            self.hold()

    def begin(self, move: GuardedMove, orientation: np.ndarray | None, reading: HandReading) -> None:
        """Without an orientation the hand keeps its present one."""
        self._guard = Guard(move, tuple(self.setpoint.tolist()), reading, _HAND_STIFFNESS)
        self._velocity = np.zeros(3)
        self._goal_orientation = self._orientation if orientation is None else orientation

    def step(self, reading: HandReading, seconds: float) -> Ending | None:
        """A move that the arm is too short for ends on travel, as far along its line as it came."""
        ending = self._guard.step(reading, seconds, self.force.tolist())
        if self._guard.has_given_way:
            self.hold()
            return ending
        if ending in (Ending.CONTACT, Ending.SPIKE):
            # The controller is still on its way to the setpoint, and would press on for the rest of that way.
            self._aim(self.setpoint - self._velocity * LEAD_SECONDS, self._orientation)
            return ending
        before, start = self._posture.joints, self.setpoint
        if not self._aim(np.array(self._guard.setpoint), self._turned(seconds), _MAX_JOINT_SPEED * seconds):
            self._stop_at_posture()
            return Ending.TRAVEL
        if ending and self._orientation is self._goal_orientation:
            return ending
        self._velocity = (self.setpoint - start) / seconds
        speeds = (self._posture.joints - before) / seconds
        # Near a limit, or with the wrist nearly straight, a slow hand can take a fast joint.
        hand_speed, fastest = math.hypot(*self._velocity.tolist()), max(map(abs, speeds.tolist()))
        self._guard.speed_limit = hand_speed * _JOINT_SPEED / fastest if hand_speed and fastest else math.inf
        friction = _FRICTION * np.tanh(speeds / _SLIDING_SPEED)
        self.target = self._posture.joints + (friction + self._straightening()) / STIFFNESS
        return None

    def _aim(self, position: np.ndarray, orientation: np.ndarray, largest_turn: float = math.inf) -> bool:
        is_reached = self._posture.aim(position, orientation, largest_turn)
        if is_reached:
            self.setpoint, self._orientation = position, orientation
        self.target = self._posture.joints
        return is_reached

    def _stop_at_posture(self) -> None:
        self.target = self._posture.joints
        self.setpoint, self._orientation, _ = self._posture.hand

    def _turned(self, seconds: float) -> np.ndarray:
        """The orientation a little further on the way to its goal."""
        if self._orientation is self._goal_orientation:
            return self._orientation
        turn = turn_between(self._orientation, self._goal_orientation)
        angle, most = math.hypot(*turn), TURN_SPEED * seconds
        return self._goal_orientation if angle <= most else rotation(turn * most / angle).dot(self._orientation)

    def _straightening(self) -> np.ndarray:
        """Efforts that make a hand which is held back push straight along its way.

        Springs in the joints alone would push it aslant, so that a fingertip skids on a wall, or jams in a slide.
        """
        levers, way = self.hand.jacobian[:3], np.array(self._guard.direction)
        if (lag := way.dot(levers.dot(self._stretch)) - _FREE_LAG) <= 0:
            return np.zeros(len(STIFFNESS))
        compliance = (levers / STIFFNESS).dot(levers.T) + _REGULARISER / _HAND_STIFFNESS
        aslant, straight = _solve(compliance, way), way / (way.dot(compliance.dot(way)) or 1.0)
        return levers.T.dot(straight - aslant) * lag


def _solve(matrix: np.ndarray, vector: np.ndarray) -> np.ndarray:
    """Cramer's rule for a symmetric 3 × 3 matrix, in a third of the time that calling LAPACK takes."""
    ((a, b, c), (_, d, e), (_, _, f)), (x, y, z) = matrix.tolist(), vector.tolist()
    xx, xy, xz, yy, yz, zz = d * f - e * e, c * e - b * f, b * e - c * d, a * f - c * c, b * c - a * e, a * d - b * b
    adjugate_product = xx * x + xy * y + xz * z, xy * x + yy * y + yz * z, xz * x + yz * y + zz * z
    return np.array(adjugate_product) / (a * xx + b * xy + c * xz)

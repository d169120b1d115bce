"""A chain of turning joints from a robot's description, and the rotations that go with it.

This file keeps to Python 3.8 and NumPy, which rospy brings, so that it can run on a PR2's own computer.
"""

from __future__ import annotations

import math
from itertools import accumulate
from typing import NamedTuple, Sequence
from xml.etree import ElementTree

import numpy as np

_IDENTITY = np.eye(3)


class Tip(NamedTuple):
    """The tip of a chain, in the frame of its root."""

    position: np.ndarray
    orientation: np.ndarray
    """A rotation matrix."""
    jacobian: np.ndarray
    """(6, joints): the tip's velocity and then its rate of turn, for each joint's speed."""


class Chain:
    """Raises `ValueError` if the description holds no such chain."""

    def __init__(self, description: str, root: str, tip: str) -> None:
        self.names: list[str] = []
        mounts, axes, limits = [], [], []
        mount = np.eye(4)
        for joint in _joints_between(description, root, tip):
            mount = mount @ _origin(joint)
            if joint.get("type") in ("revolute", "continuous"):
                self.names.append(joint.attrib["name"])
                mounts.append(mount)
                axes.append(_numbers(joint, "axis", "xyz", "1 0 0"))
                limits.append(_soft_limits(joint))
                mount = np.eye(4)
        self.low, self.high = np.transpose(limits)
        """The soft limits, beyond which a PR2's controller manager pushes a joint back."""
        self._tip, self._axes_and_origins = mount, np.array([np.transpose([[*axis, 0], [0, 0, 0, 1]]) for axis in axes])
        # Rodrigues' formula is linear in the sine and the cosine, so the rest of it is worked out once.
        crosses = np.array([np.pad(_cross_matrix(axis), (0, 1)) for axis in axes])
        self._sine_terms = mounts @ crosses
        self._cosine_terms = self._sine_terms @ crosses
        self._fixed_terms = mounts + self._cosine_terms

    def origins(self, joints: np.ndarray) -> np.ndarray:
        """Where each joint is, and then the tip."""
        frames, tip = self._frames(joints)
        return np.vstack([frames[:, :3, 3], tip[:3, 3]])

    def place(self, joints: np.ndarray) -> Tip:
        frames, tip = self._frames(joints)
        x, y, z = tip[:3, 3].tolist()
        columns = [
            (v * (z - c) - w * (y - b), w * (x - a) - u * (z - c), u * (y - b) - v * (x - a), u, v, w)
            for (u, a), (v, b), (w, c) in (frames[:, :3] @ self._axes_and_origins).tolist()
        ]
        return Tip(tip[:3, 3], tip[:3, :3], np.array(columns).T)

    def _frames(self, joints: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        angles = joints[:, None, None]
        steps = self._fixed_terms + np.sin(angles) * self._sine_terms - np.cos(angles) * self._cosine_terms
        frames = list(accumulate(steps, np.ndarray.dot))
        return np.array(frames), frames[-1].dot(self._tip)


def rotation(vector: np.ndarray) -> np.ndarray:
    """The matrix that turns about a vector, by its length."""
    angle = math.hypot(*vector)
    cross = _cross_matrix(vector / (angle or 1.0))
    return _IDENTITY + math.sin(angle) * cross + (1 - math.cos(angle)) * cross.dot(cross)


def quaternion_rotation(quaternion: Sequence[float]) -> np.ndarray:
    """The quaternion is in ROS's order: x, y, z, w."""
    cross = _cross_matrix(quaternion[:3])
    return _IDENTITY + 2 * quaternion[3] * cross + 2 * cross.dot(cross)


def turn_between(start: np.ndarray, goal: np.ndarray) -> np.ndarray:
    """The rotation vector of the shortest turn from one orientation to another."""
    turn = goal.dot(start.T)
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = turn.tolist()
    axis = (zy - yz, xz - zx, yx - xy)
    angle = math.atan2(math.hypot(*axis), xx + yy + zz - 1)
    if angle > math.pi - 1e-6:
        # A half turn has no skew part. Its axis is what it leaves in place.
        axis = (turn + _IDENTITY)[np.argmax((xx, yy, zz))]
    return np.multiply(axis, angle / (math.hypot(*axis) or 1.0))


def _cross_matrix(vector: Sequence[float] | np.ndarray) -> np.ndarray:
    x, y, z = vector
    return np.array([[0.0, -z, y], [z, 0.0, -x], [-y, x, 0.0]])


def _joints_between(description: str, root: str, tip: str) -> list[ElementTree.Element]:
    try:
        joints = ElementTree.fromstring(description).findall("joint")
    except ElementTree.ParseError as error:
        raise ValueError(f"the robot's description is not XML: {error}") from error
    leading_to = {_attribute(joint, "child", "link", ""): joint for joint in joints}
    chain, link = [], tip
    while link != root:
        if link not in leading_to:
            raise ValueError(f"the robot's description does not lead from {root} to {tip}")
        chain.insert(0, leading_to.pop(link))
        link = _attribute(chain[0], "parent", "link", "")
    return chain


def _origin(joint: ElementTree.Element) -> np.ndarray:
    roll, pitch, yaw = np.diag(_numbers(joint, "origin", "rpy", "0 0 0"))
    origin = np.eye(4)
    origin[:3, :3] = rotation(yaw) @ rotation(pitch) @ rotation(roll)
    origin[:3, 3] = _numbers(joint, "origin", "xyz", "0 0 0")
    return origin


def _soft_limits(joint: ElementTree.Element) -> list[float]:
    if joint.get("type") == "continuous":
        return [-math.inf, math.inf]
    return [
        float(_attribute(joint, "safety_controller", f"soft_{end}_limit", _attribute(joint, "limit", end, "0")))
        for end in ("lower", "upper")
    ]


def _numbers(joint: ElementTree.Element, tag: str, name: str, default: str) -> np.ndarray:
    return np.array(_attribute(joint, tag, name, default).split(), float)


def _attribute(joint: ElementTree.Element, tag: str, name: str, default: str) -> str:
    element = joint.find(tag)
    return default if element is None else element.get(name, default)

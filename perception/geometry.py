"""Poses on the floor, parts on a wall, and rigid transforms as 4 × 4 matrices."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

Point = tuple[float, float, float]


class Pose2D(NamedTuple):
    x: float
    y: float
    yaw: float

    def compose(self, step: "Pose2D") -> Self:
        """The pose reached by taking `step` from here."""
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        return type(self)(
            self.x + cos * step.x - sin * step.y, self.y + sin * step.x + cos * step.y, wrap(self.yaw + step.yaw)
        )

    def inverse(self) -> "Pose2D":
        return Pose2D(0.0, 0.0, -self.yaw).compose(Pose2D(-self.x, -self.y, 0.0))

    def matrix(self, height: float = 0.0) -> np.ndarray:
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        return np.array([[cos, -sin, 0, self.x], [sin, cos, 0, self.y], [0, 0, 1, height], [0, 0, 0, 1]])


@dataclass(frozen=True)
class Part:
    """What stands out of a lever or a handle, as a rectangle in the site frame."""

    y: float
    z: float
    width: float
    height: float
    stands_out: float
    """From its plate or its drawer's front."""

    def moved(self, y: float, z: float) -> Self:
        return replace(self, y=self.y + y, z=self.z + z)

    def gaps_to(self, y: float, z: float) -> tuple[float, float]:
        """How far the place lies beside the part, and above or below it."""
        return max(abs(y - self.y) - self.width / 2, 0.0), max(abs(z - self.z) - self.height / 2, 0.0)

    @property
    def swings(self) -> bool:
        """Whether it is small and tall, as a toggle is, and not flat like a rocker."""
        return self.stands_out > 0.009 and self.height < 0.035

    @property
    def sweep(self) -> tuple[float, float]:
        """Half the width and height of where its lean shows: around all of a toggle's swing, or inside a rocker."""
        if self.swings:
            return self.width / 2 + 0.002, self.height / 2 + self.stands_out
        return max(self.width / 2 - 0.003, 0.003), self.height / 2 - 0.003


def wrap(angle: float) -> float:
    return math.remainder(angle, math.tau)


def transform(matrix: np.ndarray, points: ArrayLike) -> np.ndarray:
    """One point, or an (n, 3) array of them, moved by `matrix`."""
    # NumPy adds to three long rows several times faster than to many short ones.
    rows = matrix[:3, :3] @ np.transpose(points)
    return (rows + matrix[:3, 3].reshape(3, *[1] * (rows.ndim - 1))).T


def as_point(values: ArrayLike) -> Point:
    x, y, z = np.asarray(values, float).tolist()
    return x, y, z

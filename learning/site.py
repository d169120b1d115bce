"""A mechanism on the map, and where the robot may touch it."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ..perception.geometry import Point, Pose2D, as_point

_FINGER_RADIUS = 0.02
_HEIGHT_ERROR = 0.015


@dataclass(frozen=True)
class KeepOut:
    centre: Point
    radius: float
    doubt: float = 0.0
    """How far to either side it may be because it was given on the map, and not marked in the robot's view."""


@dataclass(frozen=True)
class TouchVolume:
    """A ball around the taught point, less its keep-outs, in the site frame."""

    centre: Point
    radius: float
    keep_outs: tuple[KeepOut, ...] = ()
    doubt: float = 0.0
    """How far to either side of its place a keep-out may really be, given the robot's localisation."""

    def allows(self, points: ArrayLike) -> np.ndarray:
        points = np.asarray(points)
        allowed = np.linalg.norm(points - self.centre, axis=-1) <= self.radius
        for keep_out in self.keep_outs:
            gaps = np.maximum(np.abs(points - keep_out.centre) - (0, math.hypot(self.doubt, keep_out.doubt), 0), 0)
            allowed &= np.linalg.norm(gaps, axis=-1) > keep_out.radius + _FINGER_RADIUS
        return allowed

    def clip(self, start: ArrayLike, step: ArrayLike) -> np.ndarray:
        """As much of `step` as stays inside. From a start beyond the radius, as much as goes no further out."""
        fractions = np.linspace(0, 1, 101)[1:, None]
        volume = replace(self, radius=max(self.radius, float(np.linalg.norm(np.subtract(start, self.centre)))))
        inside = np.logical_and.accumulate(volume.allows(np.add(start, fractions * np.asarray(step))))
        return np.asarray(step) * inside.mean()

    def drawn_in(self, point: Point) -> Point:
        """The point, moved towards the centre if it lies beyond the radius."""
        offset = np.subtract(point, self.centre)
        return as_point(self.centre + offset * min(1.0, 0.99 * self.radius / max(float(np.linalg.norm(offset)), 1e-9)))

    def pinned(self, sideways: float | None) -> Self:
        """With the keep-outs where a registered view shows them to be; unchanged if the view is not registered."""
        if sideways is None:
            return self
        moved = [replace(k, centre=as_point(np.add(k.centre, (0, sideways, 0)))) for k in self.keep_outs]
        return replace(self, keep_outs=tuple(moved), doubt=0.0)


@dataclass(frozen=True)
class Site:
    name: str
    skill: str
    surface: Pose2D
    """On the map: the mounting surface behind the taught point, facing into it. With `height`, the site frame."""
    height: float
    base_pose: Pose2D
    practice_poses: tuple[Pose2D, ...]
    volume: TouchVolume
    hint_error: float
    """How far the taught point may be from what was meant (a standard deviation)."""

    @property
    def hint(self) -> Point:
        return self.volume.centre

    @property
    def hint_spread(self) -> np.ndarray:
        """That error sideways and vertically. Localisation adds nothing to a height."""
        return np.array([self.hint_error, min(self.hint_error, _HEIGHT_ERROR)])

    def __str__(self) -> str:
        return f"{self.name} ({self.skill})"

"""A mechanism on the map, and where the robot may touch it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ..perception.geometry import Part, Point, Pose2D, as_point

HEIGHT_ERROR, _PART_ERROR = 0.015, 0.004
_NARROWEST_LANE, _FINGER_ROOM = 0.003, 0.025
_ARM_LENGTH = 0.8
"""The hand reaches straight in, so a keep-out also forbids what lies this far behind it."""
HINT_KEPT_OUT = (
    "a keep-out covers the hint, once it is widened by the hand's size and the error of localisation; "
    "teach with a smaller one or, if it lies beside the mechanism, click on it in the robot's view instead"
)


@dataclass(frozen=True)
class KeepOut:
    centre: Point
    radius: float
    doubt: float = 0.0
    """How far off it may be, along the wall and into it, because its place rests on localisation."""


@dataclass(frozen=True)
class TouchVolume:
    """A ball around the taught point, less its keep-outs, in the site frame."""

    centre: Point
    radius: float
    keep_outs: tuple[KeepOut, ...] = ()
    doubt: float = 0.0
    """How far along the wall a keep-out that was marked in the taught view may be from its place in another."""
    hand_radius: float = 0.04
    """How far from a keep-out the fingertips stay."""
    lane: tuple[float, float, float, float] = (-1.0, -1.0, 1.0, 1.0)
    """The least y and z at which a touch may begin, and the greatest. Beyond them it might move a neighbour."""

    def allows(self, points: ArrayLike) -> np.ndarray:
        """Whether a touch may begin at each point."""
        places = np.asarray(points)[..., 1:]
        return self.holds(points) & ((places >= self.lane[:2]) & (places <= self.lane[2:])).all(axis=-1)

    def holds(self, points: ArrayLike) -> np.ndarray:
        inside = np.linalg.norm(np.subtract(points, self.centre), axis=-1) <= self.radius
        return inside & self.clears_keep_outs(points)

    def clears_keep_outs(self, points: ArrayLike) -> np.ndarray:
        """Whether the hand can be at each point, wherever within their doubt the keep-outs really are."""
        points = np.asarray(points)
        clear = np.ones(points.shape[:-1], bool)
        for keep_out in self.keep_outs:
            spread = np.array([keep_out.doubt, keep_out.doubt or self.doubt, 0.0])
            low = keep_out.centre - spread
            high = keep_out.centre + spread + (_ARM_LENGTH, 0.0, 0.0)
            distances = np.linalg.norm(points - np.clip(points, low, high), axis=-1)
            clear &= distances > keep_out.radius + self.hand_radius
        return clear

    def clip(self, start: ArrayLike, step: ArrayLike) -> np.ndarray:
        """As much of `step` as stays inside. From a start beyond the radius, as much as goes no further out."""
        fractions = np.linspace(0, 1, 101)[1:, None]
        volume = replace(self, radius=max(self.radius, float(np.linalg.norm(np.subtract(start, self.centre)))))
        # A fingertip can land a little nearer a keep-out than it was aimed. It may then go no nearer.
        relaxed = (replace(volume, hand_radius=self.hand_radius - slack) for slack in np.linspace(0, 0.005, 11))
        volume = next((each for each in relaxed if each.clears_keep_outs(start)), volume)
        inside = np.logical_and.accumulate(volume.holds(np.add(start, fractions * np.asarray(step))))
        return np.asarray(step) * inside.mean()

    def drawn_in(self, point: Point) -> Point:
        """The point, moved towards the centre if it lies beyond the radius."""
        offset = np.subtract(point, self.centre)
        return as_point(self.centre + offset * min(1.0, 0.99 * self.radius / max(float(np.linalg.norm(offset)), 1e-9)))

    def pinned(self, sideways: float | None) -> Self:
        """With the marked keep-outs where a registered view shows them to be; unchanged if it is not registered."""
        if sideways is None:
            return self
        keep_outs = tuple(
            each if each.doubt else replace(each, centre=as_point(np.add(each.centre, (0, sideways, 0))))
            for each in self.keep_outs
        )
        return replace(self, keep_outs=keep_outs, doubt=0.0)

    def unpinnable(self) -> Self:
        """For a site whose first view is not taken from where its keep-outs were marked."""
        return replace(self, keep_outs=tuple(replace(each, doubt=each.doubt or self.doubt) for each in self.keep_outs))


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
    parts: tuple[Part, ...] = ()
    """The part that was meant, on which the site is centred, and then its neighbours. Empty until they are found."""
    hand_error: tuple[float, float] = (0.0, 0.0)
    """How far left of its aim the cameras see the hand land, and how far above."""

    def found_by_map(self, map_error: float) -> Self:
        """For a site that the robot has left before it knew the place by sight. The map's error adds to the hint's."""
        return replace(self, hint_error=math.hypot(self.hint_error, map_error), volume=self.volume.unpinnable())

    def centred_on(self, own: Part, parts: Sequence[Part]) -> Self:
        """The keep-outs stay where they are."""
        others = tuple(part.moved(-own.y, -own.z) for part in parts if part != own)
        keep_outs = tuple(
            replace(each, centre=as_point(np.subtract(each.centre, (0, own.y, own.z))))
            for each in self.volume.keep_outs
        )
        surface = self.surface.compose(Pose2D(0.0, own.y, 0.0))
        return replace(
            self,
            surface=surface,
            height=self.height + own.z,
            base_pose=surface.compose(self.surface.inverse().compose(self.base_pose)),
            volume=replace(self.volume, keep_outs=keep_outs, lane=_lane(others)),
            hint_error=_PART_ERROR,
            parts=(own.moved(-own.y, -own.z), *others),
        )

    @property
    def hint(self) -> Point:
        return self.volume.centre

    @property
    def hint_spread(self) -> np.ndarray:
        """That error sideways and vertically. Localisation adds nothing to a height."""
        return np.array([self.hint_error, min(self.hint_error, HEIGHT_ERROR)])

    def is_hint_kept_out(self) -> bool:
        return not self.volume.pinned(0.0).allows(self.hint)

    def __str__(self) -> str:
        return f"{self.name} ({self.skill})"


def _lane(neighbours: Sequence[Part]) -> tuple[float, float, float, float]:
    """Each neighbour bounds the lane on the side on which it lies. A narrow way up the middle always stays."""
    bounds = np.array([[-1.0, -1.0], [1.0, 1.0]])
    for part in neighbours:
        gaps = part.gaps_to(0.0, 0.0)
        axis = int(np.argmax(gaps))
        side = int((part.y, part.z)[axis] > 0)
        room = min(abs(bounds[side, axis]), max(gaps[axis] - _FINGER_ROOM, _NARROWEST_LANE))
        bounds[side, axis] = room if side else -room
    right, low, left, high = bounds.ravel().tolist()
    return right, low, left, high

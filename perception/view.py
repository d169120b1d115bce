"""What the cameras deliver, and the view that learners see."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from .camera import Camera
from .geometry import Part, Point, as_point, transform

FACE_WINDOW = (0.06, 0.04)
"""Half the width and height of the patch around the taught point that counts as the mechanism's face."""
_HIDING_CELL, _FINGER = 0.01, 0.012
_HANDLE_REACH = 0.08
_ARM_RADII = 0.12, 0.10, 0.075
"""Of the upper arm, the forearm and the open hand, with room for the hand-eye error."""


@dataclass(frozen=True, eq=False)
class Picture:
    pixels: np.ndarray
    """(height, width, 3) bytes: red, green, blue."""
    camera: Camera
    pose: np.ndarray
    """The camera's optical frame, in the frame of the points to be projected. A robot gives it in its base frame."""
    exposure: float | None = None
    """The exposure in seconds, if the camera says."""

    def project(self, points: np.ndarray) -> np.ndarray:
        return self.camera.project(transform(np.linalg.inv(self.pose), points))

    def shows(self, points: np.ndarray) -> np.ndarray:
        """Which of the points fall inside the picture."""
        pixels = self.project(points)
        ahead = (points - self.pose[:3, 3]) @ self.pose[:3, 2] > 0
        return ahead & ((pixels >= 0) & (pixels <= (self.camera.width - 1, self.camera.height - 1))).all(axis=1)

    def moved(self, matrix: np.ndarray) -> "Picture":
        return replace(self, pose=matrix @ self.pose)


@dataclass(frozen=True, eq=False)
class Scan:
    points: np.ndarray
    """(height, width, 3) metres in the optical frame; NaN where there is no depth."""
    pose: np.ndarray
    """The optical frame in the base frame."""
    arm: np.ndarray = field(default_factory=lambda: np.empty((0, 3)))
    """The working arm's shoulder, elbow, wrist and tool frame, in the base frame, if the robot says."""

    def cloud(self, with_arm: bool = False) -> np.ndarray:
        """The (n, 3) measured points in the base frame. A stereo match spans many pixels, so one in nine is kept."""
        points = self.points[::3, ::3].reshape(-1, 3)
        cloud = transform(self.pose, points.compress(np.isfinite(points[:, 2]), axis=0))
        if with_arm or len(self.arm) == 0:
            return cloud
        near = np.flatnonzero(cloud[:, 0] < self.arm[:, 0].max() + max(_ARM_RADII))
        on_arm = np.zeros(len(near), bool)
        for start, link, radius in zip(self.arm, np.diff(self.arm, axis=0), _ARM_RADII, strict=False):
            offsets = cloud[near] - start
            along = np.clip(offsets @ link / (link @ link), 0, 1)
            on_arm |= np.linalg.norm(offsets - np.outer(along, link), axis=1) < radius
        return np.delete(cloud, near[on_arm], axis=0) if on_arm.any() else cloud


@dataclass(frozen=True, eq=False)
class View:
    """A picture and a thinned cloud, both in the site frame: x into the mounting surface, y left, z up.

    The frame's origin is on the site's own part. Without parts, it is where the robot expects the taught point, which
    localisation leaves some centimetres off.
    """

    picture: Picture
    cloud: np.ndarray
    parts: tuple[Part, ...] = ()
    """The site's own part, and then its neighbours."""
    drift: float = 0.0
    """How far left of where localisation expected it the part was found."""

    @cached_property
    def face_depth(self) -> float | None:
        return face_depth(self.cloud)

    @cached_property
    def brightness(self) -> float | None:
        """The scene's radiance, comparable between views. A high percentile sees past a passing shadow."""
        if self.picture.exposure is None:
            return None
        sample = self.picture.pixels[::8, ::8].mean(axis=2)
        return float(np.percentile(sample, 70)) / 255 / self.picture.exposure

    @cached_property
    def touchable(self) -> np.ndarray:
        """The points in the picture that nothing hides from a hand reaching along x."""
        front_first = self.cloud[np.argsort(self.cloud[:, 0])]
        cells = np.round(front_first[:, 1:] / _HIDING_CELL).astype(np.int64) @ (1 << 20, 1)
        _, first, members = np.unique(cells, return_index=True, return_inverse=True)
        exposed = front_first[front_first[:, 0] < front_first[first, 0][members] + 0.02]
        return exposed[self.picture.shows(exposed)]

    def lift(self, y: float, z: float) -> Point:
        """The first surface that a fingertip would meet at (y, z)."""
        return as_point(self.lift_all(np.array([(y, z)], float))[0])

    def lift_all(self, places: np.ndarray) -> np.ndarray:
        """The first surface that a fingertip would meet at each row of (y, z)."""
        low = places.min(axis=0, initial=np.inf) - _FINGER
        high = places.max(axis=0, initial=-np.inf) + _FINGER
        x, y, z = self.cloud.T
        near = (y > low[0]) & (y < high[0]) & (z > low[1]) & (z < high[1])
        under_finger = np.square(y[near] - places[:, :1]) + np.square(z[near] - places[:, 1:]) < _FINGER**2
        depths = np.where(under_finger, x[near], np.inf).min(axis=1, initial=np.inf)
        return np.column_stack([np.where(np.isfinite(depths), depths, self.face_depth or 0.0), places])


def face_depth(cloud: np.ndarray) -> float | None:
    """How deep the mechanism's face lies in the site frame: about zero, or negative for an open drawer."""
    depths = cloud[(np.abs(cloud[:, 1:]) < FACE_WINDOW).all(axis=1), 0]
    if len(depths) < 20:
        return None
    # Over the top of a drawer that is far out, the camera may see more of the cabinet behind than of the front.
    nearer, median = np.percentile(depths, [25, 50]).tolist()
    return nearer if median - nearer > _HANDLE_REACH else median

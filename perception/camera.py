"""A camera's calibration, in the terms of ROS's `camera_info`."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import cv2
import numpy as np


class Region(NamedTuple):
    """A rectangle of pixels."""

    left: int
    top: int
    width: int
    height: int


@dataclass(frozen=True)
class Camera:
    """A pinhole with plumb-bob distortion. In its optical frame x is right, y down and z ahead."""

    width: int
    height: int
    fx: float
    fy: float
    cx: float
    cy: float
    distortion: tuple[float, float, float, float, float] = (0.0, 0.0, 0.0, 0.0, 0.0)

    @property
    def matrix(self) -> np.ndarray:
        return np.array([[self.fx, 0, self.cx], [0, self.fy, self.cy], [0, 0, 1]])

    @property
    def frame(self) -> Region:
        return Region(0, 0, self.width, self.height)

    def project(self, points: np.ndarray) -> np.ndarray:
        """The (n, 2) pixels of (n, 3) points of the optical frame."""
        # cv2.projectPoints gives the same, but always computes a Jacobian too, at twenty times the cost.
        x, y = points[:, 0] / points[:, 2], points[:, 1] / points[:, 2]
        k1, k2, p1, p2, k3 = self.distortion
        r2 = x * x + y * y
        radial = 1 + r2 * (k1 + r2 * (k2 + r2 * k3))
        bent_x = x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x)
        bent_y = y * radial + 2 * p2 * x * y + p1 * (r2 + 2 * y * y)
        return np.column_stack([self.fx * bent_x + self.cx, self.fy * bent_y + self.cy])

    def rays(self, pixels: np.ndarray) -> np.ndarray:
        """The (n, 3) directions, with z = 1, of (n, 2) pixels."""
        # The default five iterations leave whole pixels of error in the corners of the PR2's lenses.
        criteria = (cv2.TERM_CRITERIA_COUNT, 30, 0.0)
        flat = cv2.undistortPoints(
            pixels.reshape(-1, 1, 2).astype(float), self.matrix, np.array(self.distortion), criteria=criteria
        )
        return np.column_stack([flat.reshape(-1, 2), np.ones(len(flat.reshape(-1, 2)))])

    def flaw(self) -> str | None:
        """Why no real camera has this calibration."""
        if not np.isfinite([self.fx, self.fy, self.cx, self.cy, *self.distortion]).all():
            return "it holds a value that is not a number"
        if min(self.fx, self.fy) < max(self.width, self.height) / 20:
            return f"its focal lengths are {self.fx:g} and {self.fy:g} pixels"
        if not (0 < self.cx < self.width and 0 < self.cy < self.height):
            return f"its centre ({self.cx:g}, {self.cy:g}) lies outside its {self.width} × {self.height} pixels"
        # Many sound calibrations go astray in the very corners, where no chessboard was held.
        pixels = np.mgrid[0.15:0.85:5j, 0.15:0.85:5j].reshape(2, -1).T * (self.width, self.height)
        if not np.abs(self.project(self.rays(pixels)) - pixels).max() < 1:
            return "its distortion folds the picture over"
        return None

    def crop(self, region: Region, binning: int = 1, row_binning: int | None = None) -> Self:
        """The calibration of a picture of `region` alone, with `binning` columns and rows joined into one pixel."""
        row_binning = row_binning or binning
        return replace(
            self,
            width=region.width // binning,
            height=region.height // row_binning,
            fx=self.fx / binning,
            fy=self.fy / row_binning,
            cx=(self.cx - region.left + 0.5) / binning - 0.5,
            cy=(self.cy - region.top + 0.5) / row_binning - 0.5,
        )

    def region_around(self, pixels: np.ndarray, margin: int) -> Region:
        """The part of the frame within `margin` of the pixels' bounding box."""
        size, margin = np.array([self.width, self.height]), min(margin, self.width, self.height)
        low = np.clip(pixels.min(axis=0) - margin, 0, size - margin)
        high = np.clip(pixels.max(axis=0) + margin, low + margin, size)
        # Whole Bayer cells, and a size that the usual binnings divide.
        low, high = (low // 8 * 8).astype(int), (high // 8 * 8).astype(int)
        return Region(*low.tolist(), *(high - low).tolist())

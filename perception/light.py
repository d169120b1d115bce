"""Tells whether a lamp was switched, and which, from small pictures at fixed exposures."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from .view import Picture

_CELLS = (6, 5)
_SATURATED = 240
_GAIN_ERROR = 0.025


def radiance_map(pictures: Sequence[Picture]) -> np.ndarray:
    """A coarse map of the light on the scene, from pictures taken over a second or two at known exposures.

    Each cell takes its longest unsaturated exposure. A passing shadow only darkens, so the brightest picture counts.
    """
    radiance = np.zeros(_CELLS[::-1])
    for rank, exposure in enumerate(sorted({picture.exposure or 1.0 for picture in pictures})):
        frames = [picture.pixels for picture in pictures if (picture.exposure or 1.0) == exposure]
        level = np.max([_cell_means(frame.mean(axis=2)) for frame in frames], axis=0)
        clipped = np.max([_cell_means(frame.max(axis=2) > _SATURATED) for frame in frames], axis=0)
        radiance = np.where((clipped < 0.05) | (rank == 0), level / 255 / exposure, radiance)
    return radiance.ravel()


def _cell_means(image: np.ndarray) -> np.ndarray:
    return cv2.resize(image.astype(np.float32), _CELLS, interpolation=cv2.INTER_AREA)


@dataclass(frozen=True, eq=False)
class LightChange:
    brighter: bool
    light: np.ndarray
    """The radiance that came or went in each cell. Where it falls tells one lamp from another."""
    error: np.ndarray
    """How much of that radiance could be the camera's drift on the light that was there anyway."""

    def distance(self, lamp: ArrayLike) -> float:
        """How unlike a known lamp's light this is: 0.1 means that a quarter of some map differs by a tenth."""
        lamp = np.reshape(lamp, self.light.shape)
        excess = np.maximum(np.abs(self.light - lamp) - self.error, 0)
        return float(np.percentile(excess / (np.maximum(self.light, lamp) + 1e-3), 75, axis=1).max())


def light_change(before: np.ndarray, after: np.ndarray, min_ratio: float) -> LightChange | None:
    """Compares rows of radiance maps. Most of some map must change by `min_ratio`; daylight drifts by less."""
    log_ratios = np.log((after + 1e-3) / (before + 1e-3))
    log_ratio = float(max(np.median(log_ratios, axis=1), key=abs))
    if abs(log_ratio) < np.log(min_ratio):
        return None
    return LightChange(log_ratio > 0, np.abs(after - before), _GAIN_ERROR * np.hypot(before, after))

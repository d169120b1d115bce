"""Finds the object on a table in a cloud, and describes its shape and colour. Points are in the base frame."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from .clouds import largest_group
from .geometry import Point
from .view import Picture

_TABLE_BAND, _CLEAR_OF_TABLE, _TALLEST = 0.05, 0.012, 0.35
_GAP = 0.02
_MIN_TABLE_POINTS, _MIN_OBJECT_POINTS = 200, 40
_SLICES, _HUES = 4, 12


@dataclass(frozen=True, eq=False)
class SeenObject:
    points: np.ndarray
    table: float
    """The height of the top on which the object stands."""

    @cached_property
    def _extent(self) -> np.ndarray:
        return np.percentile(self.points, [1, 99], axis=0)

    @property
    def front(self) -> float:
        return float(self._extent[0, 0])

    @property
    def width(self) -> float:
        return float(np.ptp(self._extent[:, 1]))

    @property
    def height(self) -> float:
        return float(self._extent[1, 2]) - self.table

    @property
    def foot(self) -> Point:
        """The centre of the object's base. Its back is hidden, so it is taken to be as deep as it is wide."""
        return self.front + self.width / 2, float(self._extent[:, 1].mean()), self.table

    def size(self) -> np.ndarray:
        """The object's height, and its width at each of several heights, in centimetres."""
        heights = (self.points[:, 2] - self.table) / self.height
        slices = [np.abs(heights - (level + 1) / _SLICES) < 0.6 / _SLICES for level in range(_SLICES)]
        widths = [np.ptp(self.points[inside, 1]) if inside.any() else 0.0 for inside in slices]
        return 100 * np.array([self.height, *widths])

    def curvature(self) -> np.ndarray:
        """How the object's lower front bends away sideways and upwards: 0 for flat, about 1 for a circle."""
        radius = self.width / 2
        x, y, z = ((self.points - self.foot) / radius).T
        front = (z < 0.7 * self.height / radius) & (np.abs(y) < 0.85)
        terms = np.column_stack([y**2 / 2, z**2 / 2, y, z, np.ones_like(y)])
        return np.linalg.lstsq(terms[front], x[front])[0][:2]

    def colour(self, picture: Picture) -> np.ndarray:
        """The share of the object's pixels that has each hue, weighted by saturation, and the rest, which is grey."""
        shown = self.points[picture.shows(self.points)]
        columns, rows = np.round(picture.project(shown)).astype(int).T
        pixels = picture.pixels[rows, columns].astype(np.float32) / 255
        hue, saturation, _ = cv2.cvtColor(pixels[None], cv2.COLOR_RGB2HSV)[0].T
        # Each pixel is shared between the two nearest hues, so that a small change of colour is a small change here.
        apart = np.abs((hue[:, None] / 360 * _HUES - np.arange(_HUES) + _HUES / 2) % _HUES - _HUES / 2)
        shares = saturation @ np.maximum(1 - apart, 0) / len(hue)
        return np.append(shares, 1 - shares.sum()).astype(float)


def table_height(cloud: np.ndarray, spot: Point, reach: float) -> float | None:
    """The height of the level surface around `spot`, or None if the cloud shows none."""
    heights = cloud[_near(cloud, spot, reach) & (np.abs(cloud[:, 2] - spot[2]) < _TABLE_BAND), 2]
    height = float(np.median(heights)) if len(heights) else spot[2]
    return height if np.count_nonzero(np.abs(heights - height) < _CLEAR_OF_TABLE) >= _MIN_TABLE_POINTS else None


def find_object(cloud: np.ndarray, spot: Point, reach: float) -> SeenObject | None:
    """The largest thing that stands within `reach` of `spot`, which is on the table's top."""
    above = cloud[:, 2] - spot[2]
    points = cloud[_near(cloud, spot, reach + 0.05) & (above > _CLEAR_OF_TABLE) & (above < _TALLEST)]
    if len(points) < _MIN_OBJECT_POINTS:
        return None
    seen = SeenObject(largest_group(points, _GAP), spot[2])
    return seen if len(seen.points) >= _MIN_OBJECT_POINTS and math.dist(seen.foot, spot) < reach else None


def _near(cloud: np.ndarray, spot: Point, reach: float) -> np.ndarray:
    return np.hypot(cloud[:, 0] - spot[0], cloud[:, 1] - spot[1]) < reach

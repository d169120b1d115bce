"""How far things stand out from a mounting surface, and where one such relief lies in another.

A relief is the same in any light, and it takes in the wider scene: the ends of a plate or of a cabinet tell a switch or
a drawer from the identical one beside it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

import cv2
import numpy as np

SCENE_CELL, SCENE_REACH = 0.005, (1.3, 0.3)
"""The cell, and half the width and height, of the relief by which a site is known."""

_USUAL_RANGE = 0.85
"""A point at this distance from the camera has a weight of one. Stereo noise grows with the square of the distance."""
_BEHIND, _MOVABLE, _TALLEST = 0.02, 0.06, 0.01
_ENOUGH_WEIGHT, _BROAD = 0.5, 0.06
_NEAR, _MOVED = 0.07, 0.1
_MIN_SIGNIFICANCE = 6.0
_TWIN, _CLOSE_TWIN, _SAME_VIEW = 0.6, 0.88, 0.35
"""A match this good, beside the best, is a rival. One that was seen as closely as the best must be nearly as good."""
_CONFLICT = 0.02
"""In m²: a match is ruled out if it puts this much more surface where there is none."""


class Sweep(NamedTuple):
    """A cloud and the place from which it was seen, both in a site's frame."""

    cloud: np.ndarray
    eye: np.ndarray


@dataclass(frozen=True, eq=False)
class Relief:
    """Maps are indexed [z, y], with the site frame's origin in the middle."""

    heights: np.ndarray
    weights: np.ndarray
    cell: float

    @classmethod
    def of(cls, sweeps: Iterable[Sweep], cell: float = SCENE_CELL, reach: tuple[float, float] = SCENE_REACH) -> Self:
        columns, rows = 2 * np.round(np.divide(reach, cell)).astype(int) + 1
        sums = np.zeros((2, rows * columns))
        for cloud, eye in sweeps:
            (x, y, z), (ahead, left, up) = cloud.T, (cloud - eye).T
            # What lies behind counts where its ray passed the surface, which does not depend on the viewpoint.
            beyond = np.where(x > _BEHIND, x / np.maximum(ahead, 1e-6), 0)
            column = np.round((y - beyond * left) / cell).astype(int) + columns // 2
            row = np.round((z - beyond * up) / cell).astype(int) + rows // 2
            inside = (column >= 0) & (column < columns) & (row >= 0) & (row < rows)
            weights = (_USUAL_RANGE**2 / (np.square(1 - beyond) * (ahead**2 + left**2 + up**2))[inside]) ** 2
            cells, heights = (row * columns + column)[inside], -np.minimum(x, _BEHIND)[inside]
            sums += [np.bincount(cells, each, rows * columns) for each in (weights * heights, weights)]
        weighted, weights = sums.reshape(2, rows, columns).astype(np.float32)
        return cls(weighted / np.maximum(weights, 1e-9), weights, cell)

    def blurred(self, sigma: float) -> Self:
        """Small holes fill from around them."""
        weighted, weights = (
            cv2.GaussianBlur(each, (0, 0), sigma / self.cell) for each in (self.heights * self.weights, self.weights)
        )
        return type(self)(weighted / np.maximum(weights, 1e-9), weights, self.cell)

    def cropped(self, reach: float) -> Self:
        """Only the columns within `reach` of the middle."""
        spare = max(self.heights.shape[1] // 2 - round(reach / self.cell), 0)
        kept = np.s_[:, spare : self.heights.shape[1] - spare]
        return type(self)(self.heights[kept], self.weights[kept], self.cell)

    def places(self) -> tuple[np.ndarray, np.ndarray]:
        """The y of each column, and the z of each row."""
        up, across = ((np.arange(count) - count // 2) * self.cell for count in self.heights.shape)
        return across, up


class Alignment(NamedTuple):
    """Where the known relief's origin lies in the one that was seen."""

    y: float
    z: float
    sure: bool
    likeness: float
    """How well the two correlate close around the origin."""


def align(known: Relief, seen: Relief, reach: tuple[float, float], is_unique: bool) -> Alignment:
    """Searches `reach` each way. A mechanism that has no twin may have been moved a little in its scene."""
    (known_shapes, known_trust), (seen_shapes, seen_trust) = _shapes(known), _shapes(seen)
    columns, rows = np.round(np.divide(reach, known.cell)).astype(int)
    seen_shapes, seen_trust = (np.pad(each, ((rows, rows), (columns, columns))) for each in (seen_shapes, seen_trust))

    def correlate(trust: np.ndarray) -> np.ndarray:
        product, known_energy, seen_energy = (
            cv2.matchTemplate(seen_trust * there, trust * here, cv2.TM_CCORR)
            for here, there in ((known_shapes, seen_shapes), (known_shapes**2, 1), (1, seen_shapes**2))
        )
        # Without the floors, a sliver of overlap could match as well as the whole.
        energies = [np.maximum(each, each.max() / 3 + 1e-12) for each in (known_energy, seen_energy)]
        return product / np.sqrt(energies[0] * energies[1])

    across, up = known.places()
    near = correlate(known_trust * np.exp(-np.add.outer(up**2, across**2) / (2 * _NEAR**2), dtype=np.float32))
    scores = correlate(known_trust)
    noise = 1.5 * np.median(np.abs(scores - np.median(scores)))
    if is_unique:
        scores = near + cv2.dilate(scores, np.ones((2 * round(_MOVED / known.cell) + 1,) * 2, np.uint8))
    peaks = np.argwhere((scores == cv2.dilate(scores, np.ones((7, 7), np.uint8))) & (scores >= _TWIN * scores.max()))
    if len(peaks) > 1:
        # Drawers in a bank match nearly as well as one another. Where the bank ends, a wrong one is found out.
        conflicts = _conflicts(known, seen, peaks - (rows, columns))
        peaks = peaks[conflicts < conflicts.min() + _CONFLICT]
    row, column = max(peaks.tolist(), key=lambda peak: scores[tuple(peak)], default=(rows, columns))
    rivals = [(scores[tuple(peak)], abs(peak[1] - column) * known.cell) for peak in peaks if any(peak != (row, column))]
    sure = scores[row, column] > _MIN_SIGNIFICANCE * noise and all(
        (is_unique or distance < _SAME_VIEW) and score < _CLOSE_TWIN * scores[row, column] for score, distance in rivals
    )
    y, z = _vertex(scores[row], column) - columns, _vertex(scores[:, column], row) - rows
    return Alignment(float(y * known.cell), float(z * known.cell), bool(sure), float(near[row, column]))


def _shapes(relief: Relief) -> tuple[np.ndarray, np.ndarray]:
    """The outlines of things, low and tall alike, and how far each cell can be trusted. An open drawer is left out."""
    fixed = cv2.erode((relief.heights < _MOVABLE).astype(np.float32), np.ones((5, 5), np.uint8))
    sharp = Relief(relief.heights, relief.weights * fixed, relief.cell).blurred(relief.cell)
    trust = fixed * sharp.weights / (sharp.weights + _ENOUGH_WEIGHT)
    clipped = Relief(np.clip(sharp.heights, -_TALLEST, _TALLEST), trust, relief.cell)
    # The surface's own slight tilt is no landmark.
    return (clipped.heights - clipped.blurred(_BROAD).heights) / np.float32(_TALLEST), trust


def _conflicts(known: Relief, seen: Relief, shifts: np.ndarray) -> np.ndarray:
    """For each shift in cells, the area where one relief has the surface and the other has open air."""

    def sides(relief: Relief) -> np.ndarray:
        coarse = Relief(relief.heights, np.sign(relief.weights), relief.cell).blurred(_BEHIND)
        is_solid = (coarse.heights > -_BEHIND / 4) & (coarse.heights < _MOVABLE)
        return (is_solid.astype(np.int8) - (coarse.heights < -0.75 * _BEHIND)) * (coarse.weights > 0.05)

    reach = np.abs(shifts).max()
    here, there = sides(known), np.pad(sides(seen), reach)
    windows = (there[reach + row :, reach + column :][: len(here), : here.shape[1]] for row, column in shifts)
    return np.array([np.count_nonzero(here * window < 0) for window in windows]) * known.cell**2


def _vertex(scores: np.ndarray, peak: int) -> float:
    """The peak's place between cells, from the parabola through it and its neighbours."""
    if not 0 < peak < len(scores) - 1:
        return peak
    before, at, after = scores[peak - 1 : peak + 2].tolist()
    return peak + (after - before) / (2 * (2 * at - before - after) + 1e-12)

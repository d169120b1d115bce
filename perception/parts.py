"""Finds the parts that a person might have pointed at, and measures which way a lever leans."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np
from scipy.ndimage import (
    binary_erosion,
    binary_fill_holes,
    find_objects,
    grey_closing,
    grey_dilation,
    grey_opening,
    label,
)

from .geometry import Part
from .relief import Relief, Sweep
from .view import Picture

_CELL, _LEVER_REACH, _BLUR = 0.002, (0.28, 0.18), 0.003
_PLATE_HEIGHT, _LEVER_HEIGHT = 0.0025, 0.002
"""The least by which a plate stands out from its wall, and a lever from its plate."""
_LEVER_SIDES = (0.008, 0.11)
_LEAN, _SHORTEST_ROCKER = (0.035, 0.25), 0.02
_LINE_STEP, _GAP_WIDTH, _GAP_CONTRAST, _NARROWEST_ROCKER = 0.0005, 0.008, 0.1, 0.012
_HANDLE_HEIGHT, _HANDLE_THICKNESS, _SHORTEST_HANDLE = 0.012, 0.06, 0.025


def lean(cloud: np.ndarray, part: Part) -> float | None:
    """A lever's slope: positive if it stands out further above than below. None if the cloud has a hole there."""
    x, _, z = _within(cloud, part, *part.sweep).T
    if len(z) < 6 or z.std() < 0.4 * part.sweep[1]:
        return None
    if not part.swings:
        return float(-np.cov(x, z)[0, 1] / z.var(ddof=1))
    tip = z[x < np.percentile(x, 70) - 0.4 * part.stands_out]
    if len(tip) < 0.03 * len(z):
        return None
    tip = tip[np.abs(tip - np.percentile(tip, 50, method="nearest")) < part.stands_out]
    return float((tip.mean() - part.z) / part.stands_out)


def find_levers(sweeps: Sequence[Sweep], picture: Picture) -> list[Part]:
    """A lever stands out from its plate, and either leans or is small and tall. Sockets and thermostats do not."""
    relief, cloud = Relief.of(sweeps, _CELL, _LEVER_REACH).blurred(_BLUR), np.vstack([sweep.cloud for sweep in sweeps])
    well_seen = relief.weights > 0.3 * np.percentile(relief.weights, 75)
    cloud = cloud[(np.abs(cloud[:, 1:]) < _LEVER_REACH).all(axis=1) & (cloud[:, 0] < -_PLATE_HEIGHT / 2)]
    # What the edge of the view cuts off may be anything.
    whole, levers = np.asarray(binary_erosion(binary_fill_holes(well_seen), iterations=4), bool), []
    for plate in _blobs(well_seen & (relief.heights > _PLATE_HEIGHT)):
        if not (inside := np.asarray(binary_erosion(plate, iterations=2), bool)).any():
            continue
        level = float(np.percentile(relief.heights[inside], 20))
        above = np.where(plate, relief.heights - level, 0)
        for group in _blobs(above > _LEVER_HEIGHT):
            if (group & ~whole).any():
                continue
            for piece in _split(group, relief, picture):
                # Blurring widens a tall lever more than a low one, and takes much of a small one's height.
                lever = _outline(relief, piece & (above > 0.35 * above[piece].max()), above)
                depths = _within(cloud, lever, lever.width / 2, lever.height / 2)[:, 0]
                if len(depths):
                    levers.append(replace(lever, stands_out=float(-np.percentile(depths, 15) - level)))
    return [lever for lever in levers if _can_switch(lever, cloud)]


def find_handles(sweeps: Sequence[Sweep]) -> list[Part]:
    """A handle stands out from what lies just above and below it, even on a drawer that is open."""
    relief = Relief.of(sweeps)
    relief = Relief(np.maximum(relief.heights, 0), relief.weights, relief.cell).blurred(relief.cell / 2)
    above = relief.heights - grey_opening(relief.heights, size=(round(_HANDLE_THICKNESS / relief.cell), 1))
    # A hole in the cloud must not cut a handle in two.
    bars = grey_closing((above > _HANDLE_HEIGHT) & (relief.weights > 0), size=(1, 7))
    handles = [_outline(relief, bar, above) for bar in _blobs(bars)]
    return [handle for handle in handles if handle.width >= _SHORTEST_HANDLE]


def _within(cloud: np.ndarray, part: Part, half_width: float, half_height: float) -> np.ndarray:
    column = cloud.compress(np.abs(cloud[:, 1] - part.y) < half_width, axis=0)
    return column[np.abs(column[:, 2] - part.z) < half_height]


def _blobs(mask: np.ndarray) -> Iterator[np.ndarray]:
    numbers, count = label(mask)  # pyright: ignore[reportGeneralTypeIssues]
    sizes = np.bincount(numbers.ravel())
    return (numbers == number for number in range(1, count + 1) if sizes[number] >= 8)


def _outline(relief: Relief, mask: np.ndarray, above: np.ndarray) -> Part:
    """The rows and columns that the mask fills well, so that a stray fringe does not count."""
    across, up = relief.places()
    ys, zs = (places[fill >= fill.max() / 2] for places, fill in ((across, mask.sum(axis=0)), (up, mask.sum(axis=1))))
    middle, size = np.array([ys[0] + ys[-1], zs[0] + zs[-1]]) / 2, np.array([np.ptp(ys), np.ptp(zs)]) + relief.cell
    (y, z), (width, height) = middle.tolist(), size.tolist()
    return Part(y, z, width, height, float(np.percentile(above[mask], 90)))


def _split(group: np.ndarray, relief: Relief, picture: Picture) -> list[np.ndarray]:
    """Parts rockers that all but touch. Their gap is too thin for the cloud, but is a line in the picture."""
    ((rows, columns),) = find_objects(group.astype(int))
    across, up = relief.places()
    y, z = np.meshgrid(np.arange(across[columns].min(), across[columns].max(), _LINE_STEP), up[rows])
    narrowest = round(_NARROWEST_ROCKER / _LINE_STEP)
    if y.shape[1] < 2 * narrowest:
        return [group]
    points = np.column_stack([np.full(y.size, -np.median(relief.heights[group])), y.ravel(), z.ravel()])
    u, v = picture.project(points).T.reshape(2, *y.shape).astype(np.float32)
    # The red channel is blind to the laser's spot.
    shades = np.log(cv2.remap(picture.pixels[..., 0], u, v, cv2.INTER_LINEAR).mean(axis=0) + 1)
    size = round(_GAP_WIDTH / _LINE_STEP) + 1
    lines = np.maximum(grey_closing(shades, size=size) - shades, shades - grey_opening(shades, size=size))
    lines[:narrowest] = lines[-narrowest:] = 0
    gaps = np.flatnonzero((lines > _GAP_CONTRAST) & (lines == grey_dilation(lines, size=2 * narrowest)))
    edges = pairwise([-np.inf, *y[0, gaps], np.inf])
    pieces = (group & (across > low + _CELL / 2) & (across < high - _CELL / 2) for low, high in edges)
    return [piece for piece in pieces if piece.any()]


def _can_switch(lever: Part, cloud: np.ndarray) -> bool:
    sides = lever.width, lever.height
    if not _LEVER_SIDES[0] <= min(sides) <= max(sides) <= _LEVER_SIDES[1]:
        return False
    if lever.swings:
        return lever.width < 4 * _LEVER_SIDES[0]
    return lever.height > _SHORTEST_ROCKER and _LEAN[0] < abs(lean(cloud, lever) or 0.0) < _LEAN[1]

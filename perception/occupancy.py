"""An occupancy map in map_server's format, and collision-free paths on it."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, Self

import cv2
import numpy as np
from numpy.typing import ArrayLike
from pydantic import ConfigDict, Field
from skimage.graph import MCP_Geometric

from ..robot_config.errors import BadInput
from ..robot_config.files import Section, read_yaml, validate
from .geometry import Pose2D, transform
from .image_files import read_channels

_Coordinate = Annotated[float, Field(ge=-1e7, le=1e7)]


class _MapFile(Section):
    """The keys that say which cells are free. Like map_server, it requires them all and ignores any other."""

    model_config = ConfigDict(extra="ignore")

    image: str
    resolution: Annotated[float, Field(ge=0.001, le=1)]
    origin: tuple[_Coordinate, _Coordinate, _Coordinate]
    negate: bool
    free_thresh: Annotated[float, Field(gt=0, lt=1)]
    mode: Literal["trinary", "scale"] = "trinary"


@dataclass(frozen=True, eq=False)
class OccupancyMap:
    free: np.ndarray
    """Booleans indexed [y, x] from the origin, as in nav_msgs/OccupancyGrid. Unknown cells are not free."""
    resolution: float
    origin: Pose2D

    @classmethod
    def load(cls, path: Path) -> Self:
        header = validate(_MapFile, read_yaml(path), path)
        channels = read_channels(path.parent / header.image)
        # In its trinary mode map_server averages opacity in with the colours, so transparent white is unknown.
        shade = channels[..., : 4 if header.mode == "trinary" else 3].mean(axis=2, dtype=np.float32) / 255
        free = (shade if header.negate else 1 - shade)[::-1] < header.free_thresh
        if not free.any():
            raise BadInput(f"{path}: no cell of {header.image} is free; check negate and free_thresh")
        return cls(free, header.resolution, Pose2D(*header.origin))

    @cached_property
    def _clearance(self) -> np.ndarray:
        # The border makes the edge of the map an obstacle too.
        cells = cv2.distanceTransform(np.pad(self.free, 1).astype(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
        return np.maximum(cells[1:-1, 1:-1] - 0.5, 0) * self.resolution

    def clearance(self, positions: ArrayLike) -> np.ndarray:
        """The distance from each (x, y) to the nearest cell that is not free; zero off the map."""
        cells = self._cells(positions)
        on_map = np.clip(cells, 0, np.subtract(self.free.shape, 1))
        return np.where((cells == on_map).all(axis=1), self._clearance[tuple(on_map.T)], 0.0)

    def has_floor_near(self, position: ArrayLike) -> bool:
        """Whether any cell within about a metre is free."""
        return bool(self.clearance(np.add(position, np.mgrid[-1:1:21j, -1:1:21j].reshape(2, -1).T)).any())

    def is_clear(self, start: ArrayLike, end: ArrayLike, radius: float) -> bool:
        """Whether a disc can slide straight from `start` to `end`."""
        steps = 2 + int(2 * np.linalg.norm(np.subtract(end, start)) / self.resolution)
        return bool(self.clearance(np.linspace(np.asarray(start), np.asarray(end), steps)).min() >= radius)

    def path(self, start: ArrayLike, goal: ArrayLike, radius: float) -> np.ndarray | None:
        """The (n, 2) corners of a short path for a disc, or None if there is none."""
        ends = np.array([start, goal], float)
        if self.clearance(ends).min() < radius:
            return None
        if self.is_clear(start, goal, radius):
            return ends
        first, last = map(tuple, self._cells(ends))
        search = MCP_Geometric(np.where(self._clearance >= radius, 1.0, -1.0))
        costs, _ = search.find_costs([first], [last])
        if math.isinf(costs[last]):
            return None
        centres = (np.array(search.traceback(last))[:, ::-1] + 0.5) * self.resolution
        between = transform(self.origin.matrix(), np.pad(centres, ((0, 0), (0, 1))))[1:-1, :2]
        return np.vstack([ends[0], between, ends[1]])

    def _cells(self, positions: ArrayLike) -> np.ndarray:
        points = np.pad(np.atleast_2d(np.asarray(positions, float)), ((0, 0), (0, 1)))
        return np.floor(transform(self.origin.inverse().matrix(), points)[:, 1::-1] / self.resolution).astype(int)

"""From ROS's clouds, scans, maps and poses to Étude's arrays and types."""

import math

import numpy as np
from scipy.spatial.transform import Rotation

from ...perception.geometry import Pose2D
from ...perception.occupancy import OccupancyMap
from ..jobs import Reason, RobotFault
from .messages import Message, xyz, xyzw

_FLOATS = {7: "f4", 8: "f8"}
"""By a PointField's datatype."""
_OCCUPIED = 50
"""Per cent. A map of probabilities, such as Cartographer's, calls a floor that was seen only a few times 30 or so."""


def cloud_points(cloud: Message) -> np.ndarray:
    """(height, width, 3), with NaN where there is no depth."""
    fields = {field.name: field for field in cloud.fields if field.datatype in _FLOATS}
    if not fields.keys() >= set("xyz"):
        raise RobotFault("a cloud has no floating-point x, y and z", Reason.EMPTY_CLOUD)
    if not 0 < cloud.height * cloud.width * cloud.point_step <= len(cloud.data):
        raise RobotFault("a cloud is empty or cut short", Reason.EMPTY_CLOUD)
    # Nothing steps from one row to the next in a cloud of one row, and many publishers leave its row_step at zero.
    if cloud.height > 1 and not cloud.width * cloud.point_step <= cloud.row_step <= len(cloud.data) // cloud.height:
        raise RobotFault(f"a cloud's row_step of {cloud.row_step} does not fit its width, point_step and data")
    points = np.stack([_coordinate(cloud, fields[axis]) for axis in "xyz"], axis=2, dtype=np.float32)
    # Some drivers mark a point that has no depth with zeros, and others with infinity.
    points[~(np.isfinite(points).all(axis=2) & points.any(axis=2))] = np.nan
    return points


def _coordinate(cloud: Message, field: Message) -> np.ndarray:
    kind = np.dtype((">" if cloud.is_bigendian else "<") + _FLOATS[field.datatype])
    if field.offset + kind.itemsize > cloud.point_step:
        raise RobotFault(f"a cloud's {field.name} lies beyond its point_step of {cloud.point_step}")
    return np.ndarray((cloud.height, cloud.width), kind, cloud.data, field.offset, (cloud.row_step, cloud.point_step))


def laser_points(scan: Message) -> np.ndarray:
    """(n, 3) in the laser's frame."""
    ranges = np.array(scan.ranges)
    angles = scan.angle_min + scan.angle_increment * np.arange(len(ranges))
    valid = (ranges >= scan.range_min) & (ranges <= scan.range_max)
    return np.column_stack([np.cos(angles), np.sin(angles), np.zeros(len(ranges))])[valid] * ranges[valid, None]


def occupancy_map(grid: Message) -> OccupancyMap:
    info = grid.info
    if not np.isfinite([*xyz(info.origin.position), *xyzw(info.origin.orientation)]).all():
        raise RobotFault("the map's origin is not a number")
    if not 0 < info.resolution < math.inf:
        raise RobotFault(f"the map's resolution is {info.resolution:g}")
    if len(grid.data) != info.height * info.width:
        raise RobotFault(f"the map has {len(grid.data)} cells, and not {info.width} × {info.height}")
    cells = np.array(grid.data, np.int8).reshape(info.height, info.width)
    free = (cells >= 0) & (cells < _OCCUPIED)
    if not free.any():
        raise RobotFault("no cell of the map is free")
    return OccupancyMap(free, info.resolution, floor_pose(matrix(info.origin.position, info.origin.orientation)))


def matrix(translation: Message, quaternion: Message) -> np.ndarray:
    pose = np.eye(4)
    pose[:3, 3] = xyz(translation)
    # Some publishers leave the quaternion at zero for no rotation.
    if any(xyzw(quaternion)):
        pose[:3, :3] = Rotation.from_quat(xyzw(quaternion)).as_matrix()
    return pose


def floor_pose(pose: np.ndarray) -> Pose2D:
    return Pose2D(float(pose[0, 3]), float(pose[1, 3]), float(np.arctan2(pose[1, 0], pose[0, 0])))


def quaternion(yaw: float, roll: float = 0.0) -> list[float]:
    return Rotation.from_euler("ZX", [yaw, roll]).as_quat().tolist()

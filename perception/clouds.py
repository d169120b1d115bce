"""The work on clouds, which Open3D does: making, thinning and grouping them, and finding a mechanism's wall."""

import math
from importlib import import_module
from typing import Any

import numpy as np

from .camera import Camera
from .geometry import Pose2D

_LAYER, _FAR = 0.05, 10_000
_SURFACE_REACH, _MOST_IN_FRONT, _MOST_BEHIND = 0.45, 0.16, 0.3
_VOXEL, _NORMAL_RADIUS, _MIN_VOXELS = 0.02, 0.05, 20
_SLAB, _PLANE_TOLERANCE, _STRIDE = 0.012, 0.01, 3
_MAX_HEADING, _MAX_HEADING_ERROR, _PARALLEL, _MAX_TILT = np.radians([50, 20, 15, 10])


def open3d() -> Any:
    """Open3D takes two seconds to import, which a command that handles no cloud should not pay."""
    return import_module("open3d")


def thin(cloud: np.ndarray, spacing: float) -> np.ndarray:
    """One centroid for each `spacing` × `spacing` cell of every surface that faces along x.

    Cells are deep, and centred on x = 0, so that stereo noise is averaged away instead of doubling a wall's points.
    """
    cell = np.array([_LAYER, spacing, spacing])
    # Open3D centres its grid on the cloud's lowest corner, so a far point is put there, and then taken out.
    centroids = np.asarray(_to_open3d(np.vstack([np.full(3, -_FAR), cloud / cell])).voxel_down_sample(1.0).points)
    # Learners draw points by their index, so the order must not be that of Open3D's hash table.
    in_order = centroids[np.lexsort(np.round(centroids).T[::-1])]
    return (in_order[1:] * cell).astype(np.float32)


def unproject(depth: np.ndarray, camera: Camera) -> np.ndarray:
    """The measured points of an image of 16-bit millimetres, in its optical frame. Both 0 and 65535 mean no depth."""
    lens = open3d().camera.PinholeCameraIntrinsic(camera.width, camera.height, camera.matrix)
    cloud = open3d().geometry.PointCloud.create_from_depth_image(open3d().geometry.Image(depth), lens, depth_trunc=65.0)
    return np.array(cloud.points)


def largest_group(cloud: np.ndarray, gap: float) -> np.ndarray:
    """The points of the largest cluster, seen from above. Clusters are more than `gap` apart."""
    groups = np.array(_to_open3d(cloud * (1, 1, 0)).cluster_dbscan(gap, min_points=1))
    return cloud[groups == np.bincount(groups).argmax()]


def mounting_surface(cloud: np.ndarray, near: np.ndarray, facing: float | None = None) -> Pose2D | None:
    """The point of the wall or cabinet face straight behind `near`, facing into the surface; None if there is none.

    It is the farthest plane that has a fifth of the upright area near there, since an open drawer puts one in front.
    `facing` is its heading where that is roughly known, which keeps an open door from passing for it.
    """
    nearby = cloud[np.linalg.norm(cloud - near, axis=1) < _SURFACE_REACH] - near
    points, normals = _facing(nearby, facing or 0.0, _MAX_HEADING if facing is None else _MAX_HEADING_ERROR)
    if len(points) < _MIN_VOXELS:
        return None
    inwards = np.median(normals, axis=0)
    inwards /= np.linalg.norm(inwards)
    depths = points[normals @ inwards > math.cos(_PARALLEL)] @ inwards
    depths = depths[(depths > -_MOST_IN_FRONT) & (depths < _MOST_BEHIND)]
    depth = np.percentile(depths, 80, method="nearest") if len(depths) else 0.0
    if np.count_nonzero(np.abs(depths - depth) < _SLAB) < _MIN_VOXELS:
        return None
    x, y, _, offset = _refit(nearby, _refit(nearby, np.append(inwards, -depth))).tolist()
    if math.hypot(x, y) < math.cos(_MAX_TILT):
        return None
    at_near = Pose2D(float(near[0]), float(near[1]), math.atan2(y, x))
    return at_near.compose(Pose2D(-offset / math.hypot(x, y), 0.0, 0.0))


def _refit(cloud: np.ndarray, plane: np.ndarray) -> np.ndarray:
    """The plane (a, b, c, d) of the points that lie close to `plane`, with its normal to the same side."""
    slab = _to_open3d(cloud[np.abs(cloud @ plane[:3] + plane[3]) < _SLAB][::_STRIDE])
    # RANSAC repeats exactly only if it is seeded, and if its threads cannot stop it early.
    open3d().utility.random.seed(0)
    fitted, _ = slab.segment_plane(_PLANE_TOLERANCE, ransac_n=3, num_iterations=25, probability=1.0)
    return fitted * np.sign(fitted[:3] @ plane[:3])


def _facing(cloud: np.ndarray, heading: float, leeway: float) -> tuple[np.ndarray, np.ndarray]:
    """An even sample of the surfaces that are square to `heading`, with their normals pointing along it."""
    if len(cloud) == 0:
        return cloud, cloud
    direction = np.array([math.cos(heading), math.sin(heading), 0])
    sample = _to_open3d(cloud).voxel_down_sample(_VOXEL)
    sample.estimate_normals(open3d().geometry.KDTreeSearchParamRadius(_NORMAL_RADIUS))
    sample.orient_normals_to_align_with_direction(direction)
    points, normals = np.asarray(sample.points), np.asarray(sample.normals)
    square = normals @ direction > math.cos(leeway)
    return points[square], normals[square]


def _to_open3d(cloud: np.ndarray) -> Any:
    return open3d().geometry.PointCloud(open3d().utility.Vector3dVector(np.array(cloud, float, order="C")))

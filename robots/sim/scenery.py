"""What rays can hit in the simulator. Open3D casts them, on the CPU and with no display."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import mujoco
import numpy as np

from ...perception.clouds import open3d
from .shapes import Shape, shape_of, texture_of

_SURFACE_MARGIN = 2e-4
"""A ray towards a point stops this share short, lest the point's own surface hide it."""


class Hits(NamedTuple):
    geoms: np.ndarray
    """(n,); -1 where a ray hit nothing."""
    distances: np.ndarray
    """In the ray's own lengths; -1 likewise."""
    normals: np.ndarray
    """(n, 3), on the ray's side of the surface."""
    triangles: np.ndarray
    weights: np.ndarray
    """(n, 2): those of the triangle's second and third corners."""


class Scenery:
    """Some geoms of a model, wherever its data has them."""

    def __init__(self, model: mujoco.MjModel, data: mujoco.MjData, geoms: Sequence[int]) -> None:
        self._model, self._data, self.geoms = model, data, np.array(geoms)
        self._textures = {geom: texture for geom in geoms if (texture := texture_of(model, geom)) is not None}
        self._poses: np.ndarray = np.empty(0)
        self._caster: Any = None

    def update(self) -> bytes:
        """Takes the geoms' present poses. What it returns changes whenever one of them has moved."""
        mujoco.mj_kinematics(self._model, self._data)
        poses = np.hstack([self._data.geom_xpos[self.geoms], self._data.geom_xmat[self.geoms]]).astype(np.float32)
        if not np.array_equal(poses, self._poses):
            self._poses, self._caster = poses, None
        return poses.tobytes()

    def corners(self) -> list[np.ndarray]:
        """Each geom's triangles in the room."""
        return [
            shape.corners @ pose[3:].reshape(3, 3).T + pose[:3]
            for shape, pose in zip(self._shapes, self._poses, strict=True)
        ]

    def cast(self, origin: np.ndarray, directions: np.ndarray) -> Hits:
        found = {name: each.numpy() for name, each in self._scene().cast_rays(_rays(origin, directions), 1).items()}
        missed = np.isinf(found["t_hit"])
        triangles, normals = np.where(missed, 0, found["primitive_ids"]), found["primitive_normals"]
        normals = normals * -np.sign(np.einsum("ij,ij->i", normals, directions), dtype=np.float32)[:, None]
        geoms, distances = np.where(missed, -1, self._owners.take(triangles)), np.where(missed, -1, found["t_hit"])
        return Hits(geoms, distances, normals, triangles, found["primitive_uvs"])

    def sees(self, origin: np.ndarray, points: np.ndarray) -> np.ndarray:
        """Whether nothing lies between the origin and each point."""
        return ~self._scene().test_occlusions(_rays(origin, points - origin), 0, 1 - _SURFACE_MARGIN, 1).numpy()

    def colours(self, hits: Hits) -> np.ndarray:
        """(n, 3): the colour of each geom's material, times its texture."""
        model = self._model
        colours = model.geom_rgba[:, :3].copy()
        has_material = model.geom_matid >= 0
        colours[has_material] = model.mat_rgba[model.geom_matid[has_material], :3]
        colours = colours.take(hits.geoms, axis=0)
        for geom in self._textures.keys() & set(np.unique(hits.geoms).tolist()) if self._textures else ():
            texture, on = self._textures[geom], hits.geoms == geom
            first, *others = self._texture_corners[hits.triangles[on]].transpose(1, 0, 2)
            places = first + np.einsum("cni,nc->ni", others - first, hits.weights[on])
            columns, rows = (places % 1 * np.subtract(texture.shape[1::-1], 1)).round().astype(int).T
            colours[on] *= texture[rows, columns] / 255
        return colours

    @cached_property
    def _shapes(self) -> list[Shape]:
        return [shape_of(self._model, geom) for geom in self.geoms]

    @cached_property
    def _owners(self) -> np.ndarray:
        return np.repeat(self.geoms, [len(shape.corners) for shape in self._shapes])

    @cached_property
    def _texture_corners(self) -> np.ndarray:
        return np.concatenate([shape.texture_corners for shape in self._shapes])

    def _scene(self) -> Any:
        if self._caster is None:
            vertices = np.concatenate(self.corners(), dtype=np.float32).reshape(-1, 3)
            triangles = np.arange(len(vertices), dtype=np.uint32).reshape(-1, 3)
            self._caster = open3d().t.geometry.RaycastingScene(1)
            self._caster.add_triangles(*map(open3d().core.Tensor.from_numpy, (vertices, triangles)))
        return self._caster


def _rays(origin: np.ndarray, directions: np.ndarray) -> Any:
    rays = np.empty((len(directions), 6), np.float32)
    rays[:, :3], rays[:, 3:] = origin, directions
    return open3d().core.Tensor.from_numpy(rays)

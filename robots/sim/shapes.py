"""The geoms of a MuJoCo model as triangles, and the textures that their materials give them."""

from functools import cache
from typing import NamedTuple

import mujoco
import numpy as np

from ...perception.clouds import open3d

_GEOM = mujoco.mjtGeom
_SEGMENTS = 24
_ENDLESS = 50.0
"""Half the side at which a plane of no stated size is drawn."""


class Shape(NamedTuple):
    corners: np.ndarray
    """(triangles, 3, 3), in the geom's frame."""
    texture_corners: np.ndarray
    """(triangles, 3, 2): where each lies in the geom's texture, which spans 0 to 1."""


def shape_of(model: mujoco.MjModel, geom: int) -> Shape:
    kind, size = _GEOM(model.geom_type[geom]), model.geom_size[geom]
    if kind == _GEOM.mjGEOM_MESH:
        return _mesh(model, model.geom_dataid[geom])
    if kind == _GEOM.mjGEOM_CAPSULE:
        # The two halves of a ball, drawn apart.
        ball = _unit("sphere")
        corners = ball * size[0] + np.where(ball[..., 2:] > 1e-6, size[1], -size[1]) * (0, 0, 1)
    elif kind == _GEOM.mjGEOM_CYLINDER:
        corners = _unit("cylinder") * size[[0, 0, 1]]
    elif kind in (_GEOM.mjGEOM_SPHERE, _GEOM.mjGEOM_ELLIPSOID):
        corners = _unit("sphere") * (size[0] if kind == _GEOM.mjGEOM_SPHERE else size)
    elif kind == _GEOM.mjGEOM_PLANE:
        corners = _unit("box") * (size[0] or _ENDLESS, size[1] or _ENDLESS, 1e-4)
    else:
        corners = _unit("box") * size
    return Shape(corners, _wrapped(corners))


def texture_of(model: mujoco.MjModel, geom: int) -> np.ndarray | None:
    """(height, width, 3) bytes. Of a cube's six faces, which are stored one above another, it is the first."""
    material = model.geom_matid[geom]
    texture = -1 if material < 0 else model.mat_texid[material, mujoco.mjtTextureRole.mjTEXROLE_RGB]
    if texture < 0:
        return None
    height, width, channels = model.tex_height[texture], model.tex_width[texture], model.tex_nchannel[texture]
    pixels = model.tex_data[model.tex_adr[texture] :][: height * width * channels].reshape(height, width, channels)
    is_flat = model.tex_type[texture] == mujoco.mjtTexture.mjTEXTURE_2D
    return np.broadcast_to(pixels[..., :3], (height, width, 3))[: height if is_flat else width]


def _mesh(model: mujoco.MjModel, mesh: int) -> Shape:
    faces = np.s_[model.mesh_faceadr[mesh] : model.mesh_faceadr[mesh] + model.mesh_facenum[mesh]]
    corners = model.mesh_vert[model.mesh_vertadr[mesh] + model.mesh_face[faces]]
    if model.mesh_texcoordadr[mesh] < 0:
        return Shape(corners, _wrapped(corners))
    return Shape(corners, model.mesh_texcoord[model.mesh_texcoordadr[mesh] + model.mesh_facetexcoord[faces]])


def _wrapped(corners: np.ndarray) -> np.ndarray:
    """Lays a texture on each side of the shape's bounding box, and projects it from the side that a triangle faces."""
    facing = np.abs(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])).argmax(axis=1)
    in_box = corners / (2 * np.abs(corners).max(axis=(0, 1)) + 1e-9) + 0.5
    return np.take_along_axis(in_box, np.array([[1, 2], [0, 2], [0, 1]])[facing, None], axis=2)


@cache
def _unit(name: str) -> np.ndarray:
    """The triangles of a shape that spans -1 to 1."""
    meshes = open3d().geometry.TriangleMesh
    mesh = {
        "box": lambda: meshes.create_box(2, 2, 2).translate((-1, -1, -1)),
        "sphere": lambda: meshes.create_sphere(1, _SEGMENTS // 2),
        "cylinder": lambda: meshes.create_cylinder(1, 2, _SEGMENTS, split=1),
    }[name]()
    return np.asarray(mesh.vertices)[np.asarray(mesh.triangles)]

"""Posed RGB-D frames in the layout of 7-Scenes, as views."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...perception.camera import Camera
from ...perception.clouds import thin, unproject
from ...perception.geometry import transform
from ...perception.image_files import read_depth, read_rgb
from ...perception.view import Picture, View
from ...robot_config.errors import BadInput
from ...robot_config.inputs import read_text

MAX_FRAMES, MAX_POSE_BYTES = 1000, 1_000_000
_DEPTH_CAMERA = Camera(640, 480, 585.0, 585.0, 320.0, 240.0)
_COLOUR_CAMERA = Camera(640, 480, 528.0, 528.0, 321.0, 238.0)
_COLOUR_OFFSET = 0.025
"""7-Scenes does not calibrate colour. The camera and this offset come from fitting depth edges to colour edges."""


@dataclass(frozen=True, eq=False)
class Frame:
    picture: Picture
    cloud: np.ndarray
    """The picture and the cloud are in the recording's world frame."""

    def view(self, to_site: np.ndarray, reach: float, spacing: float) -> View:
        cloud = transform(to_site, self.cloud)
        return View(self.picture.moved(to_site), thin(cloud[(np.abs(cloud) < reach).all(axis=1)], spacing))


def load_frames(folder: Path) -> Iterator[Frame]:
    """The frames come one at a time, since each takes 8 MB."""
    stems = sorted(path.name.removesuffix(".pose.txt") for path in folder.glob("frame-*.pose.txt"))
    if not 0 < len(stems) <= MAX_FRAMES:
        raise BadInput(f"{folder} must hold 1 to {MAX_FRAMES} frames, named like frame-000000.pose.txt")
    return (_load_frame(folder, stem) for stem in stems)


def _load_frame(folder: Path, stem: str) -> Frame:
    pixels = read_rgb(folder / f"{stem}.color.jpg")
    depth = read_depth(folder / f"{stem}.depth.png")
    if not pixels.shape[:2] == depth.shape == (480, 640):
        raise BadInput(f"{folder / stem} needs a .color.jpg and a .depth.png of 640 × 480 pixels")
    pose = _read_pose(folder / f"{stem}.pose.txt")
    colour_pose = pose.copy()
    colour_pose[:3, 3] += _COLOUR_OFFSET * pose[:3, 0]
    return Frame(Picture(pixels, _COLOUR_CAMERA, colour_pose), transform(pose, unproject(depth, _DEPTH_CAMERA)))


def _read_pose(path: Path) -> np.ndarray:
    with suppress(ValueError):
        pose = np.array(read_text(path, MAX_POSE_BYTES).split(), float).reshape(4, 4)
        turn, bounded = pose[:3, :3], (np.abs(pose) < 1e6).all()
        if bounded and np.allclose(pose[3], (0, 0, 0, 1)) and np.allclose(turn @ turn.T, np.eye(3), atol=0.01):
            return pose
    raise BadInput(f"{path} is not a rigid transform as a 4 × 4 matrix")

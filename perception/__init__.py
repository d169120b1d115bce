"""Perception."""

from typing import TYPE_CHECKING

from ..robot_config.exports import lazy_exports

if TYPE_CHECKING:
    from .camera import Camera as Camera
    from .geometry import Point as Point, Pose2D as Pose2D
    from .view import Picture as Picture, Scan as Scan, View as View

__all__, __getattr__ = lazy_exports(__name__)

"""Shades the points that rays hit: texture, lamps and daylight with their shadows, and the laser spot."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from ...perception.geometry import Point
from ...robot_config.room import Mounted
from .world import World

_TEXTURE_SIZE = 1024
_TEXELS_PER_METRE = 1000
_LAMP_REACH = 3.0
"""Lamps are shaded: their light fades to nothing at this distance along the floor."""
_BOUNCE = 0.25
_SKY = 0.55
_SHADOW_EVERY = 240.0
_LASER_RADIUS = 0.002


class Shading(NamedTuple):
    radiance: np.ndarray
    """(n, 3); about 0.6 on a lit wall."""
    patch: np.ndarray
    """(n,) numbers that differ across every edge of a shape or a shadow."""


class _Lamp(NamedTuple):
    position: np.ndarray
    power: float


class Lighting:
    def __init__(self, world: World, rng: np.random.Generator) -> None:
        self._world, room = world, world.room
        self._window = np.array(room.window, np.float32)
        self._phases = rng.uniform(0, math.tau, 3)
        self._texture = _mottle(rng)
        self._lamps: dict[str, _Lamp] = {}
        # A lamp that several mechanisms share gets its power from the nearest.
        distances = {name: math.dist(each.position, room.lamp_of(name)[1]) for name, each in room.mechanisms.items()}
        for name in sorted(distances, key=distances.__getitem__):
            lamp, place = room.lamp_of(name)
            self._lamps.setdefault(lamp, self._lamp(place, room.mechanisms[name]))

    def shade(self, origin: np.ndarray, directions: np.ndarray, time: float) -> Shading:
        """The light that arrives at `origin` along each direction."""
        world = self._world
        centres = world.pose_scenery().geom_xpos.astype(np.float32)
        hit_normals = np.empty(directions.shape)
        geoms, distances = world.cast(origin, directions, hit_normals)
        # Coordinates are rows from here on, which NumPy handles several times faster.
        points = np.ascontiguousarray((directions * distances[:, None] + origin).T, np.float32)
        normals = np.ascontiguousarray(hit_normals.T, np.float32)

        sunlit = self._unshadowed(self._window, points)
        light = self._daylight(points, normals, sunlit) * np.float32(self._daylight_drift(time))
        patch = geoms * 2 + sunlit
        switched = world.lit_lamps()
        for name, lamp in self._lamps.items():
            nearby = np.linalg.norm(lamp.position[:2] - origin[:2]) < _LAMP_REACH + 1
            if nearby and switched.get(name, True):
                lit = self._unshadowed(lamp.position, points)
                light += np.float32(lamp.power) * _lamplight(lamp.position, points, normals, lit)
                patch = patch * 2 + lit
        light *= self._grain(geoms, points - centres.take(geoms, axis=0).T) * (geoms >= 0)
        light *= self._passing_shadow(origin, points, time) * world.room.brightness
        radiance = world.scenery.geom_rgba[:, :3].take(geoms, axis=0) * light[:, None]
        if world.laser_spot is not None:
            glow = np.exp(-np.square(points.T - world.laser_spot).sum(axis=1) / (2 * _LASER_RADIUS**2))
            radiance += np.outer(glow, (0.0, 3.0, 0.1)).astype(np.float32)
        return Shading(radiance, patch * 16 + (normals[2] * 3 + normals[1] + 8).round().astype(np.int32))

    def _lamp(self, place: Point, mechanism: Mounted) -> _Lamp:
        """A lamp just strong enough that daylight is the room's stated share of the light on its mechanism."""
        heading, share = math.radians(mechanism.heading), self._world.room.daylight
        position, lit = np.array(place, np.float32), np.ones(1, bool)
        point, normal = np.array([mechanism.position]).T, -np.array([[math.cos(heading), math.sin(heading), 0]]).T
        power = self._daylight(point, normal, lit) * (1 - share) / share / _lamplight(position, point, normal, lit)
        return _Lamp(position, float(power[0]))

    def _unshadowed(self, source: np.ndarray, points: np.ndarray) -> np.ndarray:
        _, distances = self._world.cast(source, points.T - source)
        return (distances > 1 - 2e-4) | (distances < 0)

    def _daylight(self, points: np.ndarray, normals: np.ndarray, sunlit: np.ndarray) -> np.ndarray:
        sky = _SKY * (1 + 0.4 * normals[2])
        return self._world.room.daylight * (sky + (1 - _SKY) * _facing(self._window, points, normals)[0] * sunlit)

    def _daylight_drift(self, time: float) -> float:
        return 1 + 0.10 * math.sin(time / 600 + self._phases[0]) + 0.04 * math.sin(time / 45 + self._phases[1])

    def _passing_shadow(self, origin: np.ndarray, points: np.ndarray, time: float) -> np.ndarray | float:
        """Every few minutes someone walks by, and a soft band of shade sweeps the scene at 1 m/s."""
        ahead = math.remainder(time - _SHADOW_EVERY * self._phases[2] / math.tau, _SHADOW_EVERY)
        if abs(ahead) > 2:
            return 1.0
        offset = points[0] + points[1] - np.float32(origin[0] + origin[1] + ahead)
        return 1 - 0.4 * np.exp(-np.square(offset / 0.15))

    def _grain(self, geoms: np.ndarray, local: np.ndarray) -> np.ndarray:
        """Texture is looked up from the geom's centre, so it moves with a drawer."""
        strength, grain = self._world.scenery.geom_user.astype(np.float32).T
        across = ((local[0] + local[1]) * (_TEXELS_PER_METRE / grain).take(geoms)).astype(np.int32)
        up = (local[2] * _TEXELS_PER_METRE).astype(np.int32) + geoms * 97
        mask = _TEXTURE_SIZE - 1
        return 1 + strength.take(geoms) * self._texture.take((up & mask) * _TEXTURE_SIZE + (across & mask))


def _facing(source: np.ndarray, points: np.ndarray, normals: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The cosine of the light's incidence on each point, and the squared distance to its source."""
    towards = source[:, None] - points
    squared = np.einsum("ij,ij->j", towards, towards)
    return np.maximum(np.einsum("ij,ij->j", towards, normals), 0) / np.sqrt(squared), squared


def _lamplight(source: np.ndarray, points: np.ndarray, normals: np.ndarray, lit: np.ndarray) -> np.ndarray:
    cosine, squared = _facing(source, points, normals)
    along_floor = squared - np.square(source[2] - points[2])
    return (cosine * lit / squared + _BOUNCE / (1 + squared)) * np.maximum(1 - along_floor / _LAMP_REACH**2, 1e-6)


def _mottle(rng: np.random.Generator) -> np.ndarray:
    """Noise of unit deviation, with blotches of a few sizes, clipped so that no surface turns black."""
    texture = np.zeros((_TEXTURE_SIZE, _TEXTURE_SIZE), np.float32)
    for cells in (512, 128, 32):
        # Wrapping the border leaves no seam, which registration could use as a landmark.
        coarse, zoom = np.pad(rng.standard_normal((cells, cells), np.float32), 2, "wrap"), _TEXTURE_SIZE // cells
        fine = cv2.resize(coarse, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
        texture += fine[2 * zoom : -2 * zoom, 2 * zoom : -2 * zoom]
    return np.clip(texture / texture.std(), -2.5, 2.5).ravel()

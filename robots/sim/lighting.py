"""Shades the points that rays hit: texture, lamps and daylight with shadows and highlights, and the laser spot."""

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
_SHININESS = 30
_LASER_RADIUS = 0.002


class Shading(NamedTuple):
    """The light along some rays, in two parts, since only the daylight changes from moment to moment."""

    daylight: np.ndarray
    lamplight: np.ndarray
    """Both (n, 3); together about 0.6 on a lit wall."""
    offsets: np.ndarray
    """(3, n): from the camera to the points that were hit."""
    patch: np.ndarray
    """(n,) numbers that differ across every edge of a shape or a shadow."""


class _Lamp(NamedTuple):
    position: np.ndarray
    power: float


class _Surfaces(NamedTuple):
    """Coordinates are rows, which NumPy handles several times faster."""

    points: np.ndarray
    normals: np.ndarray

    def facing(self, source: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The cosine of the light's incidence on each point, and the squared distance to its source."""
        towards = source[:, None] - self.points
        squared = np.einsum("ij,ij->j", towards, towards)
        return np.maximum(np.einsum("ij,ij->j", towards, self.normals), 0) / np.sqrt(squared), squared

    def daylight(self, window: np.ndarray, lit: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The light that arrives directly, and that which is scattered."""
        return (1 - _SKY) * self.facing(window)[0] * lit, _SKY * (1 + 0.4 * self.normals[2])

    def lamplight(self, lamp: np.ndarray, lit: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Likewise."""
        cosine, squared = self.facing(lamp)
        fading = np.maximum(1 - (squared - np.square(lamp[2] - self.points[2])) / _LAMP_REACH**2, 1e-6)
        return fading * cosine * lit / squared, fading * _BOUNCE / (1 + squared)

    def highlight(self, source: np.ndarray, eye: np.ndarray) -> np.ndarray:
        """Blinn's: 1 where the surface mirrors the source into the eye."""
        halfway = _unit(_unit(source[:, None] - self.points) + _unit(eye[:, None] - self.points))
        return np.exp(2 * _SHININESS * (np.einsum("ij,ij->j", halfway, self.normals) - 1).clip(-0.5))


class Lighting:
    def __init__(self, world: World, rng: np.random.Generator) -> None:
        self._world, room = world, world.room
        self._window = np.array(room.window, np.float32)
        self._texture = _mottle(rng)
        self._lamps: dict[str, _Lamp] = {}
        # A lamp that several mechanisms share gets its power from the nearest.
        distances = {name: math.dist(each.position, room.lamp_of(name)[1]) for name, each in room.mechanisms.items()}
        for name in sorted(distances, key=distances.__getitem__):
            lamp, place = room.lamp_of(name)
            self._lamps.setdefault(lamp, self._lamp(place, room.mechanisms[name]))

    def shade(self, origin: np.ndarray, directions: np.ndarray, shining: dict[str, bool], spread: float) -> Shading:
        """The light that arrives at `origin` along each direction. Each ray stands for a cone `spread` radians wide."""
        world, origin = self._world, origin.astype(np.float32)
        hits = world.scenery.cast(origin, directions)
        offsets = np.ascontiguousarray((directions * hits.distances[:, None]).T, np.float32)
        surfaces = _Surfaces(offsets + origin[:, None], np.ascontiguousarray(hits.normals.T))
        mottling, grain, gloss = world.model.geom_user.astype(np.float32).T
        glossy = np.flatnonzero(gloss.take(hits.geoms))
        shiny = _Surfaces(surfaces.points[:, glossy], surfaces.normals[:, glossy])

        # A wide ray averages the mottling away.
        strength = mottling.take(hits.geoms) / (1 + hits.distances * np.float32(spread * _TEXELS_PER_METRE / 20))
        local = surfaces.points - world.data.geom_xpos.astype(np.float32).take(hits.geoms, axis=0).T
        mottled = 1 + strength * self._mottling(hits.geoms, local, grain)
        colours = world.scenery.colours(hits) * (mottled * (hits.geoms >= 0))[:, None]

        def reflected(sources: list[tuple[np.ndarray, float, np.ndarray, np.ndarray]]) -> np.ndarray:
            light, highlight = np.zeros(len(colours), np.float32), np.zeros(len(glossy), np.float32)
            for position, power, direct, scattered in sources:
                light += power * (direct + scattered)
                highlight += power * direct[glossy] * shiny.highlight(position, origin)
            radiance = colours * light[:, None]
            radiance[glossy] += (highlight * gloss.take(hits.geoms[glossy]))[:, None]
            return radiance * np.float32(world.room.brightness)

        sunlit = world.scenery.sees(self._window, surfaces.points.T)
        daylight = reflected([(self._window, world.room.daylight, *surfaces.daylight(self._window, sunlit))])
        patch, lamps = hits.geoms * 2 + sunlit, []
        for name, lamp in self._lamps.items():
            if shining.get(name, True) and np.linalg.norm(lamp.position[:2] - origin[:2]) < _LAMP_REACH + 1:
                lit = world.scenery.sees(lamp.position, surfaces.points.T)
                lamps.append((*lamp, *surfaces.lamplight(lamp.position, lit)))
                patch = patch * 2 + lit
        lamplight = reflected(lamps)
        if world.laser_spot is not None:
            glow = np.exp(-np.square(surfaces.points.T - world.laser_spot).sum(axis=1) / (2 * _LASER_RADIUS**2))
            lamplight += np.outer(glow, (0.0, 3.0, 0.1)).astype(np.float32)
        facets = (surfaces.normals[2] * 3 + surfaces.normals[1] + 8).round().astype(np.int32)
        return Shading(daylight, lamplight, offsets, patch * 16 + facets)

    def _lamp(self, place: Point, mechanism: Mounted) -> _Lamp:
        """A lamp just strong enough that daylight is the room's stated share of the light on its mechanism."""
        heading, position, lit = math.radians(mechanism.heading), np.array(place, np.float32), np.ones(1, bool)
        face = _Surfaces(np.array([mechanism.position]).T, -np.array([[math.cos(heading), math.sin(heading), 0]]).T)
        daylight, lamplight = np.sum(face.daylight(self._window, lit)), np.sum(face.lamplight(position, lit))
        return _Lamp(position, float(daylight * (1 - self._world.room.daylight) / lamplight))

    def _mottling(self, geoms: np.ndarray, local: np.ndarray, grain: np.ndarray) -> np.ndarray:
        """It is looked up from the geom's centre, so it moves with a drawer."""
        across = ((local[0] + local[1]) * (_TEXELS_PER_METRE / np.maximum(grain, 1)).take(geoms)).astype(np.int32)
        up = (local[2] * _TEXELS_PER_METRE).astype(np.int32) + geoms * 97
        mask = _TEXTURE_SIZE - 1
        return self._texture.take((up & mask) * _TEXTURE_SIZE + (across & mask))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.sqrt(np.einsum("ij,ij->j", vectors, vectors))


def _mottle(rng: np.random.Generator) -> np.ndarray:
    """Noise of unit deviation, with blotches of a few sizes, clipped so that no surface turns black."""
    texture = np.zeros((_TEXTURE_SIZE, _TEXTURE_SIZE), np.float32)
    for cells in (512, 128, 32):
        # Wrapping the border leaves no seam, which registration could use as a landmark.
        coarse, zoom = np.pad(rng.standard_normal((cells, cells), np.float32), 2, "wrap"), _TEXTURE_SIZE // cells
        fine = cv2.resize(coarse, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
        texture += fine[2 * zoom : -2 * zoom, 2 * zoom : -2 * zoom]
    return np.clip(texture / texture.std(), -2.5, 2.5).ravel()

"""The simulated colour and stereo cameras. Both cast rays through a real lens's distortion; neither needs OpenGL."""

from collections.abc import Callable
from functools import cache, lru_cache

import cv2
import numpy as np
from scipy.special import ndtri

from ...perception.camera import Camera, Region
from ...robot_config.simulator import SimulatorConfig
from .lighting import Lighting, Shading
from .weather import Weather
from .world import World

_FULL_SCALE_EXPOSURE = 0.025
"""The exposure at which a radiance of one fills a pixel."""
_METERED_LEVEL = 0.45
_READ_NOISE, _SHOT_NOISE = 2.0, 0.25
_MAX_DISPARITY = 128
_DROPOUT_SHARE = 0.04


class ColourCamera:
    def __init__(self, world: World, config: SimulatorConfig, rng: np.random.Generator) -> None:
        self.calibration = Camera(**config.colour_camera.model_dump())
        self._world, self._config, self._rng = world, config, rng
        # Seeded by the room, whose walls must keep their texture from one command to the next.
        lasting = np.random.default_rng([round(side * 1e6) for side in world.room.size])
        self._lighting, self._weather = Lighting(world, lasting), Weather(world.room, lasting)
        self._last: tuple[object, Callable[[float], np.ndarray]] | None = None

    def expose(self, region: Region, binning: int, exposure: float | None, time: float) -> tuple[np.ndarray, float]:
        """The pixels of a region, and the exposure that the camera reports."""
        used, longest = exposure, self._config.max_exposure
        if used is None or not self._config.holds_exposure:
            metered = self._radiance(self.calibration.frame, 64, time).mean()
            used = _METERED_LEVEL * _FULL_SCALE_EXPOSURE / max(float(metered), 1e-6)
        gain = 255 * min(used, longest) / _FULL_SCALE_EXPOSURE * self._rng.normal(1, self._config.errors.exposure)
        size = region.width // binning, region.height // binning
        pixels = cv2.resize(cv2.convertScaleAbs(self._radiance(region, binning, time), alpha=gain), size)
        # Binning averages noise away.
        noise = float(np.hypot(_READ_NOISE, _SHOT_NOISE * np.sqrt(pixels[::16, ::16].mean()))) / binning
        return cv2.addWeighted(pixels, 1, self._noise(pixels.shape), noise / 32, -4 * noise), min(
            exposure or used, longest
        )

    def _radiance(self, region: Region, binning: int, time: float) -> np.ndarray:
        """A series of exposures casts its rays only once."""
        world, camera = self._world, self.calibration.crop(region, binning)
        pose, shining = world.frame("colour"), world.shining_lamps(time)
        subject = camera, pose.tobytes(), world.scenery.update(), shining, str(world.laser_spot)
        if self._last is None or self._last[0] != subject:
            self._last = subject, (self._trace if binning > 1 else self._trace_finely)(pose, camera, shining)
        return self._last[1](time)

    def _trace(self, pose: np.ndarray, camera: Camera, shining: dict[str, bool]) -> Callable[[float], np.ndarray]:
        """The radiance at any time, from one ray a pixel."""
        rays = _ray_grid(camera)
        shading = self._lighting.shade(pose[:3, 3], _turned(rays, pose), shining, 1 / camera.fx)
        return lambda time: self._at(shading, time).reshape(rays.shape)

    def _trace_finely(
        self, pose: np.ndarray, camera: Camera, shining: dict[str, bool]
    ) -> Callable[[float], np.ndarray]:
        """The radiance at half resolution, about what the lens and the Bayer filter resolve.

        One ray serves 4 × 4 pixels on smooth surfaces, and 2 × 2 along the edges of shapes and shadows.
        """
        rays = _ray_grid(camera.crop(camera.frame, 4))
        coarse = self._lighting.shade(pose[:3, 3], _turned(rays, pose), shining, 0.0)
        patches = coarse.patch.reshape(rays.shape[:2]).astype(np.float32)
        edges = cv2.morphologyEx(patches, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > 0
        # Open3D refuses to cast no rays at all.
        edges[0, 0] = True
        size = (2 * rays.shape[1], 2 * rays.shape[0])
        refined = np.flatnonzero(cv2.resize(edges.view(np.uint8), size, interpolation=cv2.INTER_NEAREST))
        fine_rays = cv2.resize(rays, size).reshape(-1, 3).take(refined, axis=0)
        fine = self._lighting.shade(pose[:3, 3], _turned(fine_rays, pose), shining, 0.0)

        def at(time: float) -> np.ndarray:
            radiance = cv2.resize(self._at(coarse, time).reshape(rays.shape), size)
            radiance.reshape(-1, 3)[refined] = self._at(fine, time)
            return cv2.GaussianBlur(radiance, (3, 3), 0.6)

        return at

    def _at(self, shading: Shading, time: float) -> np.ndarray:
        radiance = cv2.scaleAdd(shading.daylight, self._weather.daylight(time), shading.lamplight)
        left = self._weather.shade(shading.offsets, time)
        return radiance * left[:, None].astype(np.float32) if isinstance(left, np.ndarray) else radiance

    def _noise(self, shape: tuple[int, ...]) -> np.ndarray:
        """A stretch of the noise bank. Its rows are of a random length, so no two pictures share a pattern."""
        height, width, _ = shape
        lens, most_padding = self.calibration, 600
        bank = _noise_bank(lens.height * (3 * lens.width + max(lens.width, most_padding)))
        row = 3 * width + int(self._rng.integers(1, most_padding))
        start = self._rng.integers(len(bank) - height * row)
        return bank[start : start + height * row].reshape(height, row)[:, : 3 * width].reshape(shape)


class StereoCamera:
    def __init__(self, world: World, config: SimulatorConfig, rng: np.random.Generator) -> None:
        self._camera = Camera(**config.stereo_camera.model_dump())
        self._world, self._config, self._rng = world, config, rng
        self._last: tuple[object, np.ndarray] | None = None

    def scan(self) -> np.ndarray:
        """An organised cloud in the optical frame. A stereo match spans many pixels, so one ray serves 4 × 4."""
        camera, pose = self._camera, self._world.frame("stereo")
        subject = pose.tobytes(), self._world.scenery.update()
        if self._last is None or self._last[0] != subject:
            self._last = subject, self._true_depths(pose)
        focal_baseline, true_depths = camera.fx * self._config.stereo_baseline, self._last[1]
        noise = self._config.errors.disparity * self._smooth_noise(true_depths.shape, 2)
        disparity = np.round((focal_baseline / true_depths + noise) * 16) / 16
        blotches = self._smooth_noise(true_depths.shape, 4)
        matched = (blotches > ndtri(_DROPOUT_SHARE)) & (disparity > 0) & (disparity < _MAX_DISPARITY)
        depth = (focal_baseline / np.where(matched, disparity, np.nan)).astype(np.float32)
        depth = cv2.resize(cv2.merge([depth] * 3), (camera.width, camera.height), interpolation=cv2.INTER_NEAREST)
        return cv2.multiply(_ray_grid(camera), depth, depth)

    def _true_depths(self, pose: np.ndarray) -> np.ndarray:
        """NaN where the second eye does not see the surface, or sees it at too flat an angle."""
        scenery, eye, rays = self._world.scenery, pose[:3, 3], _ray_grid(self._camera.crop(self._camera.frame, 4))
        directions = _turned(rays, pose)
        hits = scenery.cast(eye, directions)
        seen = scenery.sees(
            eye + pose[:3, 0] * self._config.stereo_baseline, eye + directions * hits.distances[:, None]
        )
        grazing = np.abs(np.einsum("ij,ij->i", hits.normals, directions)) < 0.2
        return np.where((hits.geoms >= 0) & seen & ~grazing, hits.distances, np.nan).reshape(rays.shape[:2])

    def _smooth_noise(self, shape: tuple[int, ...], scale: int) -> np.ndarray:
        coarse = self._rng.standard_normal((shape[0] // scale, shape[1] // scale), np.float32)
        noise = cv2.resize(coarse, (shape[1], shape[0]))
        return noise / noise.std()


def _turned(rays: np.ndarray, pose: np.ndarray) -> np.ndarray:
    return rays.reshape(-1, 3) @ pose[:3, :3].T.astype(np.float32)


@lru_cache(8)
def _ray_grid(camera: Camera) -> np.ndarray:
    """(height, width, 3) directions. Distortion is smooth, so it is undone on a sparse lattice and interpolated."""
    step = max(1, round(camera.fx / 50))
    rows, columns = -(-camera.height // step) + 2, -(-camera.width // step) + 2
    lattice = (np.indices((rows, columns))[::-1].reshape(2, -1).T - 0.5) * step - 0.5
    rays = camera.rays(lattice).reshape(rows, columns, 3).astype(np.float32)
    return cv2.resize(rays, None, fx=step, fy=step)[step : step + camera.height, step : step + camera.width]


@cache
def _noise_bank(size: int) -> np.ndarray:
    """Gaussian bytes around 128, with a deviation of 32. Drawing them afresh would cost more than the rendering."""
    quantiles = np.clip(128.5 + 32 * ndtri((np.arange(256) + 0.5) / 256), 0, 255).astype(np.uint8)
    return cv2.LUT(np.random.default_rng(0).integers(256, size=size, dtype=np.uint8), quantiles).ravel()

"""The paper's appearance features: windows of growing size around a point, scaled to one size and reduced by PCA."""

from collections.abc import Iterator

import cv2
import numpy as np
from sklearn.decomposition import PCA

from ..robot_config.learning import FeaturesConfig
from .view import Picture

_BATCH = 32
"""A batch has few enough strips to stay in the processor's cache between being cut and being projected."""


def sample_candidates(
    cloud: np.ndarray, mean: np.ndarray, config: FeaturesConfig, rng: np.random.Generator
) -> np.ndarray:
    """Points drawn without replacement from a Gaussian around `mean`, mixed with a uniform share."""
    if len(cloud) <= config.candidates:
        return cloud
    gaussian = np.exp(-0.5 * np.square((cloud - mean) / config.prior_sigma).sum(axis=1), dtype=float) + 1e-300
    weights = (1 - config.uniform_share) * gaussian / gaussian.sum() + config.uniform_share / len(cloud)
    return rng.choice(cloud, config.candidates, replace=False, p=weights)


def _strips(picture: Picture, points: np.ndarray, config: FeaturesConfig) -> Iterator[np.ndarray]:
    """Batches of rows, one for each point: its windows, scaled and joined. Each batch overwrites the last."""
    reach = max(config.windows) // 2 + 1
    size = (config.patch, config.patch)
    corner = (picture.camera.width - 1, picture.camera.height - 1)
    centres = np.clip(np.round(picture.project(points)), 0, corner).astype(int)
    pixels = picture.pixels
    if centres.min() < reach or (centres + reach > corner).any():
        pixels = cv2.copyMakeBorder(pixels, reach, reach, reach, reach, cv2.BORDER_REPLICATE)
        centres += reach
    batch = np.empty((_BATCH, len(config.windows), *size, 3), np.uint8)
    cuts = [(window // 2, window, index) for index, window in enumerate(config.windows)]
    slots = [list(strip) for strip in batch]
    for first in range(0, len(centres), _BATCH):
        group = centres[first : first + _BATCH].tolist()
        for (u, v), strip in zip(group, slots, strict=False):
            for half, window, index in cuts:
                cv2.resize(pixels[v - half : v - half + window, u - half : u - half + window], size, strip[index])
        yield batch[: len(group)].reshape(len(group), -1).astype(np.float32)


class Descriptor:
    """Principal components of the windows around some points of one picture, scaled so that those span 0 to 1."""

    def __init__(self, picture: Picture, points: np.ndarray, config: FeaturesConfig) -> None:
        self._config = config
        strips = np.vstack(list(_strips(picture, points, config)))
        pca = PCA(min(config.components, *strips.shape), svd_solver="randomized", random_state=0)
        components = np.asarray(pca.set_params(iterated_power=2).fit(strips).components_)
        projected = strips @ components.T
        low, span = projected.min(axis=0), np.maximum(np.ptp(projected, axis=0), 1.0)
        self.basis = np.ascontiguousarray(components.T / span)
        self.offset = low / span

    def describe(self, picture: Picture, points: np.ndarray) -> np.ndarray:
        """(n, components) features of n points."""
        # Points in picture order read the same rows one after another.
        order = np.lexsort((points[:, 1], np.round(points[:, 2] * 100)))
        features = np.empty((len(points), len(self.offset)), np.float32)
        features[order] = np.vstack([strips @ self.basis for strips in _strips(picture, points[order], self._config)])
        return features - self.offset

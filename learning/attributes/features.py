"""One action's recordings as matrices, and the kernels that say how alike they are. No label is needed for either."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from .lessons import Recording

_PADDING = 4.0
"""Features are only partly standardised: a bin that is nearly always empty should count less than a busy one."""
_JOINT_SHARE = 0.6
"""How much of the overall kernel needs all modalities to agree, as they do for objects of one kind."""
_FOCUS = 0.9
"""The share of a modality's own kernel that is that modality alone."""


class Features:
    """Recordings in groups: the trials of one object are a single example, which lies at their mean."""

    def __init__(self, recordings: Sequence[Recording], by_object: bool) -> None:
        self.rows = {recording: row for row, recording in enumerate(recordings)}
        names = sorted({name for each in recordings for name in each.features})
        self._typical = {
            name: np.mean([each.features[name] for each in recordings if name in each.features], 0) for name in names
        }
        self.matrices = self.stack(recordings)
        objects = np.unique([each.object for each in recordings], return_inverse=True)[1]
        self.groups = objects if by_object else np.arange(len(recordings))
        """Each recording's group, numbered from 0."""

    def stack(self, recordings: Sequence[Recording]) -> list[np.ndarray]:
        """A matrix for each modality. Where a recording lacks one, the mean stands in."""
        pairs = self._typical.items()
        return [np.array([each.features.get(name, mean) for each in recordings]) for name, mean in pairs]


class Kernels:
    """Rival accounts of what makes two objects alike: all modalities together, and then each by itself.

    An array of kernels is indexed [account, recording or group, group]. The `linear` ones keep the order of objects
    that lie on the same side of a word, such as two heavy ones, which the others do not.
    """

    def __init__(self, features: Features, width: float, linear: bool) -> None:
        self.features, self._width, self._linear = features, width, linear
        members = features.groups == np.arange(features.groups.max() + 1)[:, None]
        averaging = members / members.sum(axis=1, keepdims=True)
        self._spaces = [_Space(self._compressed(matrix), averaging) for matrix in features.matrices]
        self._latest: tuple[Sequence[Recording], np.ndarray] | None = None

    @cached_property
    def of_groups(self) -> np.ndarray:
        return self._kernels([space.groups for space in self._spaces])

    @cached_property
    def of_training(self) -> np.ndarray:
        return self._of_matrices(self.features.matrices)

    def of(self, recordings: Sequence[Recording]) -> np.ndarray:
        # Every word asks about the same recordings in turn.
        if self._latest is None or self._latest[0] != recordings:
            self._latest = recordings, self._of_matrices(self.features.stack(recordings))
        return self._latest[1]

    def _of_matrices(self, matrices: list[np.ndarray]) -> np.ndarray:
        pairs = zip(self._spaces, matrices, strict=True)
        return self._kernels([space.place(self._compressed(matrix)) for space, matrix in pairs])

    def _kernels(self, points: list[np.ndarray]) -> np.ndarray:
        pairs = list(zip(self._spaces, points, strict=True))
        if self._linear:
            products = np.array([each @ space.groups.T for space, each in pairs])
            return np.concatenate([products.mean(axis=0)[None], products])
        distances = np.array([space.squared_distances(each) for space, each in pairs]) / self._width
        alone = 1 / (1 + distances)
        together = _JOINT_SHARE / (1 + distances.mean(axis=0)) + (1 - _JOINT_SHARE) * alone.mean(axis=0)
        return np.concatenate([together[None], _FOCUS * alone + (1 - _FOCUS) * together])

    def _compressed(self, matrix: np.ndarray) -> np.ndarray:
        """Counts, energies and flows have long tails, which a signed square root reins in."""
        return matrix if self._linear else np.copysign(np.sqrt(np.abs(matrix)), matrix)


class _Space:
    """One modality, centred and scaled to a total variance of 1, so that no unit or sensor outweighs another."""

    def __init__(self, training: np.ndarray, averaging: np.ndarray) -> None:
        means, variance = averaging @ training, training.var(axis=0)
        padded = variance + _PADDING * variance.mean() + 1e-12
        self._centre = means.mean(axis=0)
        self._scale = np.sqrt(padded * max((means.var(axis=0) / padded).sum(), 1e-12))
        self.groups = self.place(means)

    def place(self, matrix: np.ndarray) -> np.ndarray:
        return (matrix - self._centre) / self._scale

    def squared_distances(self, points: np.ndarray) -> np.ndarray:
        lengths = (points**2).sum(axis=1)[:, None] + (self.groups**2).sum(axis=1)
        return np.maximum(lengths - 2 * points @ self.groups.T, 0)

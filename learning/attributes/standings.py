"""How likely each of several objects is to be the one that is wanted. The last axis of an array runs over them."""

import numpy as np
from scipy.special import ndtr

_NONE, _ONE, _SEVERAL = 0.2, 0.6, 0.2
"""How many objects fit, before any is sensed. Whoever asks "which?" mostly has one in mind."""
_GRID = np.linspace(-4, 4, 33)
_GRID_WEIGHTS = np.exp(-(_GRID**2) / 2) / np.exp(-(_GRID**2) / 2).sum()


def fitting(fits: np.ndarray, base_rate: float) -> np.ndarray:
    """For each object that it fits, then that none does, then the sum over all cases, by which to divide these.

    `fits` are the chances that the objects would have, were each one of a random lot in which `base_rate` fit.
    """
    count = fits.shape[-1]
    by_luck_none = (1 - base_rate) ** count
    by_luck_one = count * base_rate * (1 - base_rate) ** (count - 1)
    one = _ONE / by_luck_one
    # That one object fits never speaks for another.
    several = min(_SEVERAL / max(1 - by_luck_none - by_luck_one, 1e-12), one)
    none = (1 - fits).prod(axis=-1, keepdims=True)
    alone = none * fits / (1 - fits)
    any_alone, no_fit = alone.sum(axis=-1, keepdims=True), _NONE / by_luck_none * none
    total = no_fit + one * any_alone + several * (1 - none - any_alone)
    return np.concatenate([one * alone + several * (fits - alone), no_fit, total], axis=-1)


def foremost(fits: np.ndarray, means: np.ndarray, spreads: np.ndarray) -> np.ndarray:
    """The same, for having the greatest degree among the objects that fit. Degrees are Gaussian."""
    degrees = means[..., None] + spreads[..., None] * _GRID
    beats = fits[..., None, None, :] * ndtr(
        (means[..., None, None, :] - degrees[..., None]) / spreads[..., None, None, :]
    )
    is_rival = ~np.eye(fits.shape[-1], dtype=bool)[:, None, :]
    chances = np.concatenate(
        [fits * ((1 - is_rival * beats).prod(axis=-1) @ _GRID_WEIGHTS), (1 - fits).prod(axis=-1, keepdims=True)],
        axis=-1,
    )
    return np.concatenate([chances / chances.sum(axis=-1, keepdims=True), np.ones_like(chances[..., :1])], axis=-1)

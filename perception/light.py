"""Tells whether a lamp is lit, from small pictures at fixed exposures.

Brightness alone cannot: a cloud or somebody's shadow may change it more than the lamp does, and so may another lamp.
But light adds up, and each lamp's falls in a pattern of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from scipy.ndimage import binary_erosion, gaussian_filter, median_filter

from .view import Picture

CELLS = (38, 32)
"""The width and height of a map of the light."""

_SATURATED, _DARK = 240, 4
_TYPICAL = 70
"""The percentile of the cells by which a map is judged. The rest may show the arm, whose place varies."""
_REFITS, _KEPT = 3, 85
_BLUR, _NOISE, _MISFIT = 1.3, 0.003, 0.2
_OUTSHINES, _EVEN = 1.4, 0.05
_SURROUND, _SHADOW_CELLS = 11, 12


def radiance_map(pictures: Sequence[Picture]) -> np.ndarray:
    """Each cell takes its longest exposure that is not saturated. The shortest picture comes first."""
    radiance = np.zeros(CELLS[::-1])
    for picture in pictures:
        clipped = _cell_means(picture.pixels > _SATURATED) > 0.02
        level = _cell_means(picture.pixels) / 255 / (picture.exposure or 1.0)
        radiance = np.where(clipped & (picture is not pictures[0]), radiance, level)
    return radiance + 1e-2


def ignores_exposure(short: Picture, long: Picture) -> bool:
    """Whether two pictures of one scene are much more alike than their exposures allow."""
    dim, bright = (float(np.median(picture.pixels)) for picture in (short, long))
    asked = (long.exposure or 1.0) / (short.exposure or 1.0)
    return asked > 3 and dim > _DARK and bright < min(1.5 * dim, _SATURATED)


class LightChange(NamedTuple):
    ratio: float
    """Of the light afterwards to that before, in most of the scene."""
    unevenness: float
    """By how much that ratio varies. A cloud or a change of exposure is even, and a lamp is not."""


def light_change(before: np.ndarray, after: np.ndarray) -> LightChange:
    low, middle, high = np.percentile(median_filter(after / before, 5), [10, 50, 90]).tolist()
    return LightChange(middle, (high - low) / middle)


def sudden_change(series: Sequence[np.ndarray], overall: np.ndarray, by_pattern: bool) -> float:
    """The ratio of light at that step of a series of maps which is most like an overall change."""
    steps = [median_filter(np.log(then / first), 5) for first, then in pairwise(series)]
    wanted = median_filter(np.log(overall), 5)
    likeness = [abs(np.vdot(step, wanted - wanted.mean() * by_pattern)) for step in steps]
    return float(np.exp(np.median(steps[int(np.argmax(likeness))])))


@dataclass(frozen=True, eq=False)
class LampLook:
    """How a lamp lights one scene."""

    light: np.ndarray
    """What it adds."""
    unlit: tuple[np.ndarray, ...]
    """The scene without it, under other skies and with other lamps on."""

    def share(self, radiance: np.ndarray, since: np.ndarray | float = 0.0) -> float | None:
        """How much of the lamp's light a map holds, or has gained `since` another. None if it holds unknown light."""
        # Blurring takes out the wall's texture, which no two visits see quite alike.
        maps = np.array([*self.unlit, self.light, radiance - since, radiance])
        *parts, wanted, scale = gaussian_filter(maps, (0, _BLUR, _BLUR))[:, ::2, ::2].reshape(len(maps), -1)
        basis, wanted = np.transpose(parts / scale), wanted / scale
        unlit, light = basis[:, :-1], basis[:, -1]
        shares = np.linalg.lstsq(basis, wanted)[0]
        misfit = np.abs(basis @ shares - wanted)
        kept = np.ones(len(wanted), bool)
        for _ in range(_REFITS):
            kept = misfit <= np.percentile(misfit, _KEPT)
            shares = np.linalg.lstsq(basis[kept], wanted[kept])[0]
            misfit = np.abs(basis @ shares - wanted)
        # Only that part of the lamp's light tells, which no other light could stand in for.
        telling = np.abs(light - unlit @ np.linalg.lstsq(unlit[kept], light[kept])[0])
        is_explained = max(np.percentile(misfit, _TYPICAL), _NOISE) < _MISFIT * np.percentile(telling, _TYPICAL)
        return float(shares[-1]) if is_explained else None

    def switched(self, before: np.ndarray, after: np.ndarray) -> int | None:
        """1 if the lamp came on, -1 if it went off, 0 if it did neither, and None if other light has changed."""
        share = self.share(after, since=before)
        if share is None or (has_changed := _is_lit(abs(share))) is None:
            return None
        return int(np.sign(share)) * has_changed

    def reading(self, radiance: np.ndarray) -> bool | None:
        """Whether the lamp is lit, if all the light in the map is of kinds that have been seen here."""
        if (share := self.share(radiance)) is not None:
            return _is_lit(share)
        # A lamp that lights all alike has no pattern, but may be too bright to be taken for anything else.
        if np.median(self.light / self.unlit[-1]) > _OUTSHINES:
            for is_lit in (False, True):
                ratio, unevenness = light_change(self.unlit[-1] + is_lit * self.light, radiance)
                if unevenness < _EVEN and 1 / _OUTSHINES < ratio < _OUTSHINES:
                    return is_lit
        return None

    def casts_shadow(self, radiance: np.ndarray) -> bool | None:
        """Whether the map shows the lamp's own shadow of the robot's arm. That tells even among unknown lights."""
        # Dividing by the unlit scene takes the texture out. Another lamp then adds only something smooth.
        unlit = self.unlit[-1]
        gain, seen, plain = (
            median_filter(each, _SURROUND) - each for each in (self.light / unlit, radiance / unlit, unlit)
        )
        is_plain = binary_erosion(np.abs(plain) < 0.15 * unlit)
        shadow = is_plain & (gain > np.maximum(self.light / unlit, 0.03))
        if np.count_nonzero(shadow) < _SHADOW_CELLS:
            return None
        low, middle, high = np.percentile(seen[shadow] / gain[shadow], [25, 50, 75])
        return _is_lit(middle) if high - low < 0.5 else None


def _is_lit(share: float) -> bool | None:
    return False if abs(share) < 0.2 else True if 0.62 < share < 1.35 else None


def _cell_means(image: np.ndarray) -> np.ndarray:
    return cv2.resize(image.astype(np.float32), CELLS, interpolation=cv2.INTER_AREA).mean(axis=2)

"""Finds a taught mechanism in a new view.

The cloud says how deep the mechanism's face lies, and the picture is resampled onto that plane, so a drawer looks the
same open or shut. Edges are then matched by their direction alone, which survives a change of light or of colour.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from ..robot_config.learning import RegistrationConfig
from .view import View

_SEARCH_CELLS = 100
"""The search reaches this many cells each way, and spans the touch volume."""
_PATCH_CELLS = 80
_WINDOW = cv2.getGaussianKernel(2 * _PATCH_CELLS + 1, 0.5 * _PATCH_CELLS, cv2.CV_32F)
_WINDOW = _WINDOW @ _WINDOW.T / _WINDOW.max() ** 2
_SHARPNESS = 40.0
"""The log-likelihood of one unit of correlation."""
_MOVED_SHARE, _MOVED_SPREAD = 0.05, 0.08
_TURN_STEP, _SCALE_STEP = math.radians(8), 1.12


@dataclass(frozen=True)
class Placement:
    """Where the mechanism's frame lies in a view's (y, z) plane."""

    y: float = 0.0
    z: float = 0.0
    turn: float = 0.0
    scale: float = 1.0

    @property
    def matrix(self) -> np.ndarray:
        cos, sin = self.scale * math.cos(self.turn), self.scale * math.sin(self.turn)
        return np.array([[cos, -sin, self.y], [sin, cos, self.z], [0, 0, 1]])

    def to_view(self, places: ArrayLike) -> np.ndarray:
        return np.asarray(places) @ self.matrix[:2, :2].T + (self.y, self.z)

    def to_mechanism(self, places: ArrayLike) -> np.ndarray:
        return np.subtract(places, (self.y, self.z)) @ self.matrix[:2, :2] / self.scale**2


class Face:
    """A view reduced to what registration needs: a small grey picture, and the depth of the mechanism's face."""

    def __init__(self, view: View, radius: float) -> None:
        picture = view.picture
        self.cell = radius / _SEARCH_CELLS
        self._depth = view.face_depth or 0.0
        pixels_per_cell = self.cell * picture.camera.fx / np.linalg.norm(picture.pose[:3, 3] - (self._depth, 0, 0))
        binning = max(1, int(pixels_per_cell))
        self._camera = picture.camera.crop(picture.camera.frame, binning)
        grey = cv2.cvtColor(picture.pixels, cv2.COLOR_RGB2GRAY).astype(np.float32)
        whole_bins = grey[: self._camera.height * binning, : self._camera.width * binning]
        self._grey = cv2.resize(whole_bins, (self._camera.width, self._camera.height), interpolation=cv2.INTER_AREA)
        self._to_camera = np.linalg.inv(picture.pose)

    def edges(self, grid: np.ndarray, cells: int) -> np.ndarray:
        """Edge directions, indexed [z, y], within `cells` of the origin of a frame that `grid` places in the view.

        Each is a vector at twice the gradient's angle, so that light-to-dark equals dark-to-light. Its length is near
        one for any clear edge, and near zero for texture and noise.
        """
        cell, size = self.cell, (2 * cells + 1, 2 * cells + 1)
        on_plane = grid @ np.array([[cell, 0, -cells * cell], [0, cell, -cells * cell], [0, 0, 1]])
        to_rays = self._to_camera[:3] @ np.vstack([[0, 0, self._depth], on_plane])
        distortion = np.array(self._camera.distortion)
        maps = cv2.initUndistortRectifyMap(
            self._camera.matrix, distortion, np.linalg.inv(to_rays), np.eye(3), size, cv2.CV_32FC1
        )
        flat = cv2.remap(self._grey, *maps, cv2.INTER_LINEAR, borderValue=math.nan)
        smooth = cv2.GaussianBlur(np.log(flat + 0.1 * self._grey.mean() + 1), (5, 5), 1.0)
        across, up = cv2.Sobel(smooth, -1, 1, 0), cv2.Sobel(smooth, -1, 0, 1)
        energy = across * across + up * up
        seen = energy[::3, ::3][np.isfinite(energy[::3, ::3])]
        noise = 10 * float(np.median(seen)) + 1e-4 if len(seen) else 1.0
        weight = energy / (energy * energy + noise * noise)
        edges = cv2.merge([(across * across - up * up) * weight, 2 * across * up * weight])
        return cv2.patchNaNs(edges, 0)

    @cached_property
    def scene(self) -> "_Scene":
        return _Scene(self.edges(np.eye(3), _SEARCH_CELLS + _PATCH_CELLS), _WINDOW)

    @cached_property
    def coarse_scene(self) -> "_Scene":
        return _Scene(cv2.pyrDown(self.scene.edges), cv2.pyrDown(_WINDOW))


class _Scene:
    def __init__(self, edges: np.ndarray, window: np.ndarray) -> None:
        self.edges, self._window = edges, window
        self._layers = _layers(edges)
        self._energies = [
            cv2.matchTemplate(np.square(layer).sum(axis=2), window, cv2.TM_CCORR) for layer in self._layers
        ]

    def correlate(self, patch: np.ndarray) -> np.ndarray:
        """The patch's normalised correlation at each shift, weighted towards its centre."""
        correlations = []
        for scene, scene_energy, layer in zip(self._layers, self._energies, _layers(patch), strict=True):
            weighted = layer * self._window[..., None]
            energy = float(np.vdot(weighted, layer)) + 1e-6
            # Without the floor, a stray edge on a bare wall would match as well as the whole mechanism.
            scale = np.sqrt(energy * np.maximum(scene_energy, energy / 4))
            correlations.append(cv2.matchTemplate(scene, weighted, cv2.TM_CCORR) / scale)
        return np.average(correlations, axis=0, weights=(2, 1))


def _layers(edges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """All edges, and the upright ones again: on a drawer they are few, yet they alone say where along it one is."""
    return edges, np.maximum(edges[..., :1], 0)


@dataclass(frozen=True, eq=False)
class Match:
    placement: Placement
    correlations: tuple[float, ...]
    """Each reference's correlation at that placement."""
    sure: bool

    @property
    def correlation(self) -> float:
        return max(self.correlations)


@dataclass(frozen=True, eq=False)
class Registration(Match):
    """The best match, with how likely every other shift is."""

    belief: np.ndarray
    """A cautious probability of each shift, indexed [z, y], for when the match is unsure."""
    shifts: np.ndarray
    """The metres along either axis of `belief`."""


class Reference:
    """The mechanism as one view showed it."""

    def __init__(self, face: Face, placement: Placement) -> None:
        self._face, self._placement = face, placement
        self._patches: dict[Placement, np.ndarray] = {}

    def patch(self, pose: Placement) -> np.ndarray:
        """The mechanism's edges as they would look if turned and scaled so."""
        if pose not in self._patches:
            self._patches[pose] = self._face.edges(self._placement.matrix @ np.linalg.inv(pose.matrix), _PATCH_CELLS)
        return self._patches[pose]


def register(references: Sequence[Reference], face: Face, config: RegistrationConfig) -> Registration:
    """Finds the mechanism that the references show, perhaps in different states and lights, in a new view."""
    poses = _turns_and_scales(config)
    pose = poses[0]
    if len(poses) > 1:
        pose = max(poses, key=lambda pose: face.coarse_scene.correlate(cv2.pyrDown(references[0].patch(pose))).max())
    patches = [reference.patch(pose) for reference in references]
    correlations = np.array([face.scene.correlate(patch) for patch in patches])
    # The likest reference counts most. The others, lit otherwise, outvote a shadow that lines up by chance.
    evidence = (correlations.max(axis=0) + correlations.mean(axis=0)) / 2
    evidence -= evidence.max()

    shifts = np.arange(-_SEARCH_CELLS, _SEARCH_CELLS + 1) * face.cell
    # Localisation tells identical mechanisms apart; the wide share allows for one that has been moved.
    prior = (1 - _MOVED_SHARE) * _gaussian(shifts, *config.drift)
    prior += _MOVED_SHARE * _gaussian(shifts, *np.hypot(config.drift, _MOVED_SPREAD))
    posterior = prior * np.exp(_SHARPNESS * evidence)
    row, column = map(int, np.unravel_index(np.argmax(posterior), posterior.shape))
    near = np.s_[max(row - 5, 0) : row + 6, max(column - 5, 0) : column + 6]
    peak = posterior[near]
    y = peak.sum(axis=0) @ shifts[near[1]] / peak.sum()
    z = peak.sum(axis=1) @ shifts[near[0]] / peak.sum()
    at_peak = tuple(correlations[:, row, column].tolist())
    sure = bool(max(at_peak) >= config.min_match and peak.sum() > 0.9 * posterior.sum())

    belief = prior * np.exp(_SHARPNESS / 3 * evidence)
    if not sure and pose == Placement():
        centred = belief * _gaussian(shifts, 2 * config.drift[0], 1.0) * _centre_line(patches, face, row)
        belief = 0.25 * belief / belief.sum() + 0.75 * centred / centred.sum()
        z, y = shifts[list(np.unravel_index(np.argmax(belief), belief.shape))]
    placement = Placement(float(y), float(z), pose.turn, pose.scale)
    return Registration(placement, at_peak, sure, belief / belief.sum(), shifts)


def _centre_line(patches: Sequence[np.ndarray], face: Face, row: int) -> np.ndarray:
    """The likelihood of each sideways shift, if a mirror-symmetric mechanism was swapped for another.

    Plates and handles of any shape have a centre line, though no edge of the old one matches the new.
    """
    band = np.s_[_PATCH_CELLS // 2 : 3 * _PATCH_CELLS // 2]
    old = _symmetry(np.max(patches, axis=0)[band])
    new = _symmetry(face.scene.edges[row:][band])
    # The person pointed near the old centre line, which matters where that is faint.
    axis = int(np.argmax((old + 0.1) * cv2.getGaussianKernel(len(old), _PATCH_CELLS / 10).ravel()))
    return np.exp(_SHARPNESS / 2 * new[axis:][: 2 * _SEARCH_CELLS + 1])


def _symmetry(edges: np.ndarray) -> np.ndarray:
    """For each column, how well the upright edges match their mirror image about it."""
    reach = _PATCH_CELLS * 2 // 3
    # A pair counts by its weaker edge. Close pairs are left out, since any lone edge mirrors itself.
    upright = np.pad(_layers(edges)[1][..., 0], ((0, 0), (reach, reach)))
    around = sliding_window_view(upright, 2 * reach + 1, axis=1)
    left, right = around[..., reach - 3 :: -1], around[..., reach + 3 :]
    paired = np.minimum(left, right).sum(axis=(0, 2))
    return paired / np.sqrt(np.maximum(left, right).sum(axis=(0, 2)) * (paired.max() + 1e-6) + 1e-6)


def _turns_and_scales(config: RegistrationConfig) -> list[Placement]:
    turns = math.ceil(math.radians(config.max_turn_degrees) / _TURN_STEP)
    scales = math.ceil(math.log(config.max_scale, _SCALE_STEP))
    steps = product(range(-turns, turns + 1), range(-scales, scales + 1))
    return [Placement(turn=turn * _TURN_STEP, scale=_SCALE_STEP**scale) for turn, scale in steps]


def _gaussian(shifts: np.ndarray, sideways: float, vertical: float) -> np.ndarray:
    density = np.outer(np.exp(-0.5 * (shifts / vertical) ** 2), np.exp(-0.5 * (shifts / sideways) ** 2))
    return density / density.sum()

"""Draws a decision over its view, in the colours of the paper's Figure 3."""

from pathlib import Path

import cv2
import numpy as np
from numpy.typing import ArrayLike
from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.visitors import VisitorBase

from ...behaviors.common.leaf import Leaf
from ...behaviors.sites.context import DECISION, PERCEPT
from ...learning.locations.learner import Decision
from ...perception.view import View

ORANGE, TEAL, BLUE, WHITE, BLACK = (255, 140, 20), (0, 205, 190), (40, 80, 255), (255, 255, 255), (20, 20, 20)
_DARK_TEAL = (0, 120, 112)
_WIDTH, _MARGIN, _CELL = 640, 64, 4


def draw_decision(view: View, decision: Decision) -> np.ndarray:
    """`overlay`, with the decision's words beneath it."""
    canvas = overlay(view, decision)
    caption = np.full((30, canvas.shape[1], 3), BLACK, np.uint8)
    cv2.putText(caption, str(decision), (8, 20), cv2.FONT_HERSHEY_SIMPLEX, 0.5, WHITE, 1, cv2.LINE_AA)
    return np.vstack([canvas, caption])


def overlay(view: View, decision: Decision, subject: np.ndarray | None = None, light: float = 1.0) -> np.ndarray:
    """Orange predicts failure and teal success, and blue sights mark the choice.

    Past trials are rings for successes and crosses for failures, and a blue dot is the mean of the successes.
    The view is cut down to the points of `subject`, by default those that were scored. It is brought to a usual
    brightness, or to the share `light` of that.
    """
    picture = view.picture
    shown = picture.project(decision.candidates if subject is None else subject)
    left, top, width, height = picture.camera.region_around(shown, _MARGIN) if len(shown) else picture.camera.frame
    scale = _WIDTH / width
    small = cv2.resize(
        cv2.blur(picture.pixels[top : top + height, left : left + width], (2, 2)), None, None, scale, scale
    )
    canvas = cv2.convertScaleAbs(small, alpha=light * min(8.0, 130 / max(float(small[::8, ::8].mean()), 1.0)))

    def pixels(points: ArrayLike) -> np.ndarray:
        return np.round((picture.project(np.reshape(points, (-1, 3))) - (left, top)) * scale).astype(int)

    if len(decision.scores):
        canvas = _washed(canvas, pixels(decision.candidates), decision.scores)
    for centre in pixels(decision.failures).tolist():
        for colour, thickness in ((WHITE, 3), (BLACK, 2)):
            cv2.drawMarker(canvas, centre, colour, cv2.MARKER_TILTED_CROSS, 9, thickness, cv2.LINE_AA)
    for centre in pixels(decision.successes).tolist():
        for colour, thickness in ((BLACK, 3), (WHITE, 2)):
            cv2.circle(canvas, centre, 5, colour, thickness, cv2.LINE_AA)
    if len(decision.successes):
        (mean,) = pixels(decision.successes.mean(axis=0)).tolist()
        for colour, radius in ((WHITE, 5), (BLUE, 4)):
            cv2.circle(canvas, mean, radius, colour, cv2.FILLED, cv2.LINE_AA)
    for centre in pixels(decision.point or ()):
        for colour, thickness in ((WHITE, 4), (BLUE, 2)):
            cv2.circle(canvas, centre.tolist(), 13, colour, thickness, cv2.LINE_AA)
            for arm in np.array([(1, 0), (-1, 0), (0, 1), (0, -1)]):
                ends = (centre + 13 * arm).tolist(), (centre + 23 * arm).tolist()
                cv2.line(canvas, *ends, colour, thickness, cv2.LINE_AA)
    return canvas


def jpeg(picture: np.ndarray) -> bytes:
    _, encoded = cv2.imencode(".jpg", cv2.cvtColor(picture, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, 80])
    return encoded.tobytes()


def _washed(canvas: np.ndarray, pixels: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Tints the picture by the scores nearby, and dots each predicted success, lest smoothing hide a lone one."""
    height, width = canvas.shape[:2]

    def spread(weights: np.ndarray | None) -> np.ndarray:
        cells = height // _CELL, width // _CELL
        sums, *_ = np.histogram2d(*pixels.T[::-1], bins=cells, range=[(0, height), (0, width)], weights=weights)
        return cv2.GaussianBlur(sums.astype(np.float32), (0, 0), 2.5)

    # Learners' scores share only their sign, so each side is scaled to its own extreme.
    scaled = scores / np.maximum(np.where(scores > 0, scores.max(), -scores.min()), 1e-9)
    density = spread(None)
    level = spread(scaled) / np.maximum(density, 1e-9)
    blend = np.clip(0.5 + 1.5 * level, 0, 1)[..., None]
    tint = cv2.resize((blend * TEAL + (1 - blend) * ORANGE).astype(np.uint8), (width, height))
    strength = np.minimum(density / 0.004, 1) * (0.33 + 0.22 * blend[..., 0])
    opacity = cv2.resize(strength.astype(np.float32), (width, height))
    # The scene's own colours fade, or orange wood would pass for a prediction.
    grey = cv2.cvtColor(cv2.cvtColor(canvas, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    canvas = cv2.blendLinear(tint, cv2.addWeighted(grey, 0.8, canvas, 0.2, 0), opacity, 1 - opacity)
    for centre in pixels[scores > 0].tolist():
        cv2.circle(canvas, centre, 1, _DARK_TEAL, cv2.FILLED, cv2.LINE_AA)
    return canvas


class DecisionPictures(VisitorBase):
    """Saves a picture of each decision as it is made."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder

    def run(self, behaviour: Behaviour) -> None:
        if isinstance(behaviour, Leaf) and DECISION in behaviour.writes and behaviour.status == Status.SUCCESS:
            decision = behaviour.read(DECISION)
            picture = draw_decision(behaviour.read(PERCEPT).view, decision)
            self._folder.mkdir(exist_ok=True)
            (self._folder / f"{decision.view_id:06d}-{decision.action}.jpg").write_bytes(jpeg(picture))

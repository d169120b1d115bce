"""`etude bench speed`: computing time, beside a plain rendering of the paper's steps timed in the same run."""

import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from scipy.stats import gaussian_kde

from ...behaviors.sites.context import SiteContext
from ...learning.history import History, Purpose
from ...learning.locations.learner import Problem
from ...learning.locations.paper import best_point
from ...learning.locations.svm import SuccessSvm
from ...learning.store.workspace import Workspace
from ...perception.features import Descriptor, sample_candidates
from ...perception.view import Picture, View
from ...robot_config.config import Config
from ...robot_config.learning import FeaturesConfig
from ...robots.jobs import Handle
from ...robots.sim.robot import SimRobot
from ...robots.sim.rooms import generate_room
from ..rigs.sim import SimRig
from ..session import Session
from .ticks import tick_timing

_SITE, _REPEATS, _DENSITY_GRID = "rocker", 5, 500


def bench_speed(seed: int, config: Config) -> list[dict[str, Any]]:
    """Teaches and practises a rocker in a generated room, and times the steps on what that left."""
    robot = SimRobot(generate_room(seed), config.simulator, seed, config.pr2.side)
    with tempfile.TemporaryDirectory() as folder, Workspace(Path(folder), write=True) as workspace:
        session = Session(SimRig(robot, seed, config.simulator.errors.hint, workspace), workspace, config, "anchored")
        session.teach(_SITE, _SITE)
        session.practise([_SITE])
        history = session.store.history(_SITE)
        last = session.store.views.load(history.sightings[-1].view)
        whole, whole_ms = _timed(lambda: _finish(robot, robot.photograph()))
        # The head has not turned since the last view, so the whole frame shares that view's pose.
        view = View(replace(whole, pose=last.picture.pose), last.cloud)
        decision = _time_decision(session.context, history, view)
        timings = [decision, *_time_anchored(session.context, history, decision["baseline_ms"])]
        timings.append({"name": "simulated whole frame", "ms": whole_ms, "baseline_ms": 2000.0})
        with ThreadPoolExecutor(max_workers=1) as computing:
            return [*timings, tick_timing(session, _SITE, computing)]


def _time_decision(context: SiteContext, history: History, view: View) -> dict[str, Any]:
    """The paper's decision, from pixels to the chosen point, with one basis and one SVM for both renderings."""
    learner, features = context.learner(context.store.site(_SITE)), context.config.learning.features
    percept = learner.extract(history.sightings[-1].view, history.visits[-1].id, view)
    action = history.inverse(history.sightings[-1].state or history.actions[0])
    known = learner.decide(percept, action, Purpose.PERFORM)
    rng = np.random.default_rng(0)
    candidates = sample_candidates(learner.touchable(percept), np.zeros(3), features, rng)
    descriptor = Descriptor(view.picture, candidates, features)
    # As many examples as the paper's robot gathered for an action, labelled by what practice has found.
    examples = np.concatenate([rng.choice(np.flatnonzero(kind), 40) for kind in (known.scores > 0, known.scores <= 0)])
    described = descriptor.describe(view.picture, known.candidates[examples])
    classifier = SuccessSvm(described, known.scores[examples] > 0, context.config.learning.gamma)

    point, ms = _timed(
        lambda: best_point(view, candidates, classifier.score(descriptor.describe(view.picture, candidates)))
    )
    plain, plain_ms = _timed(lambda: plain_decision(view.picture, candidates, descriptor, classifier, features))
    metres_per_pixel = np.linalg.norm(point - view.picture.pose[:3, 3]) / view.picture.camera.fx
    apart = np.linalg.norm(view.picture.project(point[None])[0] - plain) * metres_per_pixel
    return {"name": "decision", "ms": ms, "baseline_ms": plain_ms, "points": len(candidates), "apart_mm": 1000 * apart}


def plain_decision(
    picture: Picture, points: np.ndarray, descriptor: Descriptor, classifier: SuccessSvm, config: FeaturesConfig
) -> np.ndarray:
    """The chosen pixel, computed as the paper describes it: point by point, and with the density on a grid."""
    pixels, reach = picture.project(points), max(config.windows)
    padded = cv2.copyMakeBorder(picture.pixels, reach, reach, reach, reach, cv2.BORDER_REPLICATE)
    strips = []
    for u, v in np.round(pixels).astype(int) + reach:
        windows = [padded[v - side // 2 :, u - side // 2 :][:side, :side] for side in config.windows]
        strips.append(np.concatenate([cv2.resize(window, (config.patch, config.patch)).ravel() for window in windows]))
    features = np.array(strips, float) @ descriptor.basis.astype(float) - descriptor.offset
    predicted = pixels[classifier.svm.decision_function(features) > 0]
    low, high = pixels.min(axis=0), pixels.max(axis=0)
    grid = np.reshape(np.meshgrid(*np.linspace(low, high, _DENSITY_GRID).T), (2, -1))
    return grid[:, np.argmax(gaussian_kde(predicted.T)(grid))]


def _time_anchored(context: SiteContext, history: History, baseline_ms: float) -> list[dict[str, Any]]:
    """A first view of a new visit, and the refit after its first trial. Each repeat has a learner with cold caches."""
    site, visit = context.store.site(_SITE), history.visits[-1].id
    first_trial = history.in_visit(visit)[0]
    view, action = context.store.views.load(first_trial.view), first_trial.action

    def until(view_id: int) -> History:
        sightings = tuple(seen for seen in history.sightings if seen.view < view_id)
        return replace(history, sightings=sightings, trials=tuple(t for t in history.trials if t.view < view_id))

    # With no memo, every view is registered anew.
    problem = Problem(site, context.skills[site.skill].config, context.config.learning, context.store.views.load)
    decisions, refits = [], []
    for _ in range(_REPEATS):
        learner = context.learner_type(problem)
        learner.retrain(until(first_trial.view))
        fresh = View(view.picture, view.cloud)
        start = time.perf_counter()
        learner.decide(learner.extract(first_trial.view, visit, fresh), action, Purpose.QUERY)
        middle = time.perf_counter()
        learner.retrain(until(first_trial.view + 1))
        for name in history.actions:
            learner.unfinished_poses(name)
        decisions.append(middle - start)
        refits.append(time.perf_counter() - middle)
    return [
        {"name": "anchored decision", "ms": 1000 * min(decisions), "baseline_ms": baseline_ms},
        {"name": "anchored retraining", "ms": 1000 * min(refits), "baseline_ms": 100.0},
    ]


def _finish(robot: SimRobot, handle: Handle[Picture]) -> Picture:
    while not handle.done():
        robot.wait(1.0)
    return handle.result()


def _timed(work: Callable[[], Any]) -> tuple[Any, float]:
    """The result, and the best of several times in milliseconds."""
    result, times = None, []
    for _ in range(_REPEATS):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return result, 1000 * min(times)

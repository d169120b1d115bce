"""Whether ticks stay on time while decisions are computed on a thread, as they are beside a real robot."""

import time
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

import numpy as np
from py_trees.behaviour import Behaviour
from py_trees.behaviours import TickCounter
from py_trees.common import ParallelPolicy, Status
from py_trees.composites import Parallel
from py_trees.decorators import SuccessIsRunning

from ...behaviors.sites.approach import NavigateToSite, SquareUp
from ...behaviors.sites.learner import ExtractFeatures, QuerySvm, Retrain
from ...behaviors.sites.view import CapturePointCloud
from ...behaviors.sites.visit import BeginVisit
from ...learning.history import Purpose
from ...trees.control.base import sequence
from ...trees.runner import run_tree
from ..display.pictures import DecisionPictures
from ..runs.pruning import PICTURES
from ..session import Session


def tick_timing(session: Session, site: str, computing: Executor, ticks: int = 100) -> dict[str, Any]:
    """The 99th percentile of the time from tick to tick, while the real leaves decide again and again at a site."""
    robot, period = session.rig.robot, session.context.config.robot.tick_period
    deciding, instants = _deciding(ticks), []

    def wait() -> None:
        if deciding.status == Status.RUNNING:
            time.sleep(period)
            instants.append(time.perf_counter())
        else:
            robot.wait(period)

    arrive = BeginVisit(site), Retrain(), NavigateToSite(), SquareUp()
    root = sequence("Time the ticks", *arrive, CapturePointCloud(), deciding)
    context = replace(session.context, executor=computing)
    outcome = run_tree(root, context, wait, [DecisionPictures(session.workspace.path / PICTURES)])
    if not outcome.succeeded:
        raise RuntimeError(f"the timed tree failed at {outcome.reason}")
    milliseconds = float(np.percentile(np.diff(instants), 99)) * 1000
    return {"name": "tick interval while deciding", "ms": milliseconds, "baseline_ms": 2000 * period, "ticks": ticks}


def _deciding(ticks: int) -> Behaviour:
    decide = sequence("Decide", ExtractFeatures(), Retrain(), QuerySvm(Purpose.PERFORM))
    children = [SuccessIsRunning("Again", decide), TickCounter("Count", ticks + 1, Status.SUCCESS)]
    return Parallel("Decide again and again", ParallelPolicy.SuccessOnOne(), children)

"""Records what the robot saw, chose and found while it worked a site."""

import math
from collections.abc import Iterator
from dataclasses import asdict
from itertools import count

import cv2
import numpy as np
from py_trees.behaviour import Behaviour

from ...behaviors.common.leaf import Leaf
from ...behaviors.sites.context import ATTEMPT, DECISION, PERCEPT, SITE, VERDICT, SiteContext
from ...behaviors.sites.trial import RecordTrial
from ...learning.history import Purpose
from ...learning.site import Site
from ...perception.geometry import Pose2D, wrap
from ...trees.snapshots.recorder import Witness, failure
from ...trees.snapshots.run_folder import RunFolder
from ...trees.snapshots.writer import Record
from .decisions import save_decision
from .ledger import Ledger

_POSE_STEP = 0.05
"""Metres, or radians: a smaller move of the base is not recorded."""
_MAP_PIXELS = 2000


class SiteWitness(Witness):
    """Its records are enough to make each decision again, given the workspace's views."""

    def __init__(self, context: SiteContext, folder: RunFolder, learner: str | None) -> None:
        self._context, self._folder, self._learner = context, folder, learner
        self._ledgers: dict[Site, Ledger] = {}
        self._decisions = count(1)
        self._pose: Pose2D | None = None

    def after_success(self, leaf: Behaviour) -> Iterator[Record]:
        if not isinstance(leaf, Leaf) or SITE not in leaf.reads:
            return
        site = leaf.read(SITE)
        if site not in self._ledgers:
            yield self._introduce(site)
        ledger = self._ledgers[site]
        if PERCEPT in leaf.writes:
            percept = leaf.read(PERCEPT)
            yield from ledger.catch_up(self._context.learner(site).history)
            yield {"type": "view", "site": site.name, "view": percept.view_id, "visit": percept.visit}
        elif DECISION in leaf.writes:
            yield from ledger.catch_up(self._context.learner(site).history)
            yield save_decision(self._folder, next(self._decisions), site.name, leaf.read(DECISION))
        elif isinstance(leaf, RecordTrial):
            trial, verdict = leaf.read(ATTEMPT).trial, leaf.read(VERDICT)
            yield ledger.judged(trial.judged(verdict))
            if not verdict.success and trial.purpose != Purpose.UNDO:
                yield failure(leaf.feedback_message, "miss")

    def after_tick(self) -> Iterator[Record]:
        pose, last = self._context.robot.base_pose(), self._pose
        if last is None or max(math.dist(pose[:2], last[:2]), abs(wrap(pose.yaw - last.yaw))) >= _POSE_STEP:
            self._pose = pose
            yield {"type": "pose", "pose": [round(float(value), 3) for value in pose]}
        if last is None:
            yield self._save_map()

    def _introduce(self, site: Site) -> Record:
        config = self._context.config.model_dump(mode="json", include={"skills", "learning"})
        self._ledgers[site] = Ledger(site.name, self._context.skills[site.skill].actions)
        return {"type": "site", **asdict(site), "learner": self._learner, "config": config}

    def _save_map(self) -> Record:
        floor = self._context.robot.floor_map()
        image, (height, width) = floor.free.astype(np.uint8) * 255, floor.free.shape
        scale = min(1.0, _MAP_PIXELS / max(height, width))
        _, png = cv2.imencode(".png", cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
        self._folder.map.write_bytes(png.tobytes())
        return {"type": "map", "origin": floor.origin, "size": [width * floor.resolution, height * floor.resolution]}

"""Leaves in which the operator confirms or changes a proposed site. Nothing is stored or touched before they have."""

from abc import abstractmethod
from dataclasses import replace
from typing import cast

import numpy as np
from py_trees.common import Status

from ...learning.site import KeepOut
from ...perception.geometry import Pose2D, as_point, transform
from ...robots.jobs import Job, Reason, Routine
from ...robots.protocol import Operator
from .context import SITE, SiteJobLeaf

KEEP_OUT_RADIUS = 0.05
"""Enough for a socket."""


class _Question(SiteJobLeaf[bool]):
    """Succeeds if the operator agrees, or if there is none."""

    reads = writes = (SITE,)
    refusal: tuple[str, Reason | None]
    """How it fails if they do not."""

    def update(self) -> Status:
        return super().update() if self.context.operator else self.succeed("there is no operator to ask")

    def start(self) -> Job[bool]:
        self.feedback_message = "waiting for the operator"
        return Routine(self.converse(cast(Operator, self.context.operator)))

    def finish(self, result: bool) -> Status:
        return self.succeed() if result else self.fail(*self.refusal)

    @abstractmethod
    async def converse(self, operator: Operator) -> bool: ...


class ConfirmTouchVolume(_Question):
    """Each point that the operator clicks meanwhile becomes a keep-out."""

    title = "Confirm touch volume"
    refusal = "the operator refused the touch volume", Reason.OTHER

    async def converse(self, operator: Operator) -> bool:
        while True:
            site = self.read(SITE)
            volume, to_map = site.volume, site.surface.matrix(site.height)
            place = "({:.2f}, {:.2f}, {:.2f})".format(*transform(to_map, volume.centre))
            answer = await operator.ask(
                f"May the robot touch anything within {volume.radius * 100:.0f} cm of {place} on the map? "
                f"Click on what it must keep off ({len(volume.keep_outs)} marked so far).",
                clicks=True,
            )
            if isinstance(answer, bool):
                return answer
            keep_out = KeepOut(as_point(transform(np.linalg.inv(to_map), answer)), KEEP_OUT_RADIUS)
            self.write(SITE, replace(site, volume=replace(volume, keep_outs=(*volume.keep_outs, keep_out))))


class AcceptPracticePoses(_Question):
    """Asks the operator whether the proposed practice poses will do."""

    title = "Proposed poses accepted?"
    refusal = "the operator did not accept the proposed practice poses", None

    async def converse(self, operator: Operator) -> bool:
        places = ", ".join(f"({pose.x:.1f}, {pose.y:.1f})" for pose in self.read(SITE).practice_poses)
        return await operator.ask(f"Practise from {places}? Answer no to drive the robot to poses of your own.") is True


class RecordPracticePoses(_Question):
    """The operator drives the robot to each pose."""

    title = "Record practice poses"
    refusal = "the operator gave no practice pose", Reason.OTHER

    async def converse(self, operator: Operator) -> bool:
        poses: list[Pose2D] = []
        question = "Drive to practice pose {} and answer yes, or no if there are no more."
        while await operator.ask(question.format(len(poses) + 1)):
            poses.append(self.context.robot.base_pose())
        if poses:
            site = self.read(SITE).found_by_map(self.context.config.robot.map_error)
            self.write(SITE, replace(site, practice_poses=tuple(poses)))
        return bool(poses)

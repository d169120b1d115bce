"""Leaves in which the operator confirms or changes a proposed site. Nothing is stored or touched before they have."""

from abc import abstractmethod
from dataclasses import replace

import numpy as np
from py_trees.common import Status

from ...learning.site import KeepOut
from ...perception.geometry import Point, Pose2D, as_point, transform
from ...robots.jobs import Handle, Job, RobotFault, Routine
from .context import SITE, SiteJobLeaf, SiteLeaf
from .survey import store_site

KEEP_OUT_RADIUS = 0.05
"""Enough for a socket."""


class _Question(SiteJobLeaf[bool]):
    """Succeeds if the operator agrees."""

    reads = writes = (SITE,)
    refusal: str

    def start(self) -> Job[bool]:
        return Routine(self.converse())

    def finish(self, result: bool) -> Status:
        return self.succeed() if result else self.fail(self.refusal)

    @abstractmethod
    async def converse(self) -> bool: ...

    def ask(self, question: str, clicks: bool = False) -> Handle[bool | Point]:
        assert self.context.operator, "a supervised tree needs an operator"
        self.feedback_message = "waiting for the operator"
        return self.context.operator.ask(question, clicks)


class ConfirmTouchVolume(_Question):
    """Each point that the operator clicks meanwhile becomes a keep-out."""

    title = "Confirm touch volume"
    refusal = "the operator refused the touch volume"

    async def converse(self) -> bool:
        while True:
            site = self.read(SITE)
            volume, to_map = site.volume, site.surface.matrix(site.height)
            place = "({:.2f}, {:.2f}, {:.2f})".format(*transform(to_map, volume.centre))
            answer = await self.ask(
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
    refusal = "the operator did not accept the proposed practice poses"

    async def converse(self) -> bool:
        places = ", ".join(f"({pose.x:.1f}, {pose.y:.1f})" for pose in self.read(SITE).practice_poses)
        return await self.ask(f"Practise from {places}? Answer no to drive the robot to poses of your own.") is True


class RecordPracticePoses(_Question):
    """The operator drives the robot to each pose."""

    title = "Record practice poses"
    refusal = "the operator gave no practice pose"

    async def converse(self) -> bool:
        poses: list[Pose2D] = []
        while await self.ask(f"Drive to practice pose {len(poses) + 1} and answer yes, or no if there are no more."):
            poses.append(self.context.robot.base_pose())
        if poses:
            site = self.read(SITE)
            # The robot must now come back by the map, whose error adds to the hint's.
            error = float(np.hypot(site.hint_error, self.context.config.robot.map_error))
            self.write(
                SITE, replace(site, practice_poses=tuple(poses), hint_error=error, volume=site.volume.unpinnable())
            )
        return bool(poses)


class StoreConfirmedSite(SiteLeaf):
    """Stores the site as the operator has left it."""

    title = "Store confirmed site"
    reads = (SITE,)
    announces = True

    def update(self) -> Status:
        try:
            return self.succeed(store_site(self.context, self.read(SITE)))
        except RobotFault as fault:
            return self.fail(str(fault))

"""Leaves that move the base. Each stows the arm first."""

import numpy as np

from ...perception.clouds import mounting_surface
from ...perception.geometry import Pose2D
from ...perception.view import face_depth
from ...robots.jobs import Job, Reason, RobotFault, Routine
from ...robots.protocol import scan_cloud
from ..common.context import DRIVES, STOWS
from ..skills.hand import Stance, plan_stance
from .context import SITE, STANCE, VISIT, SiteJobLeaf

_FURTHEST_OUT, _MARGIN = 0.6, 0.02


class NavigateToPracticePose(SiteJobLeaf[None]):
    """Leaves the site, so that the next arrival samples the robot's real errors."""

    title = "Navigate to practice pose"
    reads = (SITE, VISIT)
    uses = DRIVES

    def start(self) -> Job[None]:
        return Routine(self.context.drive_to(self.read(SITE).practice_poses[self.read(VISIT).practice_pose or 0]))


class NavigateToSite(SiteJobLeaf[None]):
    """Drives to the site's base pose, a little short of where the robot works."""

    title = "Navigate to site"
    reads = (SITE,)
    uses = DRIVES

    def start(self) -> Job[None]:
        return Routine(self.context.drive_to(self.read(SITE).base_pose))


class SquareUp(SiteJobLeaf[Stance]):
    """Faces the mounting surface at working distance.

    The surface gives the robot's distance and heading, so only its place along the wall rests on localisation.
    """

    title = "Square up"
    reads = (SITE,)
    writes = (STANCE,)
    uses = *STOWS, "move_torso", "base_pose", "shift", "look_at", "scan"

    def start(self) -> Job[Stance]:
        return Routine(self._square_up())

    async def _square_up(self) -> Stance:
        robot, site = self.context.robot, self.read(SITE)
        skill = self.context.skills[site.skill].config
        await self.context.stow()
        wanted, torso = plan_stance(skill, site.height, self.context.config.pr2.mirror)
        await robot.move_torso(torso)
        located = robot.base_pose().inverse().compose(site.surface)
        seen, cloud = await self._find_surface(Stance(located, site.height))
        # A heading error swings the expected point along the wall. The base's own place on the map is free of it.
        surface = seen.compose(Pose2D(0.0, seen.inverse().y - located.inverse().y, 0.0))
        _check_way_in(Stance(surface, site.height).to_site(cloud), skill.clearance)
        await robot.shift(surface.compose(wanted.surface.inverse()))
        surface, _ = await self._find_surface(wanted)
        return Stance(surface, site.height, wanted.mirror)

    async def _find_surface(self, expected: Stance) -> tuple[Pose2D, np.ndarray]:
        robot, point = self.context.robot, expected.to_base((0, 0, 0))
        await robot.look_at(point)
        cloud = await scan_cloud(robot)
        surface = mounting_surface(cloud, np.array(point), expected.surface.yaw)
        if surface is None:
            raise RobotFault("the cloud shows no upright surface where the site should be", Reason.NOT_IN_VIEW)
        return surface, cloud


def _check_way_in(cloud: np.ndarray, clearance: float) -> None:
    """The robot looks from afar, since at working distance a drawer that is far out is too close to see."""
    out = -(face_depth(cloud[cloud[:, 0] > -_FURTHEST_OUT]) or 0.0)
    if out > clearance - _MARGIN:
        raise RobotFault(f"something stands {out * 100:.0f} cm out, where the hand must move", Reason.OBSTRUCTED)

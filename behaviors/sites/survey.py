"""Leaves that turn a person's hint into a site."""

import math
from collections.abc import Sequence

import numpy as np
from py_trees.behaviour import Behaviour
from py_trees.common import Status

from ...learning.site import HINT_KEPT_OUT, KeepOut, Site, TouchVolume
from ...learning.survey import practice_poses, wall_heading
from ...perception.clouds import mounting_surface
from ...perception.geometry import Point, Pose2D, as_point, transform
from ...robot_config.errors import BadInput
from ...robot_config.names import check_site_name
from ...robots.jobs import Job, Reason, RobotFault, Routine
from ..skills.senses import take_scans
from .context import HINT, SITE, Hint, SiteContext, SiteJobLeaf, SiteLeaf

_HEIGHTS = (0.45, 1.6)
"""What the left arm can work with the hand level."""
_SCANS = 3
"""An empty cloud must not cost the hint: the person may have put the laser down by now."""


class IsSiteKnown(SiteLeaf):
    """Lets teaching that was cut short go on without a new hint."""

    title = "Site known?"

    def __init__(self, site: str) -> None:
        super().__init__()
        self._site = site

    def update(self) -> Status:
        return self.succeed() if self._site in self.context.store.names() else self.fail("it is new")


class ProposeSite(SiteJobLeaf[Site]):
    """Finds the surface behind the hint, and proposes a touch volume and practice poses."""

    title = "Propose site"
    reads = (HINT,)
    writes = (SITE,)
    uses = "base_pose", "look_at", "scan", "floor_map"

    def __init__(self, site: str, skill: str, keep_outs: Sequence[KeepOut] = (), point: Point | None = None) -> None:
        """Keep-outs are given on the map. `point` is the hint, if it is known beforehand."""
        super().__init__()
        self.site, self.skill, self._keep_outs, self._point = site, skill, keep_outs, point

    def check(self, context: SiteContext) -> None:
        super().check(context)
        check_site_name(self.site)
        context.check_skill(self.skill)
        if self.site in context.store.names():
            known = context.store.site(self.site)
            if known.skill != self.skill or self._point or self._keep_outs:
                raise BadInput(f"the site {known} already has its skill and hint; add --again to teach it anew")
            context.check_site(self.site)
        if self._point:
            _check_height(self._point[2], BadInput)
            # Which way the wall faces is not known yet, so each keep-out is taken to lie along it.
            doubt, hand = context.config.robot.worst_map_error, context.skills[self.skill].config.hand_radius
            for out in self._keep_outs:
                beside = KeepOut((0.0, math.dist(out.centre[:2], self._point[:2]), out.centre[2]), out.radius, doubt)
                if not TouchVolume(self._point, 0.0, (beside,), 0.0, hand).clears_keep_outs((0, 0, self._point[2])):
                    raise BadInput(HINT_KEPT_OUT)

    def start(self) -> Job[Site]:
        return Routine(self._survey())

    async def _survey(self) -> Site:
        robot, hint = self.context.robot, self.read(HINT)
        _check_height(hint.point[2], RobotFault)
        point = transform(robot.base_pose().inverse().matrix(), hint.point)
        found = mounting_surface((await take_scans(robot, point, _SCANS))[0].cloud(), point)
        if found is None:
            raise RobotFault("there is no upright surface at the hint")
        return self._place(hint, found, depth=float(transform(found.inverse().matrix(), point)[0]))

    def _place(self, hint: Hint, found: Pose2D, depth: float) -> Site:
        """`found` is the surface as the base sees it, and `depth` is how far behind it the hint lies."""
        config, height = self.context.config.robot, hint.point[2]
        believed = self.context.robot.base_pose()
        squared, swing = self._square_with_wall(believed, found)
        depth, error = max(depth, -0.05), hint.error
        if hint.error >= config.map_error:
            # A map point's depth is mostly localisation error, so it is taken to lie on the surface.
            along = transform(squared.compose(found).inverse().matrix(), hint.point)[1]
            found = found.compose(Pose2D(0.0, float(along), 0.0))
            depth, error = 0.0, math.hypot(config.map_error, swing)
        to_site = np.linalg.inv(squared.compose(found).matrix(height))
        doubt = config.worst_map_error + 3 * swing
        keep_outs = tuple(
            KeepOut(as_point(transform(to_site, out.centre)), out.radius, doubt) for out in self._keep_outs
        )
        skill = self.context.skills[self.skill].config
        # Two visits may err in opposite directions.
        between_visits = 2 * config.worst_map_error
        volume = TouchVolume((depth, 0.0, 0.0), skill.touch_radius, keep_outs, between_visits, skill.hand_radius)
        return self._lay_out(believed.compose(found), height, volume, error)

    def _square_with_wall(self, believed: Pose2D, found: Pose2D) -> tuple[Pose2D, float]:
        """The base's pose, with its heading taken from the map's wall if there is one.

        Also how far the heading's remaining error swings a place on the map along the wall (a standard deviation).
        """
        robot, config = self.context.robot, self.context.config.robot
        if (wall := wall_heading(robot.floor_map(), believed.compose(found))) is not None:
            return believed._replace(yaw=wall - found.yaw), 0.0
        return believed, found.x * math.radians(config.heading_error_degrees)

    def _lay_out(self, surface: Pose2D, height: float, volume: TouchVolume, error: float) -> Site:
        config, (ahead, aside) = self.context.config.robot, self.context.skills[self.skill].config.stance
        base = surface.compose(Pose2D(-ahead - config.approach_margin, -self.context.config.pr2.mirror * aside, 0.0))
        poses = practice_poses(self.context.robot.floor_map(), base, config.practice_distance, config.base_radius)
        if not poses:
            raise RobotFault("the map has too little free floor in front of the hint")
        return Site(self.site, self.skill, surface, height, base, poses, volume, error)


class StoreSite(SiteLeaf):
    """Stores the proposed site, unless its keep-outs leave no way to the mechanism."""

    title = "Store site"
    reads = (SITE,)

    def update(self) -> Status:
        site = self.read(SITE)
        self.announces = site.name not in self.context.store.names()
        if not self.announces:
            return self.succeed("it is stored already")
        if site.is_hint_kept_out():
            return self.fail(HINT_KEPT_OUT, Reason.OTHER)
        self.context.store.add_site(site, self.context.skills[site.skill].actions)
        return self.succeed(f"stored {site} with {len(site.practice_poses)} practice poses")


def skill_taught_in_tree(node: Behaviour, site: str) -> str | None:
    """The skill with which some part of the node's tree teaches the site, which need then not be known yet."""
    while node.parent:
        node = node.parent
    return next((each.skill for each in node.iterate() if isinstance(each, ProposeSite) and each.site == site), None)


def _check_height(height: float, error: type[Exception]) -> None:
    if not _HEIGHTS[0] <= height <= _HEIGHTS[1]:
        raise error(f"the hint is {height:.2f} m high, and the arm works from {_HEIGHTS[0]} to {_HEIGHTS[1]} m")

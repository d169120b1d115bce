"""Leaves that turn a person's hint into a site."""

import math
from collections.abc import Sequence

import numpy as np
from py_trees.common import Status

from ...learning.site import KeepOut, Site, TouchVolume
from ...learning.survey import practice_poses, viewpoint, wall_heading
from ...perception.clouds import mounting_surface
from ...perception.geometry import Point, Pose2D, as_point, transform
from ...perception.laser import find_spot, lift_spot
from ...robots.jobs import Job, RobotFault, Routine, completion
from ...robots.protocol import scan_cloud
from .approach import drive_to
from .context import HINT, SITE, Hint, SiteContext, SiteJobLeaf, SiteLeaf

_VIEWING_DISTANCE = 1.1
_HEIGHTS = (0.45, 1.6)
"""What the left arm can work with the hand level."""
HINT_KEPT_OUT = (
    "a keep-out covers the hint, once it is widened by the hand's size and the error of localisation; "
    "make it smaller or, if it lies beside the mechanism, click on it in the robot's view instead"
)


class IsSiteKnown(SiteLeaf):
    """Lets teaching that was cut short go on without a new hint."""

    title = "Site known?"

    def __init__(self, site: str) -> None:
        super().__init__()
        self._site = site

    def update(self) -> Status:
        return self.succeed() if self._site in self.context.store.names() else self.fail("it is new")


class _HintLeaf(SiteJobLeaf[Hint]):
    writes = (HINT,)
    announces = True

    def finish(self, result: Hint) -> Status:
        self.write(HINT, result)
        return self.succeed(f"the hint is {result}")


class FindLaserSpot(_HintLeaf):
    """Looks from where the person has left the robot."""

    title = "Find laser spot"

    def start(self) -> Job[Hint]:
        return Routine(self._find())

    async def _find(self) -> Hint:
        robot, config = self.context.robot, self.context.config.robot
        picture = await robot.photograph(exposure=config.laser_exposure)
        pixel = await completion(self.context.executor.submit(find_spot, picture.pixels))
        if pixel is None:
            raise RobotFault("the picture does not show exactly one green spot")
        point = lift_spot(picture, await scan_cloud(robot), pixel)
        if point is None:
            raise RobotFault("the stereo camera has no depth at the spot; turn the head towards it")
        return Hint(as_point(transform(robot.base_pose().matrix(), point)), config.laser_error)


class GoAndSeePoint(_HintLeaf):
    """Takes a point on the map as the hint, and drives to where it can be seen."""

    title = "Go and see point"

    def __init__(self, point: Point) -> None:
        super().__init__()
        self._point = point

    def start(self) -> Job[Hint]:
        return Routine(self._go())

    async def _go(self) -> Hint:
        config = self.context.config.robot
        pose = viewpoint(self.context.robot.floor_map(), self._point, _VIEWING_DISTANCE, config.base_radius)
        if pose is None:
            raise RobotFault("the map has no free place from which to see the point")
        await drive_to(self.context, pose)
        return Hint(self._point, config.map_error)


class ProposeSite(SiteJobLeaf[Site]):
    """Finds the surface behind the hint, and proposes a touch volume and practice poses."""

    title = "Propose site"
    reads = (HINT,)
    writes = (SITE,)

    def __init__(self, site: str, skill: str, keep_outs: Sequence[KeepOut] = ()) -> None:
        """Keep-outs are given on the map."""
        super().__init__()
        self._site, self._skill, self._keep_outs = site, skill, keep_outs

    def start(self) -> Job[Site]:
        return Routine(self._survey())

    def finish(self, result: Site) -> Status:
        return self.publish(SITE, result)

    async def _survey(self) -> Site:
        robot, hint = self.context.robot, self.read(HINT)
        check_height(hint.point[2], RobotFault)
        point = transform(robot.base_pose().inverse().matrix(), hint.point)
        await robot.look_at(as_point(point))
        found = mounting_surface(await scan_cloud(robot), point)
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
        skill = self.context.skills[self._skill].config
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
        config, stance = self.context.config.robot, self.context.skills[self._skill].config.stance
        base = surface.compose(Pose2D(-stance[0] - config.approach_margin, -stance[1], 0.0))
        poses = practice_poses(self.context.robot.floor_map(), base, config.practice_distance, config.base_radius)
        if not poses:
            raise RobotFault("the map has too little free floor in front of the hint")
        return Site(self._site, self._skill, surface, height, base, poses, volume, error)


class StoreSite(ProposeSite):
    """Proposes a site, and stores it as it is."""

    title = "Store site"
    announces = True

    def finish(self, result: Site) -> Status:
        return self.succeed(store_site(self.context, result))


def store_site(context: SiteContext, site: Site) -> str:
    """Returns a line of progress."""
    if not site.volume.pinned(0.0).allows(site.hint):
        raise RobotFault(HINT_KEPT_OUT)
    context.store.add_site(site, context.skills[site.skill].actions)
    return f"stored {site} with {len(site.practice_poses)} practice poses"


def check_height(height: float, error: type[Exception]) -> None:
    if not _HEIGHTS[0] <= height <= _HEIGHTS[1]:
        raise error(f"the hint is {height:.2f} m high, and the arm works from {_HEIGHTS[0]} to {_HEIGHTS[1]} m")

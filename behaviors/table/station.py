"""The PR2 at the table site: getting there, and what its cameras see of it."""

import math

import numpy as np

from ...perception.geometry import Pose2D, transform
from ...perception.objects import SeenObject, find_object, table_height
from ...perception.view import Picture
from ...robot_config.table import TableSite
from ...robots.jobs import Reason, RobotFault
from ..common.context import RobotContext
from .hand import TableHand


class TableStation:
    def __init__(self, context: RobotContext, site: TableSite) -> None:
        robot, config = context.robot, context.config
        self.robot, self.site, self.config = robot, site, config.attributes.handling
        self._context = context
        ahead, aside = self.config.stance
        self._spot = (ahead, config.pr2.mirror * aside, site.spot[2])
        self.hand = TableHand(robot, self._spot, config.robot.arm, self.config, config.pr2.mirror)

    async def arrive(self) -> None:
        """Navigation is too rough for the last stretch, so that is driven by odometry."""
        robot, (x, y, _) = self.robot, self.site.spot
        stance = Pose2D(x, y, math.radians(self.site.heading)).compose(Pose2D(*self._spot[:2], 0.0).inverse())
        margin = self._context.config.robot.approach_margin
        await self._context.drive_to(stance.compose(Pose2D(-margin, 0.0, 0.0)))
        await robot.move_torso(self.config.torso)
        await robot.shift(robot.base_pose().inverse().compose(stance))
        # The arm stays in until the table is seen where it should be.
        await self._scan()

    async def light_level(self) -> float:
        """The top's brightness at an automatic exposure, from 0 to 1. It falls once the camera can expose no longer."""
        picture = await self.photograph(np.add(self._spot, [(0, -0.2, 0), (0.1, 0.2, 0)]), binning=8)
        return float(np.median(picture.pixels.max(axis=2))) / 255

    async def find_object(self) -> SeenObject | None:
        await self.hand.withdraw()
        cloud, height = await self._scan()
        if seen := find_object(cloud, (*self._spot[:2], height), self.config.reach):
            self.hand.calibrate(seen)
        return seen

    async def photograph(self, points: np.ndarray, binning: int) -> Picture:
        """The part of the colour image that holds the points."""
        camera, pose = self.robot.colour_camera()
        region = camera.region_around(camera.project(transform(np.linalg.inv(pose), points)), 16)
        picture = await self.robot.photograph(region, binning)
        if not picture.shows(points).any():
            raise RobotFault("the colour camera does not see what the cloud shows")
        return picture

    async def _scan(self) -> tuple[np.ndarray, float]:
        x, y, z = self._spot
        await self.robot.look_at((x, y, z + 0.05))
        cloud = (await self.robot.scan()).cloud()
        if (height := table_height(cloud, self._spot, self.config.reach + 0.1)) is None:
            raise RobotFault("the cloud shows no table where it should be", Reason.EMPTY_CLOUD)
        return cloud, height

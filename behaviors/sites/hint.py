"""Leaves that take a person's hint."""

from py_trees.common import Status

from ...learning.survey import viewpoint
from ...perception.geometry import Point, as_point, transform
from ...perception.laser import find_spot, lift_spot
from ...robot_config.errors import BadInput
from ...robots.jobs import Job, RobotFault, Routine, completion
from ...robots.protocol import scan_cloud
from ..common.context import DRIVES
from .context import HINT, Hint, SiteContext, SiteJobLeaf

_VIEWING_DISTANCE = 1.1


class _HintLeaf(SiteJobLeaf[Hint]):
    writes = (HINT,)
    announces = True

    def finish(self, result: Hint) -> Status:
        self.write(HINT, result)
        return self.succeed(f"the hint is {result}")


class FindLaserSpot(_HintLeaf):
    """Looks from where the person has left the robot."""

    title = "Find laser spot"
    uses = "photograph", "scan", "base_pose"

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
    uses = *DRIVES, "floor_map"

    def __init__(self, point: Point) -> None:
        super().__init__()
        self._point = point

    def check(self, context: SiteContext) -> None:
        super().check(context)
        x, y, _ = self._point
        if not context.robot.floor_map().has_floor_near((x, y)):
            raise BadInput(f"--point {x:g} {y:g} is not within reach of any free floor on the map")

    def start(self) -> Job[Hint]:
        return Routine(self._go())

    async def _go(self) -> Hint:
        config = self.context.config.robot
        pose = viewpoint(self.context.robot.floor_map(), self._point, _VIEWING_DISTANCE, config.base_radius)
        if pose is None:
            raise RobotFault("the map has no free place from which to see the point")
        await self.context.drive_to(pose)
        return Hint(self._point, config.map_error)

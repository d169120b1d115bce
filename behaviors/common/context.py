"""What every leaf that moves the robot works with."""

from dataclasses import dataclass

from ...perception.geometry import Pose2D
from ...robot_config.config import Config
from ...robots.guard import Ending, GuardedMove
from ...robots.jobs import RobotFault
from ...robots.protocol import Robot
from .leaf import Leaf

STOWS = "is_tucked", "hand", "grip", "move", "tuck"
DRIVES = *STOWS, "drive"
"""The robot's methods that `stow` and `drive_to` use."""


@dataclass
class RobotContext:
    robot: Robot
    config: Config

    async def stow(self) -> None:
        """Lets go, draws the hand straight back and tucks, which is safe wherever a trial was cut short."""
        robot, arm = self.robot, self.config.robot.arm
        if robot.is_tucked():
            return
        await robot.grip(arm.open_gap)
        x, y, z = robot.hand().position
        straight_back = GuardedMove((min(x, arm.drawn_back), y, z), arm.free_speed / 2, arm.max_force)
        if await robot.move(straight_back) != Ending.TRAVEL:
            raise RobotFault("the arm is caught on something")
        await robot.tuck()

    async def drive_to(self, goal: Pose2D) -> None:
        await self.stow()
        await self.robot.drive(goal)


class RobotLeaf(Leaf[RobotContext]):
    needs = RobotContext

"""Leaves that look after the robot itself."""

from py_trees.common import Status

from ...robots.jobs import Job, Reason, RobotFault, Routine
from ...robots.protocol import Pause
from ..sites.approach import drive_to
from ..sites.context import SiteJobLeaf, SiteLeaf
from ..skills.hand import let_go_and_draw_back
from .leaf import STOP, Failure

_FULL = 0.95


class NobodyHasStopped(SiteLeaf):
    """Fails once a person has cancelled or pre-empted any of the robot's goals."""

    title = "No stop from a person?"

    def update(self) -> Status:
        stop = self.peek(STOP)
        return self.fail(stop.message, stop.reason) if stop else self.succeed()

    def failure(self) -> Failure:
        return self.read(STOP)


class RunStopReleased(SiteLeaf):
    """Runs for as long as the run-stop is pressed, which halts whatever follows it in a memoryless sequence."""

    title = "Run-stop released?"

    def initialise(self) -> None:
        self._patience = Pause(self.context.robot, self.context.config.robot.budgets.run_stop_seconds)

    def update(self) -> Status:
        if not self.context.robot.is_run_stopped():
            return self.succeed()
        if self._patience.done():
            return self.fail("the run-stop was not released")
        self.feedback_message = "paused by the run-stop"
        return Status.RUNNING


class DrawArmBack(SiteJobLeaf[None]):
    """Opens the gripper, draws the hand straight back, and tucks."""

    title = "Let go and draw back"

    def start(self) -> Job[None]:
        return Routine(let_go_and_draw_back(self.context.robot, self.context.config.robot.arm))


class BatteryCharged(SiteLeaf):
    """Succeeds unless the battery is low or the robot is plugged in."""

    title = "Battery charged?"

    def update(self) -> Status:
        battery = self.context.robot.battery()
        ready = battery.charge >= self.context.config.robot.low_battery and not battery.plugged_in
        return (
            self.succeed(f"{battery.charge:.0%}") if ready else self.fail(f"{battery.charge:.0%}", Reason.LOW_BATTERY)
        )


class ParkAndWait(SiteJobLeaf[None]):
    """Waits at the charging pose, or where it stands if there is none, until it is charged and unplugged."""

    title = "Park and wait"
    announces = True

    def start(self) -> Job[None]:
        self.feedback_message = "the battery is low: plug the robot in, and unplug it when it is full"
        return Routine(self._charge())

    def finish(self, result: None) -> Status:
        return self.succeed("the battery is charged")

    async def _charge(self) -> None:
        robot = self.context.robot
        if (pose := robot.charging_pose()) and not robot.battery().plugged_in:
            await drive_to(self.context, pose)
        patience = Pause(robot, self.context.config.robot.budgets.charging_seconds)
        while (battery := robot.battery()).charge < _FULL or battery.plugged_in:
            if patience.done():
                raise RobotFault("the battery was not charged and unplugged in time", Reason.LOW_BATTERY)
            await Pause(robot, 10.0)

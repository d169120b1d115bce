"""The guards at the root of every tree that moves, and the leaves that look after the robot itself."""

from py_trees.common import Status

from ...robots.jobs import Job, Reason, RobotFault, Routine
from ...robots.protocol import Pause
from .context import DRIVES, STOWS, RobotContext, RobotLeaf
from .leaf import JobLeaf
from .node import STOP, Failure, Port

_FULL = 0.95

STOWING = Port("stowing", bool, "whether the work is over, and the arm is being put away")


class NobodyHasStopped(RobotLeaf):
    """Fails once a person has cancelled or pre-empted any of the robot's goals."""

    title = "No stop from a person?"
    peeks = (STOP,)

    def update(self) -> Status:
        stop = self.peek(STOP)
        return self.fail(stop.message, stop.reason) if stop else self.succeed()

    def failure(self) -> Failure:
        return self.read(STOP)


class RunStopReleased(RobotLeaf):
    """Runs for as long as the run-stop is pressed, which halts whatever follows it in a memoryless sequence."""

    title = "Run-stop released?"
    uses = ("is_run_stopped",)

    def initialise(self) -> None:
        self._patience = Pause(self.context.robot, self.budgets.run_stop_seconds)

    def update(self) -> Status:
        if not self.context.robot.is_run_stopped():
            return self.succeed()
        if self._patience.done():
            return self.fail("the run-stop was not released", Reason.BUDGET_SPENT)
        self.feedback_message = "paused by the run-stop"
        return Status.RUNNING


class BatteryCharged(RobotLeaf):
    """Fails if the battery is low or the robot is plugged in.

    As a guard it is `patient`: it lets work in hand go on until the arm is tucked, or until half the reserve is gone.
    """

    title = "Battery charged?"
    peeks = (STOWING,)
    uses = "battery", "is_tucked"

    def __init__(self, patient: bool = False) -> None:
        super().__init__()
        self._patient = patient

    def update(self) -> Status:
        if not needs_charge(self.context):
            return self.succeed()
        robot, reserve = self.context.robot, self.context.config.robot.low_battery
        charge, plugged_in = robot.battery()
        is_at_work = self.peek(STOWING) or not robot.is_tucked()
        if self._patient and is_at_work and charge >= reserve / 2:
            return self.succeed("the work in hand comes first")
        return self.fail("it is plugged in" if plugged_in else f"it is at {charge:.0%}", Reason.LOW_BATTERY)


def needs_charge(context: RobotContext) -> bool:
    battery = context.robot.battery()
    return battery.plugged_in or battery.charge < context.config.robot.low_battery


class ParkAndWait(RobotLeaf, JobLeaf[RobotContext, None]):
    """Waits at the charging pose, or where it stands if there is none, until it is charged and unplugged."""

    title = "Park and wait"
    announces = True
    uses = *DRIVES, "battery", "charging_pose"

    def start(self) -> Job[None]:
        self.feedback_message = "plug the robot in if its battery is low, and unplug it when it is charged"
        return Routine(self._charge())

    def finish(self, result: None) -> Status:
        return self.succeed("the battery is charged")

    async def _charge(self) -> None:
        robot = self.context.robot
        await self.context.stow()
        if (pose := robot.charging_pose()) and not robot.battery().plugged_in:
            await robot.drive(pose)
        # A robot that was only plugged in may go as soon as it is unplugged.
        reserve = self.context.config.robot.low_battery
        wanted = _FULL if robot.battery().charge < reserve else reserve
        patience = Pause(robot, self.budgets.charging_seconds)
        while (battery := robot.battery()).charge < wanted or battery.plugged_in:
            if patience.done():
                raise RobotFault("the battery was not charged and unplugged in time", Reason.BUDGET_SPENT)
            await Pause(robot, 10.0)


class DrawArmBack(RobotLeaf, JobLeaf[RobotContext, None]):
    """Opens the gripper, draws the hand straight back, and tucks."""

    title = "Let go and draw back"
    writes = (STOWING,)
    uses = STOWS

    def start(self) -> Job[None]:
        self.write(STOWING, True)
        return Routine(self.context.stow())

    def finish(self, result: None) -> Status:
        return self.succeed()

    def terminate(self, new_status: Status) -> None:
        if self._job:
            self.write(STOWING, False)
        super().terminate(new_status)

"""Leaves that let trouble pass."""

from py_trees.common import Status

from ...robots.jobs import Job, Reason
from ...robots.protocol import Pause
from .context import RobotContext, RobotLeaf
from .leaf import JobLeaf
from .node import FAILURE

SENSING_FAULTS = Reason.DROPPED_FRAME, Reason.EMPTY_CLOUD
_PASSING_FAULTS = (
    *SENSING_FAULTS,
    Reason.BLOCKED_PATH,
    Reason.OUT_OF_REACH,
    Reason.SLIPPED_GRASP,
    Reason.RUN_STOP,
    Reason.INTERFERENCE,
    Reason.NOT_IN_VIEW,
)
_CAMERA_SECONDS = 5.0


class Wait(RobotLeaf, JobLeaf[RobotContext, None]):
    """Lets the robot's time pass."""

    title = "Wait"

    def __init__(self, name: str, seconds: float) -> None:
        super().__init__(name)
        self._seconds = seconds

    def start(self) -> Job[None]:
        self.feedback_message = f"{self._seconds:g} s"
        return Pause(self.context.robot, self._seconds)


class WaitToRetry(RobotLeaf, JobLeaf[RobotContext, None]):
    """Waits as long as the last failure needs to pass: a blocked path, a camera's fault, or no time at all.

    It declines a failure that trying again would not mend, and one that keeps coming. `also` adds reasons to retry.
    """

    title = "Wait, if a retry would help"
    reads = (FAILURE,)

    def __init__(self, *also: Reason) -> None:
        super().__init__()
        self._reasons = *_PASSING_FAULTS, *also

    def update(self) -> Status:
        failure = self.read(FAILURE)
        if failure.reason not in self._reasons:
            return self.fail("it would not")
        is_lost = failure.reason == Reason.NOT_IN_VIEW
        if failure.repeats >= (self.budgets.approaches if is_lost else self.budgets.repeated_failures):
            return self.fail(f"{failure.reason}, {failure.repeats} times in a row")
        return super().update()

    def start(self) -> Job[None]:
        reason = self.read(FAILURE).reason
        seconds = _CAMERA_SECONDS if reason in SENSING_FAULTS else 0.0
        if reason == Reason.BLOCKED_PATH:
            seconds = self.budgets.blocked_seconds
        self.feedback_message = f"{reason}: {seconds:g} s"
        return Pause(self.context.robot, seconds)

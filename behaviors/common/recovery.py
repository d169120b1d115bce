"""Leaves that name what went wrong, and recover from it or give up."""

from collections.abc import Callable

from py_trees.common import Status

from ...robots.jobs import Job, Reason
from ...robots.protocol import Pause
from ..sites.context import FAILURE, SiteJobLeaf, SiteLeaf
from .leaf import Failure


class NameFailure(SiteLeaf):
    """Puts the failure of the work beside it on the blackboard."""

    title = "Name the failure"
    writes = (FAILURE,)

    def __init__(self, explain: Callable[[], Failure]) -> None:
        super().__init__()
        self._explain = explain

    def update(self) -> Status:
        return self.publish(FAILURE, self._explain())


class FailureIs(SiteLeaf):
    """Whether the last failure had one of the given reasons."""

    title = "Failure is this?"
    reads = (FAILURE,)

    def __init__(self, *reasons: Reason) -> None:
        super().__init__(" or ".join(reasons).capitalize() + "?")
        self._reasons = reasons

    def update(self) -> Status:
        failure = self.read(FAILURE)
        return self.succeed(str(failure)) if failure.reason in self._reasons else self.fail("")


class IsWorthRetrying(SiteLeaf):
    """Fails once one kind of failure has come too often in a row, with no trial judged in between."""

    title = "Worth another try?"
    reads = (FAILURE,)
    _streak: tuple[Reason, int] | None = None
    _repeats = 0

    def update(self) -> Status:
        streak = self.read(FAILURE).reason, self.context.store.last_judged_trial_id()
        self._streak, self._repeats = streak, self._repeats + 1 if streak == self._streak else 1
        if self._repeats < self.context.config.robot.budgets.repeated_failures:
            return self.succeed()
        self._streak = None
        return self.fail(f"{self._repeats} times in a row")


class Wait(SiteJobLeaf[None]):
    """Lets the robot's time pass."""

    title = "Wait"

    def __init__(self, name: str, seconds: float) -> None:
        super().__init__(name)
        self._seconds = seconds

    def start(self) -> Job[None]:
        self.feedback_message = f"{self._seconds:g} s"
        return Pause(self.context.robot, self._seconds)


class GiveUp(SiteLeaf):
    """Fails the tree in the name of the failure that it could not recover from."""

    title = "Give up"
    reads = (FAILURE,)

    def update(self) -> Status:
        return self.fail(str(self.failure()))

    def failure(self) -> Failure:
        return self.read(FAILURE)

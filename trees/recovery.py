"""What the trees do about each kind of failure."""

from collections.abc import Sequence
from functools import partial

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.decorators import Retry, SuccessIsFailure

from ..behaviors.common.guards import DrawArmBack
from ..behaviors.common.leaf import Leaf
from ..behaviors.common.recovery import FailureIs, IsWorthRetrying, NameFailure, Wait
from ..robot_config.robot import Budgets
from ..robots.jobs import Reason
from .idioms import Loop, failure_of, selector, sequence

_SENSING = Reason.DROPPED_FRAME, Reason.EMPTY_CLOUD
_CAMERA_SECONDS = 5.0


class SenseAgain(Retry):
    """Repeats a leaf after a dropped frame or an empty cloud, and after no other failure."""

    def __init__(self, leaf: Leaf, budgets: Budgets) -> None:
        super().__init__("Sense again if nothing came", leaf, budgets.captures)

    def update(self) -> Status:
        if self.decorated.status == Status.FAILURE and failure_of(self.decorated).reason not in _SENSING:
            return Status.FAILURE
        return super().update()


def recovering(work: Behaviour, budgets: Budgets, last_resort: Behaviour, more: Sequence[Behaviour] = ()) -> Behaviour:
    """Runs `work`, and starts it over after each failure that it can recover from, within the budget.

    `more` adds recoveries to those that every tree has. After any other failure, `last_resort` decides how it ends.
    """
    recoveries = [
        recovery("Let the path clear", [Reason.BLOCKED_PATH], Wait("Wait for the path", budgets.blocked_seconds)),
        recovery("Let the camera recover", _SENSING, Wait("Wait for the camera", _CAMERA_SECONDS)),
        recovery("Approach afresh", [Reason.OUT_OF_REACH, Reason.SLIPPED_GRASP, Reason.RUN_STOP], DrawArmBack()),
    ]
    name_failure = SuccessIsFailure("Pass it on", NameFailure(partial(failure_of, work)))
    attempts = Loop(
        "Until it works",
        until=selector("Try", work, name_failure),
        body=sequence("Recover", IsWorthRetrying(), selector("By the reason", *recoveries, *more)),
        limit=budgets.recoveries,
    )
    return selector("Work and recover", attempts, last_resort)


def recovery(name: str, reasons: Sequence[Reason], remedy: Behaviour) -> Behaviour:
    return sequence(name, FailureIs(*reasons), remedy)

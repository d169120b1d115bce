"""Trying again after a failure."""

from dataclasses import replace
from typing import Any

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.decorators import Retry

from ...behaviors.common.node import FAILURE, Failure, WiredNode
from ...behaviors.common.recovery import SENSING_FAULTS
from .base import Control, Course, Limit, failure_of


class Recover(Control):
    """Runs `work`. After a failure it tries each remedy in turn, and once one has succeeded, starts the work over.

    The remedies find the failure on the blackboard. If none helps, or the `retries` are spent, it fails with it.
    """

    writes = (FAILURE,)

    def __init__(
        self, name: str, work: Behaviour, *remedies: Behaviour, retries: Limit = lambda node: node.budgets.recoveries
    ) -> None:
        super().__init__(name, work, *remedies)
        self._retries = retries

    def steer(self) -> Course:
        work, retries_left = self.children[0], self.resolve(self._retries)
        while not (yield from self.complete(work)):
            self._publish(failure_of(work))
            if not (retries_left and (yield from self._remedy())):
                self.current_child = work
                return False
            retries_left -= 1
            yield None
        return True

    def _remedy(self) -> Course:
        for remedy in self.children[1:]:
            if (yield from self.complete(remedy)):
                return True
            # A remedy's own fault is what the next one has to mend.
            if (failure := failure_of(remedy)).reason:
                self._publish(failure)
        return False

    def _publish(self, failure: Failure) -> None:
        last = self.peek(FAILURE)
        repeats = last.repeats + 1 if last and last.reason == failure.reason else 1
        self.failure = replace(failure, repeats=repeats)
        self.write(FAILURE, self.failure)


class SenseAgain(WiredNode[Any], Retry):
    """Repeats a leaf after a dropped frame or an empty cloud, and after no other failure."""

    def __init__(self, leaf: Behaviour) -> None:
        super().__init__("Sense again if nothing came", leaf, num_failures=1)

    def update(self) -> Status:
        self.num_failures = self.budgets.captures
        if self.decorated.status == Status.FAILURE and failure_of(self.decorated).reason not in SENSING_FAULTS:
            return Status.FAILURE
        return super().update()

"""Choosing and repeating. Both tell a question's no from a fault, which is never taken for an answer."""

from py_trees.behaviour import Behaviour

from ...behaviors.common.node import Failure
from ...robots.jobs import Reason
from .base import Control, Course, Limit, failure_of


class Cases(Control):
    """Runs the first child that applies. A child declines by failing with no reason; a fault fails the whole."""

    def steer(self) -> Course:
        for case in self.children:
            if (yield from self.complete(case)):
                return True
            if failure_of(case).reason:
                break
        return False


class Loop(Control):
    """Runs `body` again and again until `until` succeeds, asking first. It fails if the body does.

    After `limit` rounds it fails for the reason `spent`, or, if that is None, succeeds.
    """

    def __init__(
        self, name: str, *, until: Behaviour, body: Behaviour, limit: Limit, spent: Reason | None = Reason.BUDGET_SPENT
    ) -> None:
        super().__init__(name, until, body)
        self._limit, self._spent = limit, spent

    def steer(self) -> Course:
        until, body = self.children
        limit, rounds = self.resolve(self._limit), 0
        while not (yield from self.complete(until)):
            if failure_of(until).reason:
                return False
            if rounds == limit:
                self.feedback_message = f"stopped at the limit of {limit}"
                if self._spent:
                    self.failure = Failure(self.name, f"{self.name!r} {self.feedback_message}", self._spent)
                return self._spent is None
            rounds += 1
            self.feedback_message = f"round {rounds} of at most {limit}"
            if not (yield from self.complete(body)):
                return False
            # The guards get a tick between rounds.
            yield None
        return True

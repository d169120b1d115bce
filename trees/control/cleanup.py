"""Clearing up however the work ended."""

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from .base import Control, Course


class Regardless(Control):
    """Runs `work`, then `cleanup` whether the work succeeded or failed. It succeeds only if both do."""

    def __init__(self, name: str, *, work: Behaviour, cleanup: Behaviour) -> None:
        super().__init__(name, work, cleanup)

    def steer(self) -> Course:
        work, cleanup = self.children
        has_worked = yield from self.complete(work)
        has_cleaned = yield from self.complete(cleanup)
        if has_cleaned and not has_worked:
            # The tip should name what went wrong, not the clean-up that followed.
            self.current_child = work
        return has_worked and has_cleaned


class Finally(Regardless):
    """The same, and the runner sees that its clean-up runs even after Ctrl-C or an exception."""

    def abandon_work(self) -> None:
        """Interrupts the work. Further ticks run only the clean-up."""
        work, cleanup = self.children
        work.stop(Status.INVALID)
        self.follow(self.complete(cleanup))

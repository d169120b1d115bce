"""Control nodes that py_trees lacks. Each is a real composite, so viewers draw every branch."""

from collections.abc import Generator, Iterator

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Selector, Sequence

from ..behaviors.common.leaf import Failure, Leaf
from ..robots.jobs import Reason


def sequence(name: str, *children: Behaviour) -> Sequence:
    """Each child in turn until one fails. A finished step is not repeated."""
    return Sequence(name, memory=True, children=children)


def selector(name: str, *children: Behaviour) -> Selector:
    """Each child in turn until one succeeds. A failed alternative is not tried again."""
    return Selector(name, memory=True, children=children)


class _Pair(Sequence):
    """Two children, of which `current_child` is the one being ticked."""

    def __init__(self, name: str, first: Behaviour, second: Behaviour) -> None:
        super().__init__(name, memory=True, children=[first, second])

    def _begin(self) -> None:
        for child in self.children:
            if child.status != Status.INVALID:
                child.stop(Status.INVALID)
        self.current_child = self.children[0]

    def _settle(self, status: Status) -> None:
        if status == Status.RUNNING:
            self.status = status
        else:
            self.stop(status)


class Loop(_Pair):
    """Runs `body` again and again until `until` succeeds, checking first, and at most `limit` times.

    It fails if the body fails. When the limit is spent it ends with the status `spent`, for the `reason` given.
    """

    def __init__(
        self,
        name: str,
        *,
        until: Behaviour,
        body: Behaviour,
        limit: int,
        spent: Status = Status.FAILURE,
        reason: Reason = Reason.OTHER,
    ) -> None:
        super().__init__(name, until, body)
        self.limit, self.spent, self.reason = limit, spent, reason
        self._rounds = 0

    def tick(self) -> Iterator[Behaviour]:
        if self.status != Status.RUNNING:
            self._begin()
            self._rounds = 0
            self.feedback_message = ""
        self._settle((yield from self._tick_round()))
        yield self

    def _tick_round(self) -> Generator[Behaviour, None, Status]:
        until, body = self.children
        if self.current_child is until:
            yield from until.tick()
            if until.status != Status.FAILURE:
                return until.status
            if self._rounds == self.limit:
                self.feedback_message = f"stopped at the limit of {self.limit}"
                return self.spent
            self._rounds += 1
            self.feedback_message = f"round {self._rounds} of at most {self.limit}"
            self.current_child = body
        yield from body.tick()
        if body.status != Status.SUCCESS:
            return body.status
        self.current_child = until
        return Status.RUNNING


class Regardless(_Pair):
    """Runs `work`, then `cleanup` however the work ended. It succeeds only if both do."""

    def __init__(self, name: str, *, work: Behaviour, cleanup: Behaviour) -> None:
        super().__init__(name, work, cleanup)

    def tick(self) -> Iterator[Behaviour]:
        work, cleanup = self.children
        if self.status != Status.RUNNING:
            self._begin()
        if self.current_child is work:
            yield from work.tick()
            if work.status != Status.RUNNING:
                self.current_child = cleanup
        status = Status.RUNNING
        if self.current_child is cleanup:
            yield from cleanup.tick()
            status = cleanup.status
            if status == Status.SUCCESS and work.status != Status.SUCCESS:
                # The tip should name what went wrong, not the clean-up that followed.
                status, self.current_child = Status.FAILURE, work
        self._settle(status)
        yield self


class Finally(Regardless):
    """try/finally: the runner sees that its clean-up runs even after Ctrl-C or an exception."""

    def abandon_work(self) -> None:
        """Interrupts the work; further ticks run the clean-up, and end in failure."""
        work, cleanup = self.children
        if self.current_child is work:
            work.stop(Status.INVALID)
            self.current_child = cleanup
            self.status = Status.RUNNING


def failure_of(failed: Behaviour) -> Failure:
    """Follows a failure down to the node at which it began."""
    if isinstance(failed, Leaf):
        return failed.failure()
    child = getattr(failed, "current_child", None) or getattr(failed, "decorated", None)
    if isinstance(failed, Loop) and child is failed.children[0]:
        return Failure(failed.name, failed.feedback_message, failed.reason)
    if child is None or child.status != Status.FAILURE:
        return Failure(failed.name, failed.feedback_message)
    return failure_of(child)

"""The two kinds of leaf: one that answers within its tick, and one that starts, polls and cancels a job."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from typing import Any, ClassVar, Generic, TypeVar

from py_trees.behaviour import Behaviour
from py_trees.common import Access, Status

from ...robots.jobs import Job, Reason, RobotFault
from .node import STOP, Context, Failure, Port, WiredNode

T = TypeVar("T")


class Leaf(WiredNode[Context], ABC):
    """A leaf that answers within its tick."""

    title: ClassVar[str]
    announces = False
    """Whether its feedback on success is worth a line of progress."""
    reason: Reason | None = None
    """Why it last failed. None if it only answered a question with no."""

    def __init__(self, name: str | None = None) -> None:
        super().__init__(name or self.title)

    def succeed(self, feedback: str = "") -> Status:
        self.feedback_message = feedback
        return Status.SUCCESS

    def publish(self, port: Port[T], value: T) -> Status:
        """Writes the value, and succeeds with its summary."""
        self.write(port, value)
        return self.succeed(str(value))

    def fail(self, feedback: str, reason: Reason | None = None) -> Status:
        self.feedback_message, self.reason = feedback, reason
        return Status.FAILURE

    def failure(self) -> Failure:
        return Failure(self.name, self.feedback_message, self.reason)


class OpeningLeaf(Leaf[Context]):
    """A leaf that acts at its tree's first tick only, even under a parent that has no memory."""

    def tick(self) -> Iterator[Behaviour]:
        if self.status != Status.SUCCESS:
            yield from super().tick()


class JobLeaf(Leaf[Context], Generic[Context, T]):
    """A leaf that starts one job, polls it, and cancels it if interrupted. A fault of the robot fails it."""

    _job: Job[T] | None = None

    @abstractmethod
    def start(self) -> Job[T]: ...

    def finish(self, result: T) -> Status:
        """Says whether the leaf succeeded. By default it does, and publishes the result if it writes one port."""
        return self.publish(self.writes[0], result) if len(self.writes) == 1 else self.succeed()

    def setup(self, **kwargs: Any) -> None:
        super().setup(**kwargs)
        self._blackboard.register_key(STOP.key, Access.WRITE)

    def update(self) -> Status:
        if stop := self.peek(STOP):
            return self.fail(stop.message, stop.reason)
        try:
            if self._job is None:
                self.feedback_message = ""
                self._job = self.start()
            return self.finish(self._job.result()) if self._job.done() else Status.RUNNING
        except RobotFault as fault:
            if fault.reason != Reason.CANCELLED:
                return self.fail(str(fault), fault.reason)
            # Failing would start a fallback or a clean-up. The guard at the root ends the tree at the next tick.
            self.write(STOP, Failure(self.name, str(fault), fault.reason))
            return Status.RUNNING

    def terminate(self, new_status: Status) -> None:
        # py_trees also calls this on leaves that have finished or never started.
        if self._job is not None and new_status == Status.INVALID:
            self._job.cancel()
        self._job = None


class InlineExecutor(Executor):
    """Computes at once, in the caller's thread, so that a simulated run repeats exactly."""

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future = Future[T]()
        future.set_result(fn(*args, **kwargs))
        return future

"""What every leaf shares: typed ports on the blackboard, and starting, polling and cancelling one job."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from py_trees.behaviour import Behaviour
from py_trees.common import Access, Status

from ...robots.jobs import Job, Reason, RobotFault

T = TypeVar("T")
Context = TypeVar("Context")


@dataclass(frozen=True)
class Port(Generic[T]):
    """A blackboard key and the type of its value. Values are frozen, and their `str` is a short summary."""

    key: str
    type: type[T]
    description: str


@dataclass(frozen=True)
class Failure:
    """The node at which a tree or a subtree failed, and why."""

    node: str
    message: str
    reason: Reason = Reason.OTHER

    def __str__(self) -> str:
        return f"{self.node}: {self.message}" + ("" if self.reason == Reason.OTHER else f" ({self.reason})")


STOP = Port("stop", Failure, "the goal that a person cancelled; while it is set, no job starts")


class Leaf(Behaviour, ABC, Generic[Context]):
    """A leaf that answers within its tick. The context holds what all leaves of a tree work with, such as the robot.

    Constructors only store their arguments, so a tree can be built and drawn with no robot:
    the context arrives in `setup`.
    """

    title: ClassVar[str]
    reads: ClassVar[tuple[Port[Any], ...]] = ()
    writes: ClassVar[tuple[Port[Any], ...]] = ()
    announces = False
    """Whether its feedback on success is worth a line of progress."""
    context: Context
    reason: Reason | None = None
    """Why it last failed. None if it only answered a question with no."""

    def __init__(self, name: str | None = None) -> None:
        super().__init__(name or self.title)

    def setup(self, **kwargs: Any) -> None:
        """Takes the `context`, and the blackboard `namespace` that keeps this tree's keys apart from any other's."""
        self.context = kwargs["context"]
        self._blackboard = self.attach_blackboard_client(self.name, kwargs.get("namespace", "/etude"))
        for port in dict.fromkeys(self.reads + self.writes):
            self._blackboard.register_key(port.key, Access.WRITE if port in self.writes else Access.READ)
        self._blackboard.register_key(STOP.key, Access.WRITE)

    def read(self, port: Port[T]) -> T:
        return self._blackboard.get(port.key)

    def peek(self, port: Port[T]) -> T | None:
        """For a port that may not have been written yet."""
        return self.read(port) if self._blackboard.exists(port.key) else None

    def write(self, port: Port[T], value: T) -> None:
        self._blackboard.set(port.key, value)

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
        return Failure(self.name, self.feedback_message, self.reason or Reason.OTHER)


class JobLeaf(Leaf[Context], Generic[Context, T]):
    """A leaf that starts one job, polls it, and cancels it if interrupted. A fault of the robot fails it."""

    _job: Job[T] | None = None

    @abstractmethod
    def start(self) -> Job[T]: ...

    def finish(self, result: T) -> Status:
        """Publishes the job's result, and says whether the leaf succeeded."""
        return self.succeed()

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

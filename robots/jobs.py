"""Work that takes time: started at once, then polled and perhaps cancelled, so that no tick ever blocks."""

from abc import ABC, abstractmethod
from collections.abc import Coroutine, Generator
from enum import StrEnum
from types import coroutine
from typing import Any, Generic, Protocol, TypeVar

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Reason(StrEnum):
    """Why something failed. The trees choose their recovery by it."""

    BLOCKED_PATH = "blocked path"
    DROPPED_FRAME = "dropped frame"
    EMPTY_CLOUD = "empty cloud"
    OUT_OF_REACH = "out of reach"
    OBSTRUCTED = "obstructed"
    """Something stands where the hand must move freely. Trying again would only bump into it."""
    SLIPPED_GRASP = "slipped grasp"
    FAILING_INVERSE = "failing inverse"
    RUN_OF_MISSES = "run of misses"
    NO_EFFECT = "no effect"
    """A jam, or a mechanism that its skill cannot work."""
    UNSEEN_LAMP = "unseen lamp"
    """It is dead, or too faint."""
    UNCLEAR_HINT = "unclear hint"
    INTERFERENCE = "interference"
    LOW_BATTERY = "low battery"
    BUDGET_SPENT = "budget spent"
    RUN_STOP = "run-stop"
    NOT_IN_VIEW = "not in view"
    """The cameras work, but do not show the site. From a fresh approach they may."""
    NEIGHBOUR_MOVED = "neighbour moved"
    CANCELLED = "cancelled"
    """A person cancelled or pre-empted one of the robot's goals. Nothing may move after that."""
    OTHER = "other"
    """Unknown, and so never tried again."""


class RobotFault(Exception):
    """The robot could not do as it was asked. This says nothing about the point being tried, so it is never a label."""

    def __init__(self, message: str, reason: Reason = Reason.OTHER) -> None:
        super().__init__(message)
        self.reason = reason


class Job(Protocol[T_co]):
    """What a leaf polls. A `Handle` is a job, and so is a `concurrent.futures.Future`."""

    def done(self) -> bool: ...

    def result(self) -> T_co:
        """The outcome of a finished job, or the exception that ended it."""
        ...

    def cancel(self) -> object:
        """Stops this job and no other. Safe to repeat, and to call on a finished job."""
        ...


class Handle(ABC, Generic[T_co]):
    """A robot's job. Inside a `Routine` it can be awaited."""

    @abstractmethod
    def done(self) -> bool: ...

    @abstractmethod
    def result(self) -> T_co: ...

    @abstractmethod
    def cancel(self) -> None: ...

    def __await__(self) -> Generator[None, None, T_co]:
        return _poll(self)


class Stepwise(Handle[T_co]):
    """A job that is a generator or a coroutine, run one step at a time."""

    def __init__(self, steps: Generator[Any, None, T_co] | Coroutine[Any, None, T_co]) -> None:
        self._steps = steps
        self._outcome: StopIteration | RobotFault | None = None

    def step(self) -> Any:
        """What the step yields, or None if the job has ended."""
        try:
            return self._steps.send(None) if self._outcome is None else None
        except (StopIteration, RobotFault) as outcome:
            self._outcome = outcome

    def abort(self, message: str, reason: Reason = Reason.OTHER) -> None:
        if self._outcome is None:
            self._outcome = RobotFault(message, reason)
            self._steps.close()

    def done(self) -> bool:
        return self._outcome is not None

    def result(self) -> T_co:
        if isinstance(self._outcome, StopIteration):
            return self._outcome.value
        raise self._outcome or RuntimeError("the job has not finished")

    def cancel(self) -> None:
        self.abort("cancelled")


class Routine(Stepwise[T_co]):
    """Several robot commands, written as an `async` function, as one job.

    There is no event loop: each poll runs the function as far as its next unfinished command.
    """

    def done(self) -> bool:
        self.step()
        return super().done()


def _poll(job: Job[T]) -> Generator[None, None, T]:
    try:
        while not job.done():
            yield
    except BaseException:
        job.cancel()
        raise
    return job.result()


@coroutine
def next_poll() -> Generator[None, None, None]:
    """Lets a `Routine` rest until it is polled again."""
    yield


@coroutine
def completion(job: Job[T]) -> Generator[None, None, T]:
    """Awaits any job inside a `Routine`. Cancelling the routine cancels the job."""
    return (yield from _poll(job))

"""The driver's line to the ROS graph. Nothing here blocks a tick, and nothing waits without a deadline."""

import math
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import ExitStack, closing
from threading import Event, Lock, Thread
from typing import Any, TypeVar

import rospy

from ..jobs import Handle, Reason, RobotFault, Routine, next_poll
from . import graph
from .messages import Message, service_type

T = TypeVar("T")
Steps = Coroutine[Any, None, T]

_POLL_SECONDS = 0.003


class Latest:
    """The newest message of a topic."""

    def __init__(self, topic: str, liveness: float) -> None:
        self.topic, self._liveness = topic, liveness
        self.message: Message = None
        self._heard = 0.0

    def hear(self, message: Message) -> None:
        self._heard, self.message = time.monotonic(), message

    @property
    def stamp(self) -> float:
        return self.message.header.stamp.to_sec() if self.message else 0.0

    def is_live(self) -> bool:
        return self.message is not None and time.monotonic() - self._heard < self._liveness

    def trouble(self) -> str | None:
        return None if self.is_live() else f"{self.topic} is silent"


class LatestReport(Latest):
    """A topic that speaks only now and then, by the robot's clock. A simulator's may run slow."""

    def __init__(self, topic: str, liveness: float, now: Callable[[], float]) -> None:
        super().__init__(topic, liveness)
        self._now, self._heard_by_robot = now, -math.inf

    def hear(self, message: Message) -> None:
        super().hear(message)
        self._heard_by_robot = self._now()

    def is_live(self) -> bool:
        return super().is_live() or self._now() - self._heard_by_robot < self._liveness


class Link:
    """Commands are routines, which `wait` advances between ticks. Calls that block in rospy go to threads."""

    def __init__(self, liveness: float) -> None:
        self.liveness = liveness
        self.connections = ExitStack()
        self._commands: list[Handle[Any]] = []
        self._woken = Event()
        self._clock_lock = Lock()
        self._latest_time = self._lost_seconds = 0.0

    def now(self) -> float:
        """The robot's clock, less any steps back, which would put every deadline off. Stamps go by `stamp`."""
        with self._clock_lock:
            reading = rospy.get_time()
            self._lost_seconds += max(self._latest_time - reading, 0.0)
            self._latest_time = reading
            return reading + self._lost_seconds

    def stamp(self) -> Any:
        return rospy.get_rostime()

    def wait(self, seconds: float) -> None:
        """Returns early when a command ends, or on `wake`."""
        end, wall_end = self.now() + seconds, time.monotonic() + seconds
        try:
            while not self._reap() and not self._woken.wait(_POLL_SECONDS):
                if self.now() >= end or time.monotonic() >= wall_end:
                    break
        except BaseException:
            self.cancel_all()
            raise
        self._woken.clear()

    def wake(self) -> None:
        self._woken.set()

    def start(self, steps: Steps[T]) -> Handle[T]:
        command = Routine(steps)
        self._commands.append(command)
        command.done()
        return command

    def finish(self, steps: Steps[T], wait: Callable[[float], None] | None = None) -> T:
        """Blocks, so it is for before and after a tree."""
        command = self.start(steps)
        try:
            while not command.done():
                (wait or self.wait)(1.0)
            return command.result()
        finally:
            command.cancel()

    def cancel_all(self) -> None:
        for command in self._commands:
            command.cancel()

    def latest(self, topic: str, type_name: str, newest_only: bool = True) -> Latest:
        latest = Latest(topic, self.liveness)
        self.subscribe(topic, type_name, latest.hear, newest_only)
        return latest

    def latest_report(self, topic: str, type_name: str, period: float) -> Latest:
        """It may miss three reports, on top of the liveness limit."""
        latest = LatestReport(topic, self.liveness + 3 * period, self.now)
        self.subscribe(topic, type_name, latest.hear, newest_only=False)
        return latest

    def subscribe(self, topic: str, type_name: str, hear: Callable[[Message], None], newest_only: bool = True) -> None:
        self.connections.callback(graph.subscribe(topic, type_name, hear, newest_only).unregister)

    def publisher(self, topic: str, type_name: str, latch: bool = False) -> Any:
        publisher = graph.publisher(topic, type_name, latch)
        self.connections.callback(publisher.unregister)
        return publisher

    async def until(
        self, condition: Callable[[], T | None], failure: str, seconds: float = 0.0, reason: Reason = Reason.OTHER
    ) -> T:
        """The condition's first true value. It may take `seconds`, and the liveness limit on top."""
        deadline = _Deadline(self.now, seconds + self.liveness)
        while not (value := condition()):
            if deadline.has_passed():
                raise RobotFault(failure, reason)
            await next_poll()
        return value

    async def outlast(self, trouble: Callable[[], str | None], seconds: float = 0.0) -> None:
        """Waits for a trouble to pass, and fails with what it is in the end."""
        try:
            await self.until(lambda: not trouble(), "", seconds)
        except RobotFault:
            if remaining := trouble():
                raise RobotFault(remaining) from None

    async def pause(self, seconds: float) -> None:
        end = self.now() + seconds
        await self.until(lambda: self.now() >= end, "the robot's clock has stopped", seconds)

    async def offload(self, work: Callable[[], T], subject: str, seconds: float = 0.0) -> T:
        future = in_background(work)
        await self.until(future.done, f"{subject} did not answer in time", seconds)
        try:
            return future.result()
        except (rospy.ServiceException, rospy.ROSException, OSError) as error:
            raise RobotFault(f"{subject} failed: {' '.join(str(error).split())}") from error

    async def call(self, service: str, type_name: str, seconds: float = 0.0, **request: Any) -> Message:
        return await self.offload(
            lambda: rospy.ServiceProxy(service, service_type(type_name))(**request), service, seconds
        )

    async def parameter(self, name: str) -> Any:
        """None if it is not set."""
        return await self.offload(lambda: rospy.get_param(name, None), name)

    def _reap(self) -> bool:
        """Advances every command, and says whether any has ended."""
        ended = [command for command in self._commands if command.done()]
        self._commands = [command for command in self._commands if command not in ended]
        return bool(ended)


class _Deadline:
    """It passes by both the robot's clock and the computer's, which differ only beside a simulator.

    A quick simulator thus does not hurry the network, and one that has stopped does not hold the deadline off.
    """

    def __init__(self, now: Callable[[], float], seconds: float) -> None:
        self._now, self._seconds = now, seconds
        self._start = self._last = now()
        self._wall_start = self._wall_last = time.monotonic()

    def has_passed(self) -> bool:
        now, wall = self._now(), time.monotonic()
        if now != self._last:
            self._last, self._wall_last = now, wall
        return min(wall - self._wall_start, max(now - self._start, wall - self._wall_last)) > self._seconds


async def interlocked(steps: Steps[T], trouble: Callable[[], str | None]) -> T:
    """Runs the steps, but neither starts nor continues them while there is trouble."""
    with closing(steps):
        routine = Routine(steps)
        while not (reason := trouble()):
            if routine.done():
                return routine.result()
            await next_poll()
    raise RobotFault(reason)


def in_background(work: Callable[[], T]) -> Future[T]:
    """A ROS 1 service call cannot be cut short. An executor's threads would hold up the exit behind one that hangs."""
    future = Future[T]()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future

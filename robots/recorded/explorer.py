"""A robot whose exploratory actions are played back from a dataset."""

from collections.abc import Callable
from typing import TypeVar

from ...learning.attributes.belief import Answer
from ...learning.attributes.inquiry import Sensing
from ...learning.attributes.lessons import Feedback
from ..jobs import Handle, RobotFault
from .playback import Playback

T = TypeVar("T")


class RecordedExplorer:
    """An `Explorer` with a clock of its own, which jumps to the end of the action under way."""

    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self._object: str | None = None
        self._now = self._busy_until = 0.0

    def now(self) -> float:
        return self._now

    def wait(self) -> None:
        self._now = self._busy_until

    def present(self, name: str) -> Handle[None]:
        if name not in self._playback.dataset.objects:
            raise RobotFault(f"there are no recordings of {name!r}")
        self._object = name
        return self._after(0.0, None)

    def explore(self, action: str) -> Handle[Sensing]:
        if self._object is None:
            raise RobotFault("no object has been presented")
        attempt = self._playback.attempt(self._object, action)
        return self._after(attempt.seconds, attempt)

    def is_ready(self, action: str) -> bool:
        return True

    def prepare(self, action: str) -> Handle[None]:
        return self._after(0.0, None)

    def loss(self) -> None:
        return None

    def ask(self, answer: Answer) -> Handle[Feedback]:
        return self._after(0.0, self._playback.feedback(answer))

    def _after(self, seconds: float, outcome: T) -> Handle[T]:
        self._busy_until = self._now + seconds
        return _Timed(self.now, self._busy_until, outcome)


class _Timed(Handle[T]):
    def __init__(self, clock: Callable[[], float], end: float, outcome: T) -> None:
        self._clock, self._end, self._outcome = clock, end, outcome
        self._cancelled = False

    def done(self) -> bool:
        return self._cancelled or self._clock() >= self._end

    def result(self) -> T:
        if self._cancelled:
            raise RobotFault("cancelled")
        return self._outcome

    def cancel(self) -> None:
        self._cancelled = self._cancelled or not self.done()

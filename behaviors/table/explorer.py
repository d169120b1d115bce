"""The PR2 as an `Explorer`: it runs the exploratory actions on the object that an attendant puts on the table."""

import math
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import Executor
from functools import partial
from typing import TypeVar

import numpy as np

from ...learning.attributes.belief import Answer
from ...learning.attributes.inquiry import Sensing
from ...learning.attributes.lessons import Feedback, Lesson, Recording
from ...learning.attributes.timings import Tally, as_measured
from ...perception.haptics import haptic_features
from ...perception.objects import SeenObject
from ...robot_config.attributes import SHIPPED_REPERTOIRES, Repertoire
from ...robot_config.files import read_yaml
from ...robot_config.table import HandlingConfig
from ...robots.explorer import RESET, Attendant
from ...robots.jobs import Job, Routine, completion
from .station import TableStation

T = TypeVar("T")
Features = dict[str, np.ndarray]

SENSORS = "pr2/1"
"""What its lessons are filed under. The number changes whenever the features do."""

TIMINGS = "action timings"
"""The key under which a workspace remembers what the actions have cost."""

_IN_THE_AIR = "hold", "shake", "lower"
_TOPPLED = 0.02
"""An object whose height has changed by this much no longer stands as it did."""


def pr2_repertoire(tally: Tally, config: HandlingConfig) -> Repertoire:
    described = Repertoire.model_validate(read_yaml(SHIPPED_REPERTOIRES / "pr2.yaml"))
    return as_measured(described, tally, config.assumed_attempts)


class _Lost(Exception):
    """The message completes "it ...", for the attendant."""


class TableExplorer:
    """The explorer can prepare for any action from any state, so a slip costs a plan only time."""

    def __init__(
        self, table: TableStation, attendant: Attendant, executor: Executor, lessons: Iterable[Lesson] = ()
    ) -> None:
        """Trials are numbered on from `lessons`."""
        self._table, self._hand, self._config = table, table.hand, table.config
        self._attendant, self._executor = attendant, executor
        self._trials = Counter((r.object, r.action) for lesson in lessons for r in lesson.recordings)
        self._heights = {"lift": 0.0, "drop": table.config.drop} | dict.fromkeys(_IN_THE_AIR, table.config.lift)
        """How far above the table the object must be held before each action."""
        self._begin("")

    def now(self) -> float:
        return self._table.robot.now()

    def present(self, name: str) -> Job[None]:
        async def steps() -> None:
            await self._hand.withdraw()
            await completion(self._attendant.place(name, self.loss() if name == self._name else None))
            self._begin(name)

        return Routine(steps())

    def is_ready(self, action: str) -> bool:
        if self._loss:
            return True
        if action == RESET:
            return self._as_given is None or (self._seen is not None and self._way_back(self._seen) is None)
        if action == "grasp":
            return self._hand.is_around()
        return action not in self._heights or self._hand.raised == self._heights[action]

    def prepare(self, action: str) -> Job[None]:
        self._tries.append(self.now())
        if action == RESET:
            return Routine(self._noting_loss(self._carry_back))
        return Routine(self._noting_loss(partial(self._hold_at, self._heights.get(action))))

    def explore(self, action: str) -> Job[Sensing]:
        async def steps() -> Sensing:
            start, self._tries = min(self._tries, default=self.now()), []
            can_start = self.is_ready(action) and not self.loss()
            features = await self._noting_loss(partial(self._perform, action)) if can_start else None
            return Sensing(action, features is not None, self.now() - start, self._recording(action, features))

        return Routine(steps())

    def loss(self) -> str | None:
        return self._loss or ("could not be carried back to its place" if self._is_astray else None)

    def ask(self, answer: Answer) -> Job[Feedback]:
        return self._attendant.judge(answer)

    def _begin(self, name: str) -> None:
        self._name, self._is_astray = name, False
        self._as_given: SeenObject | None = None
        self._seen: SeenObject | None = None
        """Where the object stands, unless it has been touched since."""
        self._loss: str | None = None
        self._tries: list[float] = []
        """When each try at preparing the next action began."""

    async def _noting_loss(self, work: Callable[[], Awaitable[T]]) -> T | None:
        try:
            return await work()
        except _Lost as loss:
            self._loss = str(loss)

    async def _perform(self, action: str) -> Features | None:
        hand = self._hand
        if action == "look":
            return await self._look()
        if action == RESET:
            return {}
        if action in ("push", "press"):
            trace = await getattr(hand, action)(await self._about_to_touch())
        elif action in ("lift", "lower"):
            trace = await hand.raise_to(self._config.lift if action == "lift" else self._config.drop)
        else:
            trace = await getattr(hand, action)()
        return trace and await completion(self._executor.submit(haptic_features, trace))

    async def _look(self) -> Features:
        seen = await self._find()
        picture = await self._table.photograph(seen.points, binning=4)
        return {"colour": seen.colour(picture), "size": seen.size(), "curvature": seen.curvature()}

    async def _hold_at(self, height: float | None) -> None:
        """With no height, it only gets the open fingers around the object."""
        hand = self._hand
        if hand.raised is None and (self._seen or await self._find()).width <= self._config.open_gap:
            await hand.reach_around(await self._about_to_touch(), misses=len(self._tries) - 1)
        if height is not None and hand.is_around():
            await hand.grasp()
        if height is not None and hand.raised not in (None, height):
            await hand.raise_to(height)

    async def _carry_back(self) -> None:
        if way := self._way_back(self._seen or await self._find()):
            await self._hold_at(self._config.drop)
            if self._hand.raised is not None:
                await self._hand.carry(way)
        self._is_astray = self._way_back(self._seen or await self._find()) is not None

    def _way_back(self, seen: SeenObject) -> tuple[float, float] | None:
        """None if the object is near enough to where it was presented."""
        x, y, _ = np.subtract((self._as_given or seen).foot, seen.foot).tolist()
        return (x, y) if math.hypot(x, y) > self._config.stray else None

    async def _about_to_touch(self) -> SeenObject:
        seen, self._seen = self._seen or await self._find(), None
        return seen

    async def _find(self) -> SeenObject:
        self._seen = None
        if not (seen := await self._table.find_object()):
            raise _Lost("is not within reach on the table")
        self._as_given = self._as_given or seen
        if abs(seen.height - self._as_given.height) > _TOPPLED:
            raise _Lost("has fallen over")
        self._seen = seen
        return seen

    def _recording(self, action: str, features: Features | None) -> Recording | None:
        if not features:
            return None
        self._trials[self._name, action] += 1
        return Recording(self._name, action, str(self._trials[self._name, action]), features)

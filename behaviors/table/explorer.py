"""The PR2 as an `Explorer`: it runs the exploratory actions on the object that an attendant puts on the table."""

import math
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import Executor

import numpy as np

from ...learning.attributes.belief import Answer
from ...learning.attributes.inquiry import Sensing
from ...learning.attributes.lessons import Feedback, Lesson, Recording
from ...learning.attributes.timings import Tally, as_measured
from ...perception.haptics import haptic_features
from ...perception.objects import SeenObject
from ...perception.trace import Trace
from ...robot_config.attributes import SHIPPED_REPERTOIRES, Repertoire
from ...robot_config.files import read_yaml
from ...robot_config.table import HandlingConfig
from ...robots.explorer import Attendant
from ...robots.jobs import Job, Routine, completion
from .station import TableStation

Features = dict[str, np.ndarray]

SENSORS = "pr2/1"
"""What its lessons are filed under. The number changes whenever the features do."""

_TOPPLED = 0.02
"""An object whose height has changed by this much no longer stands as it did."""


def pr2_repertoire(tally: Tally, config: HandlingConfig) -> Repertoire:
    described = Repertoire.model_validate(read_yaml(SHIPPED_REPERTOIRES / "pr2.yaml"))
    return as_measured(described, tally, config.assumed_attempts)


class _Lost(Exception):
    """The message completes "it ...", for the attendant."""


class TableExplorer:
    """An action first gets the object to where it needs it, so a plan can go on after a slip, at that cost in time."""

    def __init__(
        self, table: TableStation, attendant: Attendant, executor: Executor, lessons: Iterable[Lesson] = ()
    ) -> None:
        """Trials are numbered on from `lessons`."""
        self._table, self._hand, self._config = table, table.hand, table.config
        self._attendant, self._executor = attendant, executor
        self._trials = Counter((r.object, r.action) for lesson in lessons for r in lesson.recordings)
        self._name = ""
        self._as_given: SeenObject | None = None
        self._seen: SeenObject | None = None
        """Where the object stands, unless it has been touched since."""
        self._loss: str | None = None

    def now(self) -> float:
        return self._table.robot.now()

    def present(self, name: str) -> Job[None]:
        async def steps() -> None:
            await self._hand.withdraw()
            await completion(self._attendant.place(name, self._loss if name == self._name else None))
            self._name, self._as_given, self._seen, self._loss = name, None, None, None

        return Routine(steps())

    def explore(self, action: str) -> Job[Sensing]:
        async def steps() -> Sensing:
            start = self.now()
            try:
                features = await self._perform(action)
            except _Lost as loss:
                features, self._loss = None, str(loss)
            return Sensing(action, features is not None, self.now() - start, self._recording(action, features))

        return Routine(steps())

    def put_back(self) -> Job[None]:
        async def steps() -> None:
            try:
                if self._as_given and not self._loss:
                    await self._put_back()
            except _Lost as loss:
                self._loss = str(loss)

        return Routine(steps())

    def loss(self) -> str | None:
        return self._loss

    def ask(self, answer: Answer) -> Job[Feedback]:
        return self._attendant.judge(answer)

    async def _perform(self, action: str) -> Features | None:
        hand, config = self._hand, self._config
        if action == "look":
            return await self._look()
        if action == "reset":
            await self._put_back()
            return {}
        on_table = {"grasp": hand.grasp, "push": hand.push, "press": hand.press}
        in_hand: dict[str, tuple[float, Callable[[], Awaitable[Trace | None]]]] = {
            "lift": (0.0, lambda: hand.raise_to(config.lift)),
            "hold": (config.lift, hand.hold),
            "shake": (config.lift, hand.shake),
            "lower": (config.lift, lambda: hand.raise_to(config.drop)),
            "drop": (config.drop, hand.drop),
        }
        if action in on_table:
            trace = await on_table[action](await self._about_to_touch())
        else:
            height, motion = in_hand[action]
            trace = await motion() if await self._hold_at(height) else None
        return trace and await completion(self._executor.submit(haptic_features, trace))

    async def _look(self) -> Features:
        seen = await self._find()
        picture = await self._table.photograph(seen.points, binning=4)
        return {"colour": seen.colour(picture), "size": seen.size(), "curvature": seen.curvature()}

    async def _hold_at(self, height: float) -> bool:
        hand = self._hand
        for _ in range(self._config.recoveries):
            if hand.raised is None:
                await hand.grasp(await self._about_to_touch())
            if hand.raised not in (None, height):
                await hand.raise_to(height)
        return hand.raised == height

    async def _put_back(self) -> None:
        for attempts_left in range(self._config.recoveries, -1, -1):
            seen = self._seen or await self._find()
            x, y, _ = np.subtract((self._as_given or seen).foot, seen.foot).tolist()
            if math.hypot(x, y) <= self._config.stray:
                return
            if attempts_left and await self._hold_at(self._config.drop):
                await self._hand.carry((x, y))
        raise _Lost("could not be carried back to its place")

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

"""The simulated person at the table, who hands over the objects and knows what they are like."""

import math

import numpy as np

from ...learning.attributes.belief import Answer
from ...learning.attributes.lessons import Feedback
from ...robot_config.errors import BadInput
from ..jobs import Job, Routine
from ..protocol import Pause
from .items import ATTRIBUTES, generate_items, listed_items
from .robot import SimRobot

FETCHING_SECONDS = 5.0
_PLACING_ERROR, _TURN = 0.012, math.radians(15)


class SimAttendant:
    def __init__(self, robot: SimRobot, seed: int, count: int | None = None) -> None:
        if (table := robot.world.room.table) is None:
            raise BadInput("this room has no `table` to explore objects at; the built-in room has one")
        self.table, self._robot, self._seed = table, robot, seed
        objects = count or table.objects
        self.items = generate_items(seed, objects) if isinstance(objects, int) else listed_items(objects)
        self.objects = list(self.items)
        any_item = self.items[self.objects[0]]
        self.words = list(any_item.labels())
        self.attributes: list[str] = list(any_item.own_labels or ATTRIBUTES)

    def place(self, name: str, loss: str | None = None) -> Job[None]:
        async def steps() -> None:
            await Pause(self._robot, FETCHING_SECONDS)
            item, (x, y, z) = self.items[name], self.table.spot
            rng = np.random.default_rng([self._seed, 9, round(1000 * self._robot.now())])
            x, y = rng.normal((x, y), _PLACING_ERROR)
            half_turn = (math.radians(self.table.heading) + rng.uniform(-_TURN, _TURN)) / 2
            pose = x, y, z + item.size[2] / 2, math.cos(half_turn), 0, 0, math.sin(half_turn)
            self._robot.put(item, np.array(pose))

        return Routine(steps())

    def judge(self, answer: Answer) -> Job[Feedback]:
        async def steps() -> Feedback:
            return answer.judged(self.items[answer.object].labels())

        return Routine(steps())

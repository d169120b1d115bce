"""The leaves that pose a question, take the robot to the table, and see to the light there."""

import shlex
from abc import abstractmethod
from collections.abc import Sequence

from py_trees.common import Status

from ...learning.attributes.inquiry import Task
from ...learning.attributes.questions import Lexicon
from ...learning.attributes.search import Search
from ...robot_config.errors import BadInput
from ...robots.jobs import Job, Reason, Routine
from ..attributes.context import SEARCH, TASKS, Tasks
from ..common.context import DRIVES
from ..common.leaf import OpeningLeaf
from .context import LIGHT, Errand, ErrandJobLeaf, ErrandLeaf


class _Pose(ErrandLeaf, OpeningLeaf[Errand]):
    """Objects that are asked about are treated as new. A word that is not learned gets a short course first."""

    @abstractmethod
    def _tasks(self, lexicon: Lexicon) -> Sequence[Task]: ...

    def check(self, context: Errand) -> None:
        super().check(context)
        _, unlearned, others = self._survey(context)
        if unlearned and not others:
            raise BadInput(
                "the robot needs a yes and a no for each word first, from objects that it is not asked about: "
                f"etude explore {shlex.join(unlearned)}"
            )

    def _survey(self, context: Errand) -> tuple[Sequence[Task], list[str], list[str]]:
        """The tasks, the words that they need learned, and the objects to learn those on."""
        attendant, study = context.attendant, context.study
        tasks = self._tasks(study.lexicon(attendant.objects, attendant.words))
        names = [task.object for task in tasks]
        return (
            tasks,
            study.unlearned(tasks[0].question, names),
            [name for name in attendant.objects if name not in names],
        )

    def _open(self, question: object, *last: Task) -> Status:
        """Queues the course, and then any `last` task."""
        tasks, unlearned, others = self._survey(self.context)
        self.context.agent.treat_as_new([task.object for task in tasks])
        self.write(TASKS, Tasks([*self.context.study.course(unlearned, others), *last]))
        # An earlier errand of the same mission has seen to its own light.
        self.write(LIGHT, None)
        self.announces = bool(unlearned)
        return self.succeed(
            f"Learning {' and '.join(unlearned)} from other objects first." if unlearned else str(question)
        )


class PoseQuestion(_Pose):
    """Queues a question, to be answered as if its object were new, after a short course in any word not yet learned."""

    title = "Pose question"
    writes = (TASKS, LIGHT)

    def __init__(self, name: str, words: Sequence[str]) -> None:
        super().__init__()
        self._name, self._words = name, words

    def update(self) -> Status:
        (task,), _, _ = self._survey(self.context)
        return self._open(task, task)

    def _tasks(self, lexicon: Lexicon) -> Sequence[Task]:
        return [lexicon.question(self._name, self._words)]


class PoseSearch(_Pose):
    """Sets a search among objects, which are treated as new, after a short course in any word not yet learned."""

    title = "Pose search"
    writes = (TASKS, LIGHT, SEARCH)

    def __init__(self, names: Sequence[str], words: Sequence[str]) -> None:
        super().__init__()
        self._names, self._words = names, words

    def update(self) -> Status:
        search = Search(tuple(self._survey(self.context)[0]))
        self.write(SEARCH, search)
        return self._open(search)

    def _tasks(self, lexicon: Lexicon) -> Sequence[Task]:
        return lexicon.search(self._names, self._words)


class GoToTable(ErrandJobLeaf[None]):
    """Drives to the table, and checks in the cloud that it is there."""

    title = "Go to table"
    uses = *DRIVES, "move_torso", "base_pose", "shift", "look_at", "scan"

    def start(self) -> Job[None]:
        return Routine(self.context.table.arrive())


class BringHandOut(ErrandJobLeaf[None]):
    """Untucks to where the hand waits between actions."""

    title = "Bring hand out"

    def start(self) -> Job[None]:
        return Routine(self.context.table.hand.come_out())


class SetObjectDown(ErrandJobLeaf[None]):
    """Lowers whatever the hand holds before it lets go, and moves the hand aside."""

    title = "Set object down"

    def start(self) -> Job[None]:
        return Routine(self.context.table.hand.withdraw())


class EnoughLight(ErrandJobLeaf[float]):
    """Succeeds if the camera can expose the table properly."""

    title = "Enough light?"

    def start(self) -> Job[float]:
        return Routine(self.context.table.light_level())

    def finish(self, result: float) -> Status:
        if result < self.context.table.config.dark_level:
            return self.fail(f"the table is too dark, at {result:.0%} of white")
        return self.succeed(f"{result:.0%} of white")


class TakeChargeOfLight(ErrandLeaf):
    """Notes that the robot is to turn the table's light on, and so off again. It fails if it has not learned how."""

    title = "Take charge of the light"
    writes = (LIGHT,)
    announces = True

    def update(self) -> Status:
        context, light = self.context, self.context.table.site.light
        if light is None:
            return self.fail("the table is too dark, and its `light` names no switch", Reason.OTHER)
        if light not in context.store.names() or "on" not in context.skills[context.store.site(light).skill].actions:
            return self.fail(f"the table is too dark, and no switch has been taught as {light}", Reason.OTHER)
        self.write(LIGHT, light)
        return self.succeed(f"The table is too dark: turning {light} on")


class LightLeftAlone(ErrandLeaf):
    """Succeeds unless the robot has taken charge of the light."""

    title = "Light left alone?"
    peeks = (LIGHT,)

    def update(self) -> Status:
        return self.fail("the robot turned it on") if self.peek(LIGHT) else self.succeed()

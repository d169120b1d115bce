"""Wires a workspace and a planner to a dataset or to the robot, and runs the attribute trees on them."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...behaviors.attributes.context import Exploration
from ...behaviors.common.leaf import InlineExecutor
from ...behaviors.table.context import Errand
from ...behaviors.table.explorer import SENSORS, TableExplorer, pr2_repertoire
from ...behaviors.table.station import TableStation
from ...learning.attributes.agent import Agent
from ...learning.attributes.experience import Experience
from ...learning.attributes.inquiry import Task
from ...learning.attributes.lessons import Lesson
from ...learning.attributes.planners import Planner, planner_named
from ...learning.attributes.tasks import draw_questions, draw_tasks
from ...learning.attributes.timings import tallied
from ...learning.store.lessons import LessonStore
from ...learning.store.workspace import Workspace
from ...robot_config.attributes import AttributesConfig
from ...robot_config.config import load_config
from ...robot_config.errors import BadInput
from ...robots.recorded.dataset import Dataset
from ...robots.recorded.explorer import RecordedExplorer
from ...robots.recorded.layouts import load_dataset
from ...robots.recorded.playback import Playback
from ...trees.attributes import explore_tree, identify_tree
from ...trees.errand import errand_tree
from ...trees.runner import Outcome
from ..rigs import RigOptions
from ..runs.running import run
from ..session import Session, open_session

TIMINGS = "action timings"


@dataclass(frozen=True)
class Explored:
    """How a tree ended, and its context as it was left."""

    outcome: Outcome
    context: Exploration
    hours: float
    """On the robot's clock, from start to end."""


class ExplorationSession(ABC):
    """One command's work on attributes, starting from the lessons in the workspace."""

    known_objects: list[str]
    known_words: list[str]
    """These two are empty where a person can fetch any object, and judge any word."""
    objects: list[str]
    """Those that tasks are about unless others are named."""
    attributes: list[str]
    """Those that tasks ask about unless others are named."""

    def __init__(
        self, workspace: Workspace, sensors: str, planner: Planner, config: AttributesConfig, seed: int
    ) -> None:
        self._workspace, self._planner, self._config, self._seed = workspace, planner, config, seed
        self._store = LessonStore(workspace, sensors)

    @abstractmethod
    def _run(self, tasks: list[Task], lessons: list[Lesson], rng: np.random.Generator) -> Explored: ...

    def has_learned(self, task: Task) -> bool:
        """Whether the workspace holds, of other objects, a yes and a no for each attribute in the question."""
        experience = Experience(self._of_other_objects(task), self._planner.sharing)
        return all(len(set(experience.labels(attribute).values())) == 2 for attribute in task.question)

    def identify(self, task: Task, lessons: list[Lesson] | None = None) -> Explored:
        """Answers as if the object were new, from the given lessons or the workspace's."""
        lessons = self._of_other_objects(task) if lessons is None else lessons
        return self._run([task], lessons, np.random.default_rng(self._seed))

    def explore(self, objects: Sequence[str], words: Sequence[str], attributes: int, count: int) -> Explored:
        lessons = self._store.lessons()
        # The lessons so far are part of the seed, or a second run would repeat the tasks of the first.
        rng = np.random.default_rng([self._seed, len(lessons)])
        tasks = draw_tasks(objects, draw_questions(words, attributes, count, rng), count, rng)
        return self._run(tasks, lessons, rng)

    def prepare_for(self, task: Task) -> Explored:
        """A short course in the task's words, on other objects."""
        others = [name for name in self.objects if name != task.object]
        return self.explore(others, task.question, 1, self._config.first_tasks * len(task.question))

    def _of_other_objects(self, task: Task) -> list[Lesson]:
        return [lesson for lesson in self._store.lessons() if lesson.object != task.object]


class RecordedSession(ExplorationSession):
    def __init__(
        self, dataset: Dataset, workspace: Workspace, planner: Planner, config: AttributesConfig, seed: int
    ) -> None:
        super().__init__(workspace, dataset.sensors(), planner, config, seed)
        self.dataset, self.objects, self.attributes = dataset, dataset.objects, dataset.attributes
        self.known_objects, self.known_words = dataset.objects, dataset.words

    def _run(self, tasks: list[Task], lessons: list[Lesson], rng: np.random.Generator) -> Explored:
        agent_rng, robot_rng = rng.spawn(2)
        agent = Agent(self._planner, self.dataset.repertoire, self._config, agent_rng, lessons)
        explorer = RecordedExplorer(Playback(self.dataset, robot_rng, lessons))
        context = Exploration(explorer, agent, InlineExecutor(), deque(tasks), self._store.add)
        root = (explore_tree if tasks[0].learning else identify_tree)(self._config)
        return Explored(run(root, context, explorer.wait, self._workspace), context, explorer.now() / 3600)


class TableSession(ExplorationSession):
    """Each tree runs as an errand to the table. Its plans start from what the actions have cost in this workspace."""

    def __init__(self, session: Session, planner: Planner, seed: int, timed: bool = True) -> None:
        """An action that waits for the operator before each motion is not worth timing."""
        super().__init__(session.workspace, SENSORS, planner, session.context.config.attributes.at_table(), seed)
        self._session, self._timed, self.attendant = session, timed, session.rig.attendant()
        self.known_objects, self.known_words = self.attendant.objects, self.attendant.words
        lessons = self._store.lessons()
        self.objects = self.attendant.objects or sorted({lesson.object for lesson in lessons})
        self.attributes = self.attendant.attributes or Experience(lessons, sharing=True).words()

    def _run(self, tasks: list[Task], lessons: list[Lesson], rng: np.random.Generator) -> Explored:
        sites, tally = self._session.context, self._workspace.recall(TIMINGS) or {}
        table = TableStation(sites.robot, self.attendant.table, sites.config)
        context = Errand(
            **vars(sites),
            table=table,
            explorer=TableExplorer(table, self.attendant, sites.executor, self._store.lessons()),
            agent=Agent(self._planner, pr2_repertoire(tally, table.config), self._config, rng, lessons),
            tasks=deque(tasks),
            keep=self._store.add,
        )
        start = sites.robot.now()
        try:
            outcome = self._session.run(errand_tree(sites.config, table.site.light or "", tasks[0].learning), context)
        finally:
            attempts = (step.attempt for inquiry in context.reported for step in inquiry.steps)
            self._workspace.remember(TIMINGS, tallied(tally, attempts if self._timed else ()))
        return Explored(outcome, context, (sites.robot.now() - start) / 3600)


@contextmanager
def open_exploration(
    path: Path, config_file: Path | None, data: Path | None, robot: RigOptions, planner: str
) -> Iterator[ExplorationSession]:
    """On the recordings in `data`, or without them on the robot."""
    config, seed = load_config(config_file).attributes, robot.seed or 0
    chosen = planner_named(planner, config)
    if data is None:
        with open_session(path, config_file, robot, None) as session:
            yield TableSession(session, chosen, seed, timed=not robot.step)
        return
    if robot != RigOptions(seed=robot.seed):
        raise BadInput("--data plays recordings back, so --robot, --room, --step and --ask do not apply")
    dataset = load_dataset(data)
    with Workspace(path, write=True) as workspace:
        yield RecordedSession(dataset, workspace, chosen, config, seed)

"""`identify` and `explore`, on a dataset's recordings or at the robot's table."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ...behaviors.attributes.context import Exploration
from ...behaviors.attributes.tasks import QueueTasks
from ...behaviors.common.leaf import InlineExecutor
from ...behaviors.table.context import Errand
from ...learning.attributes.inquiry import Task
from ...learning.attributes.lessons import Lesson
from ...learning.attributes.planners import planner_named
from ...learning.attributes.study import Study, question_about
from ...learning.store.lessons import LessonStore
from ...learning.store.workspace import Workspace
from ...robot_config.config import load_config
from ...robot_config.errors import BadInput
from ...robots.recorded.dataset import Dataset
from ...robots.recorded.explorer import RecordedExplorer
from ...robots.recorded.layouts import load_dataset
from ...robots.recorded.playback import Playback
from ...trees.attributes import answer_tree, explore_tree
from ...trees.errand import errand_tree, identify_tree
from ...trees.runner import Outcome
from ..rigs import RigOptions
from ..runs.log import RunLog
from ..session import Session, open_session
from .settings import apply_settings, check_before_creating, read_config_file


class Recordings:
    """Plays a dataset back, in place of the robot and its attendant."""

    def __init__(self, dataset: Dataset, study: Study, log: RunLog) -> None:
        self.dataset, self.study, self._log = dataset, study, log
        self.known = dataset
        self._begin(study.lessons())

    def identify(self, name: str, words: Sequence[str], offline: bool) -> Outcome:
        """Learns from the dataset's other objects if asked to, or if the workspace has not learned the words."""
        dataset, task = self.dataset, question_about(name, words, self.dataset.objects, self.dataset.words)
        if offline or not self.study.has_learned(task):
            self._begin([dataset.lesson(other) for other in dataset.objects if other != task.object])
        else:
            self._begin(self.study.lessons(leaving_out=task.object))
        return self._log.run(answer_tree(task), self.context, self._explorer.wait)

    def explore(self, tasks: Sequence[Task]) -> Outcome:
        return self._log.run(explore_tree(tasks), self.context, self._explorer.wait)

    def _begin(self, lessons: list[Lesson]) -> None:
        self._explorer = RecordedExplorer(Playback(self.dataset, self.study.rng("robot"), lessons))
        self.context = Exploration(self._explorer, self.study.agent(lessons), InlineExecutor(), self.study.store.add)


class TableVisit:
    """Runs the same two commands on the robot, each as an errand to the table."""

    def __init__(self, session: Session, errand: Errand) -> None:
        self._session, self.context, self.study, self.known = session, errand, errand.study, errand.attendant

    def identify(self, name: str, words: Sequence[str], offline: bool) -> Outcome:
        return self._session.run(identify_tree(name, *words), self.context)

    def explore(self, tasks: Sequence[Task]) -> Outcome:
        return self._session.run(errand_tree(QueueTasks(tasks)), self.context)


@contextmanager
def open_exploration(
    path: Path, config_file: Path | None, data: Path | None, robot: RigOptions, planner: str
) -> Iterator[Recordings | TableVisit]:
    """On the recordings in `data`, or without them on the robot."""
    seed = robot.seed or 0
    planner_named(planner, load_config().attributes)
    if data is None:
        with open_session(path, config_file, robot) as session, session.errand(planner, seed) as errand:
            yield TableVisit(session, errand)
        return
    if robot != RigOptions(seed=robot.seed):
        raise BadInput("--data plays recordings back, so --robot, --room, --step and --ask do not apply")
    given = read_config_file(config_file)
    check_before_creating(path, given)
    dataset = load_dataset(data)
    with Workspace(path, write=True) as workspace:
        config, store = apply_settings(workspace, given), LessonStore(workspace, dataset.sensors())
        study = Study(store, planner_named(planner, config.attributes), dataset.repertoire, config.attributes, seed)
        yield Recordings(dataset, study, RunLog(path, config, seed))

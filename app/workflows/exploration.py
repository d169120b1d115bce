"""`identify`, `which` and `explore`, on a dataset's recordings or at the robot's table."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from py_trees.behaviour import Behaviour

from ...behaviors.attributes.context import Exploration
from ...behaviors.attributes.tasks import QueueTasks
from ...behaviors.common.leaf import InlineExecutor
from ...behaviors.table.context import Errand
from ...learning.attributes.inquiry import Task
from ...learning.attributes.lessons import Lesson
from ...learning.attributes.planners import planner_named
from ...learning.attributes.search import Search
from ...learning.attributes.study import Study
from ...learning.store.lessons import LessonStore
from ...learning.store.workspace import Workspace
from ...robot_config.config import load_config
from ...robot_config.errors import BadInput
from ...robots.recorded.dataset import Dataset
from ...robots.recorded.explorer import RecordedExplorer
from ...robots.recorded.layouts import load_dataset
from ...robots.recorded.playback import Playback
from ...trees.attributes import answer_tree, explore_tree, search_tree
from ...trees.errand import errand_tree, identify_tree, which_tree
from ...trees.runner import Outcome
from ..rigs import RigOptions
from ..runs.log import RunLog
from ..session import Session, open_session
from .settings import apply_settings, check_before_creating, read_config_file


class Recordings:
    """Plays a dataset back, in place of the robot and its attendant."""

    context: Exploration
    """Of the latest run."""

    def __init__(self, dataset: Dataset, name: str, study: Study, log: RunLog) -> None:
        self.known, self.study, self._name, self._log = dataset, study, name, log
        self.labels = dataset.labels
        self._lexicon = study.lexicon(dataset.objects, dataset.words)

    def identify(self, name: str, words: Sequence[str], offline: bool) -> Outcome:
        task = self._lexicon.question(name, words)
        return self._run(answer_tree(task), self._lessons_for([task], offline))

    def which(self, names: Sequence[str], words: Sequence[str], offline: bool) -> Outcome:
        tasks = self._lexicon.search(names, words)
        return self._run(search_tree(Search(tasks)), self._lessons_for(tasks, offline))

    def explore(self, tasks: Sequence[Task]) -> tuple[Outcome, float]:
        """With the seconds that it took."""
        self.study.store.note_source(self._name, self.known.repertoire)
        return self._run(explore_tree(tasks), self.study.store.lessons()), self.context.explorer.now()

    def _lessons_for(self, tasks: Sequence[Task], offline: bool) -> list[Lesson]:
        """Of other objects: the dataset's if asked for, or if the workspace has not learned the words."""
        names = {task.object for task in tasks}
        if offline or self.study.unlearned(tasks[0].question, names):
            return [self.known.lesson(other) for other in self.known.objects if other not in names]
        return [lesson for lesson in self.study.store.lessons() if lesson.object not in names]

    def _run(self, root: Behaviour, lessons: Sequence[Lesson]) -> Outcome:
        explorer = RecordedExplorer(Playback(self.known, self.study.rng("robot"), lessons))
        self.context = Exploration(explorer, self.study.agent(lessons), InlineExecutor(), self.study.store.add)
        return self._log.run(root, self.context, explorer.wait)


class TableVisit:
    """Runs the same commands on the robot, each as an errand to the table."""

    labels = None
    """Only a dataset shows its truth."""

    def __init__(self, session: Session, errand: Errand) -> None:
        self._session, self.context, self.study, self.known = session, errand, errand.study, errand.attendant

    def identify(self, name: str, words: Sequence[str], offline: bool) -> Outcome:
        return self._session.run(identify_tree(name, *words), self.context)

    def which(self, names: Sequence[str], words: Sequence[str], offline: bool) -> Outcome:
        return self._session.run(which_tree(*words, objects=names), self.context)

    def explore(self, tasks: Sequence[Task]) -> tuple[Outcome, float]:
        start = self.context.explorer.now()
        return self._session.run(errand_tree(QueueTasks(tasks)), self.context), self.context.explorer.now() - start


@contextmanager
def open_exploration(
    path: Path, config_file: Path | None, data: Path | None, robot: RigOptions, planner: str = "calibrated"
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
        yield Recordings(dataset, data.resolve().name, study, RunLog(path, config, seed))

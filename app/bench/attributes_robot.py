"""The attribute benchmark on the simulated PR2. It explores each object in physics once, and that is played back."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TypeVar

from ...behaviors.common.context import RobotContext
from ...behaviors.common.leaf import InlineExecutor
from ...behaviors.table.explorer import TableExplorer, pr2_repertoire
from ...behaviors.table.station import TableStation
from ...learning.attributes.inquiry import Sensing
from ...learning.attributes.timings import tallied
from ...robot_config.config import Config
from ...robot_config.errors import BadInput
from ...robot_config.room import load_room
from ...robots.jobs import Job, Routine
from ...robots.recorded.dataset import Dataset
from ...robots.recorded.export import LabSheets
from ...robots.recorded.layouts import load_dataset
from ...robots.sim.attendant import FETCHING_SECONDS, SimAttendant
from ...robots.sim.items import ATTRIBUTES, generate_items
from ...robots.sim.robot import SimRobot
from .attributes import Experiment, RobotClock

T = TypeVar("T")


class Workbench:
    """The simulated PR2 at the built-in room's table, with its hand out."""

    def __init__(self, config: Config, seed: int) -> None:
        robot = SimRobot(load_room(), config.simulator, seed, config.pr2.side)
        self.attendant = SimAttendant(robot, seed, config.attributes.benchmark.robot_objects)
        self.labels = {name: item.labels() for name, item in self.attendant.items.items()}
        self._table = TableStation(RobotContext(robot, config), self.attendant.table)
        self._explorer = TableExplorer(self._table, self.attendant, InlineExecutor())
        self._wait = partial(robot.wait, config.robot.tick_period)
        self._finish(Routine(self._table.arrive()))
        self._finish(Routine(self._table.hand.come_out()))

    def survey(self, name: str, actions: Iterable[str]) -> list[Sensing]:
        """Has the object handed over, and runs each action once."""
        explorer, attempts = self._explorer, []
        self._finish(explorer.present(name))
        for action in actions:
            for _ in range(1 + self._table.config.recoveries):
                if not explorer.is_ready(action):
                    self._finish(explorer.prepare(action))
            attempts.append(self._finish(explorer.explore(action)))
            if explorer.loss():
                self._finish(explorer.present(name))
        return attempts

    def _finish(self, job: Job[T]) -> T:
        while not job.done():
            self._wait()
        return job.result()


def record(config: Config, seed: int) -> Dataset:
    """Every action on each of the seed's objects, with the costs and success rates that this measured."""
    bench, settings = Workbench(config, seed), config.attributes
    actions = pr2_repertoire({}, settings.handling).sensing()
    names = bench.attendant.objects * settings.benchmark.robot_trials
    attempts = [attempt for name in names for attempt in bench.survey(name, actions)]
    recordings = [each.recording for each in attempts if each.recording]
    return Dataset(pr2_repertoire(tallied({}, attempts), settings.handling), recordings, bench.labels, ATTRIBUTES)


def table_experiment(config: Config, seed: int, kept_in: Path | None) -> Experiment:
    """On the seed's objects. Their recordings are made only if the folder `kept_in` does not hold them yet."""
    dataset, settings = (
        _kept(config, seed, kept_in / f"seed-{seed}") if kept_in else record(config, seed),
        config.attributes,
    )
    return Experiment(dataset, settings.at_table(), clock=RobotClock(FETCHING_SECONDS, settings.benchmark.robot_hours))


def _kept(config: Config, seed: int, folder: Path) -> Dataset:
    if not folder.exists():
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(f"cannot write to {folder.parent}: {error.strerror}") from error
        made = record(config, seed)
        LabSheets(made.repertoire, [made.lesson(name) for name in made.objects]).write(folder)
    dataset = load_dataset(folder)
    if dataset.objects != sorted(generate_items(seed, config.attributes.benchmark.robot_objects)):
        raise BadInput(f"{folder} holds other objects than this benchmark's; name another folder")
    dataset.attributes = [word for word in ATTRIBUTES if word in dataset.words]
    return dataset

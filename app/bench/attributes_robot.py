"""The attribute benchmark on the simulated PR2. Nothing is played back: the trees run every action in physics."""

import time
from collections.abc import Iterable
from functools import partial
from itertools import product
from typing import TypeVar

import numpy as np
from py_trees.behaviour import Behaviour

from ...behaviors.attributes.context import Exploration
from ...behaviors.common.context import RobotContext
from ...behaviors.common.leaf import InlineExecutor
from ...behaviors.table.explorer import TableExplorer, pr2_repertoire
from ...behaviors.table.station import TableStation
from ...learning.attributes.agent import Agent
from ...learning.attributes.inquiry import Inquiry, Sensing, Task
from ...learning.attributes.lessons import Feedback, Lesson
from ...learning.attributes.planners import planner_named
from ...learning.attributes.tasks import draw_questions, draw_tasks
from ...learning.attributes.timings import tallied
from ...robot_config.config import Config
from ...robot_config.room import load_room
from ...robots.jobs import Job, RobotFault, Routine
from ...robots.sim.attendant import SimAttendant
from ...robots.sim.robot import SimRobot
from ...trees.attributes import answer_tree, explore_tree
from ...trees.runner import run_tree
from .attributes import Checkpoint, Run, score, shares, time_plans

T = TypeVar("T")

_LONGEST_TASK = 300.0
"""Seconds. No task is begun with less than this left, so that training ends within its hours."""


class Workbench:
    """The simulated PR2 at the built-in room's table, with its hand out."""

    def __init__(self, config: Config, seed: int) -> None:
        self.robot = SimRobot(load_room(), config.simulator, seed, config.pr2.side)
        self.attendant = SimAttendant(self.robot, seed, config.attributes.benchmark.robot_objects)
        self.labels = {name: item.labels() for name, item in self.attendant.items.items()}
        self.table = TableStation(RobotContext(self.robot, config), self.attendant.table)
        self.explorer = TableExplorer(self.table, self.attendant, InlineExecutor())
        self._wait = partial(self.robot.wait, config.robot.tick_period)
        self.finish(Routine(self.table.arrive()))
        self.finish(Routine(self.table.hand.come_out()))

    def finish(self, job: Job[T]) -> T:
        while not job.done():
            self._wait()
        return job.result()

    def survey(self, name: str, actions: Iterable[str]) -> list[Sensing]:
        """Runs each action once."""
        self.finish(self.explorer.present(name))
        attempts = []
        for action in actions:
            for _ in range(1 + self.table.config.recoveries):
                if not self.explorer.is_ready(action):
                    self.finish(self.explorer.prepare(action))
            attempts.append(self.finish(self.explorer.explore(action)))
            if self.explorer.loss():
                self.finish(self.explorer.present(name))
        return attempts

    def run(self, root: Behaviour, agent: Agent) -> Inquiry:
        context = Exploration(self.explorer, agent, InlineExecutor(), lambda _: None)
        if not (outcome := run_tree(root, context, self._wait)).succeeded:
            raise RobotFault(outcome.reason)
        return context.reported[0]


def run_on_robot(config: Config, attributes: int, curve: bool, planner: str, seed: int) -> Run:
    """Its hours are the robot's clock: they count the given objects, the handing over and the putting back too."""
    started, settings = time.process_time(), config.attributes.at_table()
    task_rng, agent_rng = np.random.default_rng(seed).spawn(2)
    bench = Workbench(config, seed)
    given, training, test = (part.tolist() for part in shares(task_rng.permutation(bench.attendant.objects)))
    questions = draw_questions(bench.attendant.attributes, attributes, settings.benchmark.questions, task_rng)
    surveys = {name: bench.survey(name, pr2_repertoire({}, settings.handling).sensing()) for name in given}
    lessons = [
        Lesson(
            name, tuple(each.recording for each in attempts if each.recording), Feedback(bench.labels[name]), given=True
        )
        for name, attempts in surveys.items()
    ]
    tally = tallied({}, (attempt for attempts in surveys.values() for attempt in attempts))
    agent = Agent(
        planner_named(planner, settings), pr2_repertoire(tally, settings.handling), settings, agent_rng, lessons
    )

    def examine() -> Checkpoint:
        # On a twin of the robot, so that tests take none of the training's time or luck.
        twin = Workbench(config, seed)
        inquiries = [twin.run(answer_tree(Task(*each)), agent) for each in product(test, questions)]
        return score(inquiries, bench.labels, bench.robot.now() / 3600)

    checkpoints = []
    for _ in range(settings.benchmark.batches):
        if curve:
            checkpoints.append(examine())
        for task in draw_tasks(training, questions, settings.benchmark.batch_tasks, task_rng):
            if bench.robot.now() + _LONGEST_TASK < 3600 * settings.benchmark.robot_hours:
                bench.run(explore_tree([task]), agent)
    checkpoints.append(examine())
    return Run(checkpoints, time_plans(agent, questions), time.process_time() - started)

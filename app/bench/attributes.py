"""The protocol of Zhang, Sinapov and Zhang (2021), for one planner on one split of a dataset's objects."""

import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from statistics import fmean

import numpy as np

from ...learning.attributes.agent import Agent
from ...learning.attributes.belief import Answer, Question
from ...learning.attributes.inquiry import Inquiry, Task
from ...learning.attributes.planners import planner_named
from ...learning.attributes.tasks import draw_questions, draw_tasks
from ...robot_config.attributes import REPORT, AttributesConfig
from ...robot_config.errors import BadInput
from ...robots.recorded.dataset import Dataset
from ...robots.recorded.playback import Playback
from .attributes_published import PublishedAgent

GIVEN_SHARE, TRAINING_SHARE = 0.15, 0.40
"""Of the objects: those handed over with one trial and every label, and those learned from. The rest are tested."""
MIN_GROUPS = 5
PRICED = "@"
"""`calibrated@1000` is that planner with a `report_reward` of 1,000 s."""

Labels = Mapping[str, Mapping[str, bool]]


@dataclass(frozen=True)
class RobotClock:
    """At the simulated table, the hours of training also count the given objects and the handing over."""

    handing_over: float
    most_hours: float


@dataclass(frozen=True)
class Experiment:
    dataset: Dataset
    config: AttributesConfig
    attributes: int = 1
    """How many attributes each question joins."""
    by_family: bool = False
    """Whether objects whose names agree up to the first underscore stay on the same side of a split."""
    as_published: bool = False
    """Whether the agent observes and learns as in the authors' code: see `PublishedAgent`."""
    curve: bool = False
    """Whether to test before every batch, and not only at the end."""
    clock: RobotClock | None = None


@dataclass(frozen=True)
class Split:
    given: list[str]
    training: list[str]
    test: list[str]
    questions: list[Question]


@dataclass(frozen=True)
class Checkpoint:
    """One round of tests. Each array has an entry for each test task."""

    training_hours: float
    right: np.ndarray
    confidence: np.ndarray
    told: np.ndarray
    """False where the robot would say that it cannot tell. `right` then judges its likelier answer."""
    seconds: np.ndarray
    balanced: dict[str, float]
    """For each attribute that both does and does not hold of some test object."""
    questions: list[Question]
    plans: list[tuple[str, ...]]
    """The actions that worked, in order."""

    @property
    def balanced_accuracy(self) -> float:
        return float(np.mean(list(self.balanced.values()) or [0.5]))


@dataclass(frozen=True)
class Run:
    checkpoints: list[Checkpoint]
    plan_cpu_seconds: float
    """The mean for one plan, its classifiers being fitted already."""
    cpu_seconds: float


def _shares(shuffled: np.ndarray) -> list[np.ndarray]:
    """Splits the objects into those that are given, those learned from, and those tested."""
    return np.split(shuffled, np.round(np.cumsum([GIVEN_SHARE, TRAINING_SHARE]) * len(shuffled)).astype(int))


def split_objects(experiment: Experiment, rng: np.random.Generator) -> Split:
    dataset = experiment.dataset
    group_of = {name: name.partition("_")[0] if experiment.by_family else name for name in dataset.objects}
    groups = rng.permutation(sorted(set(group_of.values())))
    if len(groups) < MIN_GROUPS:
        kind = "families" if experiment.by_family else "objects"
        raise BadInput(f"the benchmark needs at least {MIN_GROUPS} {kind}, and the data has {len(groups)}")
    given, training, test = ([n for n in dataset.objects if group_of[n] in part] for part in _shares(groups))
    questions = draw_questions(dataset.attributes, experiment.attributes, experiment.config.benchmark.questions, rng)
    if not any(dataset.can_answer(name, question) for name, question in product(test, questions)):
        raise BadInput(f"the data has too few labels to test questions of {experiment.attributes} attributes")
    return Split(given, training, test, questions)


def inquire(agent: Agent, playback: Playback, task: Task) -> Inquiry:
    """The identification tree's steps, without the tree."""
    inquiry = agent.begin(task)
    while (action := agent.decide(inquiry).choice) != REPORT:
        attempt = playback.attempt(task.object, action)
        inquiry = agent.update(inquiry, attempt, agent.classify(task.question, attempt.recording))
    return inquiry


def priced(planner: str, config: AttributesConfig) -> tuple[str, AttributesConfig]:
    """The planner's plain name, and the settings with any reward that follows it."""
    name, marked, reward = planner.partition(PRICED)
    if marked and not (reward.isdecimal() and 0 < len(reward.lstrip("0")) < 10):
        raise BadInput(f"in {planner!r}, the reward after {PRICED} must be a whole number of seconds, such as 1000")
    return name, config.with_report_reward(int(reward)) if marked else config


class Training:
    """The split and the tasks follow from the seed alone, so every planner meets the same ones."""

    def __init__(self, experiment: Experiment, planner: str, seed: int) -> None:
        dataset, self._clock = experiment.dataset, experiment.clock
        name, config = priced(planner, experiment.config)
        self._task_rng, training_rng, agent_rng = np.random.default_rng(seed).spawn(3)
        self.split = split_objects(experiment, self._task_rng)
        given = [dataset.lesson(name, trials=1) for name in self.split.given]
        if experiment.as_published:
            self.agent = PublishedAgent(planner_named(name, config), dataset, config, agent_rng, given)
        else:
            self.agent = Agent(planner_named(name, config), dataset.repertoire, config, agent_rng, given)
        self._playback = Playback(dataset, training_rng)
        self.hours = 0.0
        if self._clock:
            surveys = sum(dataset.repertoire.actions[r.action].seconds for each in given for r in each.recordings)
            self.hours = (surveys + len(given) * self._clock.handing_over) / 3600

    def batch(self) -> None:
        agent, clock = self.agent, self._clock or RobotClock(0.0, math.inf)
        for task in draw_tasks(
            self.split.training, self.split.questions, agent.config.benchmark.batch_tasks, self._task_rng
        ):
            inquiry = inquire(agent, self._playback, task)
            if (hours := self.hours + (inquiry.seconds + clock.handing_over) / 3600) > clock.most_hours:
                break
            self.hours = hours
            agent.learn(inquiry.lesson(self._playback.feedback(inquiry.answer())))
        agent.retrain()


def run_split(experiment: Experiment, planner: str, seed: int) -> Run:
    started, training, checkpoints = time.process_time(), Training(experiment, planner, seed), []
    for _ in range(experiment.config.benchmark.batches):
        if experiment.curve:
            checkpoints.append(_test(training, experiment.dataset, seed))
        training.batch()
    checkpoints.append(_test(training, experiment.dataset, seed))
    return Run(checkpoints, time_plans(training.agent, training.split.questions), time.process_time() - started)


def ceiling(experiment: Experiment, seed: int) -> float:
    """The accuracy with every label and recording of the objects not tested, and one trial of every action a query."""
    dataset, config, rng = experiment.dataset, experiment.config, np.random.default_rng(seed).spawn(1)[0]
    split = split_objects(experiment, rng)
    lessons = map(dataset.lesson, split.given + split.training)
    agent = Agent(planner_named("calibrated", config), dataset.repertoire, config, rng, lessons)

    def sense_all(task: Task, trial: int) -> Inquiry:
        trials = (dataset.trials(task.object, action) for action in dataset.repertoire.sensing())
        recordings = (each[trial % len(each)] for each in trials if each)
        return agent.observe(
            agent.begin(task), {each.action: agent.classify(task.question, each) for each in recordings}
        )

    inquiries = [sense_all(task, trial) for task, trial in _test_tasks(agent, dataset, split)]
    return float(score(agent, inquiries, dataset.labels, 0.0).right.mean())


def _test_tasks(agent: Agent, dataset: Dataset, split: Split) -> list[tuple[Task, int]]:
    """Each with the trial that it starts from. The agent's scores are worked out ahead, all at once."""
    for action in dataset.repertoire.sensing():
        recordings = [recording for name in split.test for recording in dataset.trials(name, action)]
        for attribute in {attribute for question in split.questions for attribute in question}:
            agent.classifiers.of(action, attribute).score_ahead(recordings)
    tests = product(split.test, split.questions, range(agent.config.benchmark.test_repeats))
    return [(Task(name, question), trial) for name, question, trial in tests if dataset.can_answer(name, question)]


def _test(training: Training, dataset: Dataset, seed: int) -> Checkpoint:
    agent, rng = training.agent, np.random.default_rng(seed)
    tests = _test_tasks(agent, dataset, training.split)
    inquiries = [inquire(agent, Playback(dataset, rng, first_trial=trial), task) for task, trial in tests]
    return score(agent, inquiries, dataset.labels, training.hours)


def score(agent: Agent, inquiries: Sequence[Inquiry], labels: Labels, training_hours: float) -> Checkpoint:
    answers = list(map(agent.answer, inquiries))
    return Checkpoint(
        training_hours=training_hours,
        right=np.array([answer.labels.items() <= labels[answer.object].items() for answer in answers]),
        confidence=np.array([answer.confidence for answer in answers]),
        told=np.array([not answer.doubts for answer in answers]),
        seconds=np.array([answer.seconds for answer in answers]),
        balanced=balanced_accuracies(answers, labels),
        questions=[inquiry.task.question for inquiry in inquiries],
        plans=[tuple(step.attempt.action for step in each.steps if step.attempt.succeeded) for each in inquiries],
    )


def balanced_accuracies(answers: Sequence[Answer], labels: Labels) -> dict[str, float]:
    """For each attribute, the mean of the accuracies where it does and does not hold, if there are both."""
    outcomes: dict[str, dict[bool, list[bool]]] = {}
    for answer in answers:
        for attribute, said in answer.labels.items():
            truth = labels[answer.object][attribute]
            outcomes.setdefault(attribute, {}).setdefault(truth, []).append(said == truth)
    return {word: fmean(map(fmean, each.values())) for word, each in outcomes.items() if len(each) == 2}


def time_plans(agent: Agent, questions: Sequence[Question]) -> float:
    agent.retrain()  # with no new lesson, this drops the plans and keeps the classifiers
    started = time.process_time()
    for question in questions:
        agent.decide(agent.begin(Task("", question)))
    return (time.process_time() - started) / len(questions)

"""The attribute learner: each step of a task, as the trees and the benchmark both take it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ...robot_config.attributes import AttributesConfig, Repertoire
from .belief import Belief, Question
from .classifiers import Classifiers
from .experience import Experience
from .inquiry import REPORT_NOW, Inquiry, Observation, Ranking, Sensing, Step, Task
from .lessons import Lesson, Recording
from .planners import Planner
from .planners.plan import Brief, Plan

MAX_FAILURES = 5
"""This many failures in a row end a task. Plans take them for chance, but some objects cannot be grasped at all."""


class Agent:
    """Plans, classifies and believes. A lesson changes its classifiers and plans only once it has retrained."""

    def __init__(
        self,
        planner: Planner,
        repertoire: Repertoire,
        config: AttributesConfig,
        rng: np.random.Generator,
        lessons: Iterable[Lesson] = (),
    ) -> None:
        self.planner, self.repertoire, self.config = planner, repertoire, config
        self._rng = rng
        self.lessons: list[Lesson] = []
        self._latest: dict[str, dict[str, Recording]] = defaultdict(dict)
        for lesson in lessons:
            self.learn(lesson)
        self.classifiers = Classifiers(Experience(self.lessons, planner.sharing), config.classifier)
        self._plans: dict[Question, Plan] = {}

    def plan(self, question: Question) -> Plan:
        if question not in self._plans:
            problem = Brief(question, self.repertoire, self.classifiers, self.config, self._rng)
            self._plans[question] = self.planner.plan(problem)
        return self._plans[question]

    def begin(self, task: Task) -> Inquiry:
        prior = Belief(task.question, self.plan(task.question).prior)
        inquiry = Inquiry(task, self.repertoire.start, prior)
        return self._recall(inquiry) if self.planner.recall and task.object in self._latest else inquiry

    def decide(self, inquiry: Inquiry) -> Ranking:
        failures = sum(not step.attempt.succeeded for step in inquiry.steps[-MAX_FAILURES:])
        if len(inquiry.steps) >= self.config.max_actions or failures == MAX_FAILURES:
            return REPORT_NOW
        return self.plan(inquiry.task.question).decide(inquiry)

    def classify(self, question: Question, recording: Recording | None) -> Observation:
        if recording is None:
            return Observation({})
        return Observation({each: self.classifiers.of(recording.action, each).score(recording) for each in question})

    def update(self, inquiry: Inquiry, attempt: Sensing, observation: Observation) -> Inquiry:
        belief = self._believe(inquiry, attempt.action, observation)
        inquiry = replace(inquiry, belief=belief, steps=(*inquiry.steps, Step(attempt, belief)))
        if not attempt.succeeded:
            return inquiry
        reached = self.repertoire.actions[attempt.action].target
        return replace(inquiry, state=reached, used=inquiry.used | {attempt.action})

    def learn(self, lesson: Lesson) -> None:
        self.lessons.append(lesson)
        self._latest[lesson.object].update((recording.action, recording) for recording in lesson.recordings)

    def retrain(self) -> None:
        """Takes in every lesson so far. Classifiers and plans are then made afresh as questions need them."""
        self.classifiers = self.classifiers.retrained(Experience(self.lessons, self.planner.sharing))
        self._plans = {}

    def _recall(self, inquiry: Inquiry) -> Inquiry:
        """Weighs in what earlier tasks sensed of the object and were told about it, which costs no time."""
        name, question = inquiry.task.object, inquiry.task.question
        for action, recording in self._latest[name].items():
            belief = self._believe(inquiry, action, self.classify(question, recording))
            inquiry = replace(inquiry, belief=belief, used=inquiry.used | {action})
        return replace(inquiry, belief=inquiry.belief.updated(self.classifiers.experience.possible(name, question)))

    def _believe(self, inquiry: Inquiry, action: str, observation: Observation) -> Belief:
        if not observation.scores:
            return inquiry.belief
        return inquiry.belief.updated(self.plan(inquiry.task.question).likelihood(inquiry, action, observation))

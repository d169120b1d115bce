"""The attribute learner: each step of a task, as the trees and the benchmark both take it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

import numpy as np

from ...robot_config.attributes import AttributesConfig, Repertoire
from .belief import Answer, Belief, Question
from .classifiers import Classifiers
from .experience import Experience
from .inquiry import REPORT_NOW, Inquiry, Observation, Ranking, Sensing, Step, Task
from .lessons import Lesson, Recording
from .planners import Planner
from .planners.plan import Brief, Plan
from .routes import Atlas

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
        self._rng, self._atlas = rng, Atlas(repertoire)
        self._all_lessons = list(lessons)
        self.treat_as_new(())

    def treat_as_new(self, objects: Collection[str]) -> None:
        """Starts again from every lesson but those about these objects. Nothing is fitted until it is needed."""
        self.lessons: list[Lesson] = []
        self._latest: dict[str, dict[str, Recording]] = defaultdict(dict)
        self._recorded: dict[str, Counter[str]] = defaultdict(Counter)
        for lesson in self._all_lessons:
            if lesson.object not in objects:
                self._index(lesson)
        self.classifiers = Classifiers(Experience(self.lessons, self.planner.sharing), self.config.classifier)
        self._plans: dict[tuple[Question, str | None], Plan] = {}

    def plan(self, question: Question, graded: str | None = None) -> Plan:
        if (question, graded) not in self._plans:
            problem = Brief(question, graded, self.repertoire, self._atlas, self.classifiers, self.config, self._rng)
            self._plans[question, graded] = self.planner.plan(problem)
        return self._plans[question, graded]

    def begin(self, task: Task) -> Inquiry:
        prior = Belief(task.question, self.plan(task.question, task.graded).prior)
        inquiry = Inquiry(task, self.repertoire.start, prior)
        return self._recall(inquiry) if self.planner.recall and task.object in self._latest else inquiry

    def decide(self, inquiry: Inquiry) -> Ranking:
        return REPORT_NOW if self.must_stop(inquiry) else self.plan(inquiry.task.question).decide(inquiry)

    def must_stop(self, inquiry: Inquiry) -> bool:
        failures = sum(not step.attempt.succeeded for step in inquiry.steps[-MAX_FAILURES:])
        return len(inquiry.steps) >= self.config.max_actions or failures == MAX_FAILURES

    def classify(self, question: Question, recording: Recording | None, graded: str | None = None) -> Observation:
        if recording is None:
            return Observation({})
        classifiers = {word: self.classifiers.of(recording.action, word, word == graded) for word in question}
        return Observation({word: each.score(recording) for word, each in classifiers.items()})

    def update(self, inquiry: Inquiry, attempt: Sensing, observation: Observation) -> Inquiry:
        if observation.scores:
            inquiry = self.observe(inquiry, {attempt.action: observation})
        steps = *inquiry.steps, Step(attempt, inquiry.belief)
        if not attempt.succeeded:
            return replace(inquiry, steps=steps)
        used = {**inquiry.used, attempt.action: inquiry.used.get(attempt.action, 0) + 1}
        return replace(inquiry, state=self.repertoire.actions[attempt.action].target, used=used, steps=steps)

    def observe(self, inquiry: Inquiry, latest: dict[str, Observation]) -> Inquiry:
        inquiry = replace(inquiry, observed={**latest, **inquiry.observed})
        return replace(inquiry, belief=self.plan(inquiry.task.question, inquiry.task.graded).believe(inquiry, latest))

    def answer(self, inquiry: Inquiry) -> Answer:
        """While learning it always guesses, since feedback on a guess teaches as much as on any answer."""
        task, marginals = inquiry.task, inquiry.belief.marginals()
        unsure = [word for word, chance in marginals.items() if max(chance, 1 - chance) < self.config.min_confidence]
        return inquiry.answer(
            {} if task.learning else {word: self.plan(task.question).advise(inquiry, word) for word in unsure}
        )

    def learn(self, lesson: Lesson) -> None:
        self._all_lessons.append(lesson)
        self._index(lesson)

    def retrain(self) -> None:
        """Takes in every lesson so far. Classifiers and plans are then made afresh as questions need them."""
        self.classifiers = self.classifiers.retrained(Experience(self.lessons, self.planner.sharing))
        self._plans = {}

    def _index(self, lesson: Lesson) -> None:
        self.lessons.append(lesson)
        self._latest[lesson.object].update((recording.action, recording) for recording in lesson.recordings)
        self._recorded[lesson.object].update(recording.action for recording in lesson.recordings)

    def _recall(self, inquiry: Inquiry) -> Inquiry:
        """Weighs in what earlier tasks sensed of the object and were told about it, which costs no time."""
        name, question = inquiry.task.object, inquiry.task.question
        recalled = {action: self.classify(question, recording) for action, recording in self._latest[name].items()}
        inquiry = self.observe(replace(inquiry, used=dict(self._recorded[name])), recalled)
        return replace(inquiry, belief=inquiry.belief.updated(self.classifiers.experience.possible(name, question)))

"""The values that pass between the steps of one task. Each is frozen, and its `str` is a short summary."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...robot_config.attributes import REPORT
from .belief import Answer, Belief, Question
from .lessons import Feedback, Lesson, Recording


@dataclass(frozen=True)
class Task:
    object: str
    question: Question
    learning: bool = False
    """Whether feedback will follow, which makes a new recording worth something for later tasks."""

    def __str__(self) -> str:
        return f"Is {self.object} {' and '.join(self.question)}?"


@dataclass(frozen=True)
class Sensing:
    """One run of an exploratory action. There is no recording if it failed or sensed nothing."""

    action: str
    succeeded: bool
    seconds: float
    recording: Recording | None = None

    def __str__(self) -> str:
        return f"{self.action}{'' if self.succeeded else ' failed'} ({self.seconds:.1f} s)"


@dataclass(frozen=True)
class Observation:
    """The classifiers' score for each attribute in the question, above 0 for yes. Empty if nothing was sensed."""

    scores: Mapping[str, float]

    def __str__(self) -> str:
        return ", ".join(f"{attribute} {score:+.2f}" for attribute, score in self.scores.items()) or "nothing sensed"


@dataclass(frozen=True)
class Ranking:
    """The value to the planner of each option: the exploratory actions, and reporting now."""

    values: Mapping[str, float]

    @property
    def choice(self) -> str:
        return max(self.values, key=self.values.__getitem__)

    def __str__(self) -> str:
        ranked = sorted(self.values.items(), key=lambda option: -option[1])
        return " > ".join(f"{option} {value:.1f}" for option, value in ranked)


REPORT_NOW = Ranking({REPORT: 0.0})


@dataclass(frozen=True)
class Step:
    """An attempt, and the belief after it."""

    attempt: Sensing
    belief: Belief


@dataclass(frozen=True)
class Inquiry:
    """A task under way: the observable state, the belief about the rest, and what has been done."""

    task: Task
    state: str
    belief: Belief
    used: frozenset[str] = frozenset()
    """The actions whose evidence is already in the belief."""
    steps: tuple[Step, ...] = ()

    @property
    def seconds(self) -> float:
        return sum(step.attempt.seconds for step in self.steps)

    def answer(self) -> Answer:
        return Answer(self.task.object, self.belief.likeliest(), self.belief.confidence(), self.seconds)

    def lesson(self, feedback: Feedback) -> Lesson:
        recordings = tuple(step.attempt.recording for step in self.steps if step.attempt.recording)
        return Lesson(self.task.object, recordings, feedback, self.seconds)

    def __str__(self) -> str:
        return f"{self.belief} ({self.state}, after {self.seconds:.1f} s)"

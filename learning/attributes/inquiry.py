"""The values that pass between the steps of one task. Each is frozen, and its `str` is a short summary."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ...robot_config.attributes import REPORT
from .belief import Answer, Belief, Question
from .lessons import Feedback, Lesson, Recording, describe
from .scores import Score


@dataclass(frozen=True)
class Task:
    object: str
    question: Question
    learning: bool = False
    """Whether feedback will follow, which makes a new recording worth something for later tasks."""
    denied: frozenset[str] = frozenset()
    """The words that were asked with `not`, or with `least`."""
    graded: str | None = None
    """The word whose degree matters, and not only whether it fits."""
    superlative: str | None = field(default=None, compare=False)
    """How the user said that, if it was in one word."""

    @property
    def asked(self) -> dict[str, bool]:
        """The labels for which the answer to the question is yes."""
        return {word: word not in self.denied for word in self.question}

    @property
    def wanted(self) -> str:
        """The question's words, as a person would say them."""
        plain = describe({word: holds for word, holds in self.asked.items() if word != self.graded})
        if self.graded is None:
            return plain
        extreme = self.superlative or f"{'least' if self.graded in self.denied else 'most'} {self.graded}"
        return f"the {extreme} of those that are {plain}" if plain else f"the {extreme}"

    def __str__(self) -> str:
        return f"Is {self.object} {self.wanted}?"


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

    scores: Mapping[str, Score]

    def __str__(self) -> str:
        return ", ".join(f"{word} {score.value:+.2f}" for word, score in self.scores.items()) or "nothing sensed"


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
    used: Mapping[str, int] = field(default_factory=dict)
    """How often each action has worked on the object, with the earlier tasks that are recalled."""
    observed: Mapping[str, Observation] = field(default_factory=dict)
    """The first observation from each action."""
    steps: tuple[Step, ...] = ()

    @property
    def seconds(self) -> float:
        return sum(step.attempt.seconds for step in self.steps)

    def failing_action(self) -> str | None:
        """The last action, if it failed."""
        return next((step.attempt.action for step in self.steps[-1:] if not step.attempt.succeeded), None)

    def scores(self, word: str) -> dict[str, Score]:
        return {action: observation.scores[word] for action, observation in self.observed.items()}

    def answer(self, doubts: Mapping[str, str] | None = None) -> Answer:
        return Answer(self.task.object, self.belief.likeliest(), self.belief.confidence(), self.seconds, doubts or {})

    def lesson(self, feedback: Feedback) -> Lesson:
        recordings = tuple(step.attempt.recording for step in self.steps if step.attempt.recording)
        return Lesson(self.task.object, recordings, feedback, self.seconds)

    def __str__(self) -> str:
        return f"{self.belief} ({self.state}, after {self.seconds:.1f} s)"

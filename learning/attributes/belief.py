"""Beliefs over the answers to a question of one to three attributes.

Answer number k gives attribute i the value of k's bit i, counted from the left: for "red and soft?" the answers
are neither, soft only, red only, both.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, reduce
from itertools import product

import numpy as np

from .lessons import Feedback, describe

Question = tuple[str, ...]

LAPSE = 0.01
"""The share of labels that no evidence would have foretold, and so the least doubt that remains."""


@cache
def answers(attributes: int) -> np.ndarray:
    """Every answer, as an (answers, attributes) array of truth values."""
    return np.array(list(product([False, True], repeat=attributes)))


def joint(factors: Sequence[np.ndarray]) -> np.ndarray:
    """Combines one vector or matrix for each attribute into one over the answers, taking them to be independent."""
    return reduce(np.kron, factors)


@dataclass(frozen=True, eq=False)
class Belief:
    question: Question
    probabilities: np.ndarray

    def updated(self, likelihood: np.ndarray) -> "Belief":
        """Bayes' rule, given the likelihood of an observation under each answer."""
        weights = self.probabilities * likelihood
        return Belief(self.question, weights / weights.sum())

    def marginals(self) -> dict[str, float]:
        """The probability of each attribute by itself. None is certain, whatever a planner's model says."""
        chances = np.clip(self.probabilities @ answers(len(self.question)), LAPSE, 1 - LAPSE)
        return dict(zip(self.question, chances.tolist(), strict=True))

    def open_words(self) -> list[bool]:
        """For each attribute, whether both yes and no are still possible."""
        possible = answers(len(self.question))[self.probabilities > 0]
        return (possible.any(axis=0) != possible.all(axis=0)).tolist()

    def likeliest(self) -> dict[str, bool]:
        """The most probable answer. A tie goes to no."""
        answer = answers(len(self.question))[self.probabilities.argmax()]
        return dict(zip(self.question, answer.tolist(), strict=True))

    def confidence(self) -> float:
        """The probability that every part of the likeliest answer is right."""
        return min(float(self.probabilities.max()), 1 - LAPSE)

    def __str__(self) -> str:
        return ", ".join(f"{attribute} {probability:.0%}" for attribute, probability in self.marginals().items())


@dataclass(frozen=True)
class Answer:
    object: str
    labels: dict[str, bool]
    """The likeliest answer, even where the robot cannot tell."""
    confidence: float
    """That all of `labels` is right."""
    seconds: float
    doubts: Mapping[str, str] = field(default_factory=dict)
    """The words of which the robot cannot tell, each with why, and what would help."""

    @property
    def told(self) -> dict[str, bool | None]:
        """What the robot will stand by: None where it cannot tell."""
        return {word: None if word in self.doubts else holds for word, holds in self.labels.items()}

    def judged(self, labels: Mapping[str, bool]) -> Feedback:
        """What follows from hearing only "right" or "wrong" from someone who knows `labels`, as in the paper."""
        if not self.labels.keys() <= labels.keys():
            return Feedback()
        return self.feedback(right=self.labels.items() <= labels.items())

    def feedback(self, right: bool) -> Feedback:
        if right or len(self.labels) == 1:
            return Feedback({attribute: holds == right for attribute, holds in self.labels.items()})
        return Feedback(refuted=self.labels)

    def __str__(self) -> str:
        if not self.doubts:
            return f"{self.object} is {describe(self.labels)} ({self.confidence:.0%} sure, {self.seconds:.1f} s)"
        known = describe({word: holds for word, holds in self.labels.items() if word not in self.doubts})
        said = " and ".join(filter(None, [known, *(f"perhaps {word}" for word in self.doubts)]))
        return f"{self.object} is {said} (cannot tell, {self.seconds:.1f} s)"

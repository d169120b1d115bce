"""Beliefs over the answers to a question of one to three attributes.

Answer number k gives attribute i the value of k's bit i, counted from the left: for "red and soft?" the answers
are neither, soft only, red only, both.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from itertools import product

import numpy as np

from .lessons import Feedback, describe

Question = tuple[str, ...]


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
        """The probability of each attribute by itself."""
        chances = self.probabilities @ answers(len(self.question))
        return dict(zip(self.question, chances.tolist(), strict=True))

    def likeliest(self) -> dict[str, bool]:
        """The most probable answer. A tie goes to no."""
        answer = answers(len(self.question))[self.probabilities.argmax()]
        return dict(zip(self.question, answer.tolist(), strict=True))

    def confidence(self) -> float:
        """The probability that every part of the likeliest answer is right."""
        return float(self.probabilities.max())

    def __str__(self) -> str:
        return ", ".join(f"{attribute} {probability:.0%}" for attribute, probability in self.marginals().items())


@dataclass(frozen=True)
class Answer:
    object: str
    labels: dict[str, bool]
    confidence: float
    seconds: float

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
        return f"{self.object} is {describe(self.labels)} ({self.confidence:.0%} sure, {self.seconds:.1f} s)"

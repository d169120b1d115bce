"""What a planner makes for one question."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from ....robot_config.attributes import AttributesConfig, Repertoire
from ..belief import Question
from ..classifiers import Classifiers
from ..inquiry import Inquiry, Observation, Ranking


@dataclass(frozen=True)
class Brief:
    """All that a plan is made from."""

    question: Question
    repertoire: Repertoire
    classifiers: Classifiers
    config: AttributesConfig
    rng: np.random.Generator


class Plan(ABC):
    """A policy, and the model of evidence behind it. It holds until the classifiers are retrained."""

    prior: np.ndarray
    """The probability of each answer before anything is sensed."""

    @abstractmethod
    def decide(self, inquiry: Inquiry) -> Ranking: ...

    @abstractmethod
    def likelihood(self, inquiry: Inquiry, action: str, observation: Observation) -> np.ndarray:
        """Proportional to the probability of the observation under each answer."""

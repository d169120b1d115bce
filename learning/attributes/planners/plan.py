"""What a planner makes for one question."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from ....robot_config.attributes import AttributesConfig, Repertoire
from ..belief import Belief, Question
from ..classifiers import Classifiers
from ..inquiry import Inquiry, Observation, Ranking
from ..routes import Atlas


@dataclass(frozen=True)
class Brief:
    """All that a plan is made from."""

    question: Question
    graded: str | None
    """The word whose degree matters, if any."""
    repertoire: Repertoire
    atlas: Atlas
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
    def believe(self, inquiry: Inquiry, latest: dict[str, Observation]) -> Belief:
        """The inquiry's observations include the `latest`, by action, but its belief does not yet."""

    def advise(self, inquiry: Inquiry, word: str) -> str:
        """Why the inquiry has left the word in doubt, and what would help."""
        return "this planner stopped short of an answer; `--planner calibrated` would say why"

"""What a classifier makes of recordings."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from .lessons import Recording


class Score(NamedTuple):
    value: float
    """Above 0 for yes."""
    kinship: float = 0.0
    """How plainly the object resembles one that was learned from. It is always 0 if the classifier cannot say."""


class Scores(NamedTuple):
    """The same, with an entry for each of several recordings."""

    values: np.ndarray
    kinship: np.ndarray

    @classmethod
    def plain(cls, values: np.ndarray) -> "Scores":
        return cls(values, np.zeros(len(values)))


class Scorer(Protocol):
    def hold_out(self) -> Scores:
        """Each training example's score from a fit that did not see its object."""
        ...

    def hold_apart(self) -> Scores:
        """The same from a fit that did not see the objects most like it either, as if it were of a new kind."""
        ...

    def score(self, recordings: Sequence[Recording]) -> Scores: ...

"""What the robot has sensed and been told. Classifiers are refitted from this, and never stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np


@dataclass(frozen=True)
class Recording:
    """What one action sensed of one object: a feature vector for each modality. Its three names identify it."""

    object: str
    action: str
    trial: str
    features: Mapping[str, np.ndarray] = field(compare=False, repr=False)


@dataclass(frozen=True)
class Feedback:
    labels: Mapping[str, bool] = field(default_factory=dict)
    refuted: Mapping[str, bool] = field(default_factory=dict)
    """An answer about several attributes that was wrong, with no word on which part."""

    def __str__(self) -> str:
        parts = [f"wrong to say {describe(self.refuted)}" if self.refuted else "", describe(self.labels)]
        return "; ".join(filter(None, parts)) or "no feedback"


@dataclass(frozen=True)
class Lesson:
    """The recordings of one object from one task, and the feedback."""

    object: str
    recordings: tuple[Recording, ...]
    feedback: Feedback
    seconds: float = 0.0
    given: bool = False
    """Whether the lesson was handed over beforehand, and not earned in a task."""

    def __str__(self) -> str:
        return f"{self.object}: {self.feedback}; {len(self.recordings)} recordings"


def describe(labels: Mapping[str, bool]) -> str:
    """What holds comes first, since "not soft and red" can be read in two ways."""
    ordered = sorted(labels, key=lambda attribute: not labels[attribute])
    return " and ".join(attribute if labels[attribute] else f"not {attribute}" for attribute in ordered)

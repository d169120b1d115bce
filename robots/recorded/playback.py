"""Plays a dataset's recordings back as the outcomes of actions."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from ...learning.attributes.belief import Answer
from ...learning.attributes.inquiry import Sensing
from ...learning.attributes.lessons import Feedback, Lesson
from .dataset import Dataset


class Playback:
    """Each success yields the object's next trial of that action, and the first again after the last.

    It goes on from where `lessons` left off, or begins at trial number `first_trial`.
    """

    def __init__(
        self, dataset: Dataset, rng: np.random.Generator, lessons: Iterable[Lesson] = (), first_trial: int = 0
    ) -> None:
        self.dataset = dataset
        self._rng, self._first_trial = rng, first_trial
        self._played = Counter((r.object, r.action) for lesson in lessons for r in lesson.recordings)

    def attempt(self, name: str, action: str) -> Sensing:
        described = self.dataset.repertoire.actions[action]
        if self._rng.random() >= described.success:
            return Sensing(action, False, described.seconds)
        if not (trials := self.dataset.trials(name, action)):
            return Sensing(action, True, described.seconds)
        recording = trials[(self._first_trial + self._played[name, action]) % len(trials)]
        self._played[name, action] += 1
        return Sensing(action, True, described.seconds, recording)

    def feedback(self, answer: Answer) -> Feedback:
        return answer.judged(self.dataset.labels[answer.object])

"""An agent that observes and learns as the code of Zhang, Sinapov and Zhang does, to compare with their figures."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ...learning.attributes.agent import Agent
from ...learning.attributes.belief import Question
from ...learning.attributes.inquiry import Observation
from ...learning.attributes.lessons import Lesson, Recording
from ...learning.attributes.planners import Planner
from ...learning.attributes.scores import Score
from ...robot_config.attributes import AttributesConfig
from ...robots.recorded.dataset import Dataset

PUBLISHED_PLANNERS = ("itrs", "repeated-assembly", "random-legal")


class PublishedAgent(Agent):
    """Draws its observations from its own confusion matrices, so its accuracy is what it predicts for itself."""

    def __init__(
        self,
        planner: Planner,
        dataset: Dataset,
        config: AttributesConfig,
        rng: np.random.Generator,
        lessons: Iterable[Lesson],
    ) -> None:
        self._dataset = dataset
        self._spent = Counter[tuple[str, str]]()
        config = config.with_classifier(kind="svm", hold_out="recording")
        super().__init__(planner, dataset.repertoire, config, rng, lessons)

    def classify(self, question: Question, recording: Recording | None, graded: str | None = None) -> Observation:
        if recording is None:
            return Observation({})
        scores = {}
        for attribute in question:
            confusion = self.classifiers.of(recording.action, attribute).confusion(self.config.itrs.pseudocount)
            says_yes = confusion[int(self._dataset.labels[recording.object].get(attribute, False)), 1]
            scores[attribute] = Score(1.0 if self._rng.random() < says_yes else -1.0)
        return Observation(scores)

    def learn(self, lesson: Lesson) -> None:
        """Each action of the task adds the object's next unused trial, until there are none left for any attribute."""
        unused: list[Recording] = []
        for action in dict.fromkeys(recording.action for recording in lesson.recordings):
            unused += self._dataset.trials(lesson.object, action)[self._spent[lesson.object, action] :][:1]
            self._spent[lesson.object, action] += 1
        super().learn(replace(lesson, recordings=tuple(unused)))

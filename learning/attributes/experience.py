"""Turns lessons into the training examples of each action and attribute."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import product

import numpy as np

from .belief import Question, answers
from .lessons import Lesson, Recording


class Experience:
    """Lessons, indexed for training.

    With `sharing`, a recording trains every attribute that is known of its object, whenever that was told or
    deduced. Without, as in the paper, a task adds one recording of each of its actions to the attributes it settled.
    """

    def __init__(self, lessons: Iterable[Lesson], sharing: bool) -> None:
        self._sharing = sharing
        self._labels: dict[str, dict[str, bool]] = defaultdict(dict)
        self._refuted: dict[str, list[Mapping[str, bool]]] = defaultdict(list)
        self._recordings: dict[str, list[tuple[Recording, Lesson]]] = defaultdict(list)
        self._earned = Counter[tuple[str, str]]()
        for lesson in lessons:
            self._add(lesson)
        if sharing:
            for name in self._refuted:
                self._deduce(name)

    def words(self) -> list[str]:
        """The attributes that are known to hold, or not, of any object."""
        return sorted(word for word, labels in self._labels.items() if labels)

    def labels(self, attribute: str) -> Mapping[str, bool]:
        """The attribute's label for each object of which it is known."""
        return self._labels.get(attribute, {})

    def base_rate(self) -> float:
        """The share of objects that a typical word fits. A word counts by how often it has been said of any."""
        counts = [(sum(known.values()), len(known)) for known in self._labels.values()]
        said = sum(yes for yes, _ in counts)
        return (sum(yes * (yes + 1) / (count + 2) for yes, count in counts) + 0.5) / (said + 1)

    def actions(self) -> list[str]:
        """Those that have recorded anything."""
        return list(self._recordings)

    def recordings(self, action: str) -> list[Recording]:
        return list(dict.fromkeys(recording for recording, _ in self._recordings.get(action, [])))

    def examples(self, action: str, attribute: str) -> dict[Recording, bool]:
        labels = self.labels(attribute)
        return {
            recording: labels[recording.object]
            for recording, lesson in self._recordings.get(action, [])
            if (recording.object in labels if self._sharing else attribute in lesson.feedback.labels)
        }

    def earned(self, action: str, attribute: str) -> int:
        """How many tasks about the attribute have added a recording of the action."""
        return self._earned[action, attribute]

    def possible(self, name: str, question: Question) -> np.ndarray:
        """Which answers about an object the feedback leaves open. If it contradicts itself, all of them."""
        known = {attribute: labels[name] for attribute, labels in self._labels.items() if name in labels}

        def is_open(answer: dict[str, bool]) -> bool:
            facts = (answer | known).items()
            return answer.items() <= facts and not any(wrong.items() <= facts for wrong in self._refuted.get(name, []))

        rows = answers(len(question)).tolist()
        mask = np.array([is_open(dict(zip(question, row, strict=True))) for row in rows])
        return mask if mask.any() else ~mask

    def _add(self, lesson: Lesson) -> None:
        for attribute, holds in lesson.feedback.labels.items():
            self._labels[attribute][lesson.object] = holds
        if lesson.feedback.refuted:
            self._refuted[lesson.object].append(lesson.feedback.refuted)
        one_each = {recording.action: recording for recording in lesson.recordings}
        for recording in lesson.recordings if self._sharing or lesson.given else one_each.values():
            self._recordings[recording.action].append((recording, lesson))
        if not lesson.given:
            self._earned.update(product(one_each, lesson.feedback.labels))

    def _deduce(self, name: str) -> None:
        """Labels an object by elimination: if "red and soft" was wrong and it is red, it is not soft.

        Without this the robot would learn only of objects that it gets right, and overrate its classifiers.
        """
        for question in map(tuple, self._refuted[name]):
            remaining = answers(len(question))[self.possible(name, question)]
            for attribute, values in zip(question, remaining.T, strict=True):
                if name not in self.labels(attribute) and len(set(values)) == 1:
                    self._labels[attribute][name] = bool(values[0])
                    self._deduce(name)

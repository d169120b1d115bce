"""Lessons in a workspace."""

import json
from collections import defaultdict
from dataclasses import asdict
from sqlite3 import Row

import numpy as np

from ..attributes.lessons import Feedback, Lesson, Recording
from .workspace import Workspace

_FEATURE = np.dtype("<f8")


class LessonStore:
    """The lessons of the robot that `sensors` names. Robots whose features cannot be compared are kept apart."""

    def __init__(self, workspace: Workspace, sensors: str) -> None:
        self._db, self._insert, self._sensors = workspace.db, workspace.insert, sensors

    def add(self, lesson: Lesson) -> None:
        """Commits the whole lesson, or nothing."""
        with self._db:
            row = {"object": lesson.object, "seconds": lesson.seconds, "given": lesson.given}
            number = self._insert("lessons", sensors=self._sensors, feedback=json.dumps(asdict(lesson.feedback)), **row)
            for step, recording in enumerate(lesson.recordings):
                key = {"lesson": number, "step": step, "action": recording.action, "trial": recording.trial}
                for modality, features in recording.features.items():
                    blob = features.astype(_FEATURE).tobytes()
                    self._insert("lesson_features", modality=modality, features=blob, **key)

    def count(self) -> int:
        return self._db.execute("SELECT count(*) FROM lessons WHERE sensors = ?", (self._sensors,)).fetchone()[0]

    def lessons(self) -> list[Lesson]:
        """Oldest first."""
        rows = self._db.execute("SELECT * FROM lessons WHERE sensors = ? ORDER BY id", (self._sensors,))
        return list(map(self._lesson, rows))

    def _lesson(self, lesson: Row) -> Lesson:
        steps: dict[tuple[int, str, str], dict[str, np.ndarray]] = defaultdict(dict)
        for row in self._db.execute("SELECT * FROM lesson_features WHERE lesson = ? ORDER BY step", (lesson["id"],)):
            steps[row["step"], row["action"], row["trial"]][row["modality"]] = np.frombuffer(row["features"], _FEATURE)
        name, feedback = lesson["object"], Feedback(**json.loads(lesson["feedback"]))
        recordings = tuple(Recording(name, action, trial, features) for (_, action, trial), features in steps.items())
        return Lesson(name, recordings, feedback, lesson["seconds"], bool(lesson["given"]))

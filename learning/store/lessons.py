"""Lessons in a workspace."""

import json
from collections import defaultdict
from dataclasses import asdict

import numpy as np

from ..attributes.lessons import Feedback, Lesson, Recording
from .workspace import Workspace

_SCHEMA = """
CREATE TABLE IF NOT EXISTS lessons (
    id INTEGER PRIMARY KEY AUTOINCREMENT, sensors TEXT NOT NULL, object TEXT NOT NULL, feedback TEXT NOT NULL,
    seconds REAL NOT NULL, given INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS lesson_features (
    lesson INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE, step INTEGER NOT NULL, action TEXT NOT NULL,
    trial TEXT NOT NULL, modality TEXT NOT NULL, features BLOB NOT NULL, PRIMARY KEY (lesson, step, modality));
"""
_FEATURE = np.dtype("<f8")


class LessonStore:
    """The lessons of the robot that `sensors` names. Robots whose features cannot be compared are kept apart."""

    def __init__(self, workspace: Workspace, sensors: str) -> None:
        self._db, self._sensors = workspace.db, sensors
        self._db.executescript(_SCHEMA)

    def add(self, lesson: Lesson) -> None:
        """Commits the whole lesson, or nothing."""
        with self._db:
            number = self._db.execute(
                "INSERT INTO lessons VALUES (NULL, ?, ?, ?, ?, ?)",
                (self._sensors, lesson.object, json.dumps(asdict(lesson.feedback)), lesson.seconds, lesson.given),
            ).lastrowid
            self._db.executemany(
                "INSERT INTO lesson_features VALUES (?, ?, ?, ?, ?, ?)",
                [
                    (number, step, recording.action, recording.trial, modality, features.astype(_FEATURE).tobytes())
                    for step, recording in enumerate(lesson.recordings)
                    for modality, features in recording.features.items()
                ],
            )

    def lessons(self) -> list[Lesson]:
        """Oldest first."""
        rows = self._db.execute(
            "SELECT id, object, feedback, seconds, given FROM lessons WHERE sensors = ? ORDER BY id", (self._sensors,)
        )
        return [
            Lesson(name, self._recordings(number, name), Feedback(**json.loads(feedback)), seconds, bool(given))
            for number, name, feedback, seconds, given in rows
        ]

    def _recordings(self, lesson: int, name: str) -> tuple[Recording, ...]:
        steps: dict[tuple[int, str, str], dict[str, np.ndarray]] = defaultdict(dict)
        for step, action, trial, modality, features in self._db.execute(
            "SELECT step, action, trial, modality, features FROM lesson_features WHERE lesson = ? ORDER BY step",
            (lesson,),
        ):
            steps[step, action, trial][modality] = np.frombuffer(features, _FEATURE)
        return tuple(Recording(name, action, trial, features) for (_, action, trial), features in steps.items())

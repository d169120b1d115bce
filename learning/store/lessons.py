"""Lessons in a workspace."""

import json
from collections import defaultdict
from dataclasses import asdict
from functools import cached_property
from sqlite3 import Row

import numpy as np

from ...robot_config.attributes import Repertoire
from ..attributes.lessons import Feedback, Lesson, Recording
from .workspace import Workspace

_FEATURE = np.dtype("<f8")


class LessonStore:
    """The lessons of the robot that `sensors` names. Robots whose features cannot be compared are kept apart."""

    def __init__(self, workspace: Workspace, sensors: str) -> None:
        self._workspace, self._db, self.sensors = workspace, workspace.db, sensors

    @classmethod
    def all_in(cls, workspace: Workspace) -> list["LessonStore"]:
        """One for each robot that has lessons, in the order of their first."""
        rows = workspace.db.execute("SELECT sensors FROM lessons GROUP BY sensors ORDER BY min(id)")
        return [cls(workspace, row["sensors"]) for row in rows]

    def add(self, lesson: Lesson) -> None:
        """Commits the whole lesson, or nothing."""
        lessons, insert = self._lessons, self._workspace.insert
        with self._db:
            row = {"object": lesson.object, "seconds": lesson.seconds, "given": lesson.given}
            number = insert("lessons", sensors=self.sensors, feedback=json.dumps(asdict(lesson.feedback)), **row)
            for step, recording in enumerate(lesson.recordings):
                key = {"lesson": number, "step": step, "action": recording.action, "trial": recording.trial}
                for modality, features in recording.features.items():
                    insert("lesson_features", modality=modality, features=features.astype(_FEATURE).tobytes(), **key)
        lessons.append(lesson)

    def lessons(self) -> list[Lesson]:
        """Oldest first. They are read once, so a store does not see what another adds after that."""
        return list(self._lessons)

    def note_source(self, name: str, repertoire: Repertoire) -> None:
        """Remembers the dataset that the lessons are played from, which may be gone when they are exported."""
        source = {"name": name, "repertoire": repertoire.model_dump(by_alias=True)}
        self._workspace.remember(f"source of {self.sensors}", source)

    def source(self) -> tuple[str, Repertoire] | None:
        source = self._workspace.recall(f"source of {self.sensors}")
        return source and (source["name"], Repertoire.model_validate(source["repertoire"]))

    @cached_property
    def _lessons(self) -> list[Lesson]:
        rows = self._db.execute("SELECT * FROM lessons WHERE sensors = ? ORDER BY id", (self.sensors,))
        return list(map(self._lesson, rows))

    def _lesson(self, lesson: Row) -> Lesson:
        steps: dict[tuple[int, str, str], dict[str, np.ndarray]] = defaultdict(dict)
        for row in self._db.execute("SELECT * FROM lesson_features WHERE lesson = ? ORDER BY step", (lesson["id"],)):
            steps[row["step"], row["action"], row["trial"]][row["modality"]] = np.frombuffer(row["features"], _FEATURE)
        name, feedback = lesson["object"], Feedback(**json.loads(lesson["feedback"]))
        recordings = tuple(Recording(name, action, trial, features) for (_, action, trial), features in steps.items())
        return Lesson(name, recordings, feedback, lesson["seconds"], bool(lesson["given"]))

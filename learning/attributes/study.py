"""A robot's study of objects in one workspace: what it has been told, and what it should practise on."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...robot_config.attributes import AttributesConfig, Repertoire
from ..store.lessons import LessonStore
from .agent import Agent
from .belief import Question
from .experience import Experience
from .inquiry import Task
from .lessons import Lesson
from .planners import Planner
from .questions import Lexicon
from .tasks import draw_questions, draw_tasks


@dataclass(frozen=True)
class Study:
    store: LessonStore
    planner: Planner
    repertoire: Repertoire
    config: AttributesConfig
    seed: int

    def agent(self, lessons: Sequence[Lesson] | None = None) -> Agent:
        """With the workspace's lessons, unless it is given others."""
        lessons = self.store.lessons() if lessons is None else lessons
        return Agent(self.planner, self.repertoire, self.config, self.rng("agent"), lessons)

    def objects(self) -> list[str]:
        return sorted({lesson.object for lesson in self.store.lessons()})

    def words(self) -> list[str]:
        return self._experience().words()

    def lexicon(self, objects: list[str], words: list[str]) -> Lexicon:
        return Lexicon(objects, words, self.words())

    def unlearned(self, question: Question, leaving_out: Collection[str]) -> list[str]:
        """The words for which the workspace lacks a yes or a no, among the other objects."""
        experience = self._experience(leaving_out)
        return [word for word in question if len(set(experience.labels(word).values())) < 2]

    def draw(self, objects: Sequence[str], words: Sequence[str], attributes: int, count: int) -> list[Task]:
        rng = self.rng("tasks")
        return draw_tasks(objects, draw_questions(words, attributes, count, rng), count, rng)

    def course(self, words: Sequence[str], objects: Sequence[str]) -> list[Task]:
        """A few tasks in each word. They go round the objects, since asking twice about one teaches little."""
        order = self.rng("tasks").permutation(len(objects))[: self.config.first_tasks]
        return [Task(objects[int(index)], (word,), learning=True) for index in order for word in words]

    def rng(self, use: Literal["tasks", "agent", "robot"]) -> np.random.Generator:
        """The lessons so far are part of the seed, or a second run would repeat the tasks of the first."""
        return np.random.default_rng([self.seed, len(self.store.lessons()), ("tasks", "agent", "robot").index(use)])

    def _experience(self, leaving_out: Collection[str] = ()) -> Experience:
        lessons = (lesson for lesson in self.store.lessons() if lesson.object not in leaving_out)
        return Experience(lessons, self.planner.sharing)

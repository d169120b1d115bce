"""A robot's study of objects in one workspace: what it has been told, and what it should practise on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...robot_config.attributes import AttributesConfig, Repertoire
from ...robot_config.errors import BadInput
from ...robot_config.names import MAX_ATTRIBUTES, known_names
from ..store.lessons import LessonStore
from .agent import Agent
from .experience import Experience
from .inquiry import Task
from .lessons import Lesson
from .planners import Planner
from .tasks import draw_questions, draw_tasks


@dataclass(frozen=True)
class Study:
    store: LessonStore
    planner: Planner
    repertoire: Repertoire
    config: AttributesConfig
    seed: int

    def lessons(self, leaving_out: str | None = None) -> list[Lesson]:
        return [lesson for lesson in self.store.lessons() if lesson.object != leaving_out]

    def agent(self, lessons: list[Lesson]) -> Agent:
        return Agent(self.planner, self.repertoire, self.config, self.rng("agent"), lessons)

    def has_learned(self, task: Task) -> bool:
        """Whether the workspace holds, of other objects, a yes and a no for each attribute in the question."""
        experience = Experience(self.lessons(leaving_out=task.object), self.planner.sharing)
        return all(len(set(experience.labels(attribute).values())) == 2 for attribute in task.question)

    def draw(self, objects: Sequence[str], words: Sequence[str], attributes: int, count: int) -> list[Task]:
        rng = self.rng("tasks")
        return draw_tasks(objects, draw_questions(words, attributes, count, rng), count, rng)

    def course(self, task: Task, objects: Sequence[str]) -> list[Task]:
        """A few tasks in the words of this one, on other objects."""
        others = [name for name in objects if name != task.object]
        return self.draw(others, task.question, 1, self.config.first_tasks * len(task.question))

    def rng(self, use: Literal["tasks", "agent", "robot"]) -> np.random.Generator:
        """The lessons so far are part of the seed, or a second run would repeat the tasks of the first."""
        return np.random.default_rng([self.seed, self.store.count(), ("tasks", "agent", "robot").index(use)])


def question_about(name: str, words: Sequence[str], known_objects: list[str], known_words: list[str]) -> Task:
    (name,), question = known_names("object", [name], known_objects), known_names("word", words, known_words)
    if not 0 < len(question) <= MAX_ATTRIBUTES:
        raise BadInput(f"a question joins at least one and at most {MAX_ATTRIBUTES} attributes, not {len(question)}")
    return Task(name, question)

"""What the attribute leaves work with, and the ports between them."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import TypeVar

from ...learning.attributes.agent import Agent
from ...learning.attributes.belief import Answer
from ...learning.attributes.inquiry import Inquiry, Observation, Ranking, Sensing, Task
from ...learning.attributes.lessons import Feedback, Lesson
from ...learning.attributes.search import Search, SearchAnswer
from ...robots.explorer import Explorer
from ..common.leaf import JobLeaf, Leaf
from ..common.node import Port

T = TypeVar("T")


class Tasks(tuple[Task, ...]):
    def __str__(self) -> str:
        return f"{len(self)} to go"


TASKS = Port("tasks", Tasks, "The tasks that are still to be answered.")
TASK = Port("task", Task, "The object, and the attributes asked about.")
INQUIRY = Port("inquiry", Inquiry, "The belief, the observable state and the steps so far.")
RANKING = Port("plan", Ranking, "The value of each option. The highest is taken.")
SENSING = Port("sensing", Sensing, "The latest action: whether it worked, its time and its recording.")
OBSERVATION = Port("observation", Observation, "The classifiers' scores for that recording.")
ANSWER = Port("answer", Answer, "The likeliest answer, its confidence and its cost.")
SEARCH = Port("search", Search, "The objects to choose among, what has been sensed of each, and at last the finding.")
LESSON = Port("lesson", Lesson, "The task's recordings, and the feedback.")


@dataclass
class Exploration:
    explorer: Explorer
    agent: Agent
    executor: Executor
    keep: Callable[[Lesson], None]
    """Stores a lesson for later runs."""
    reported: list[Inquiry] = field(default_factory=list, kw_only=True)
    """Every inquiry that has ended, and every turn of an object in a search."""
    answers: list[Answer | SearchAnswer] = field(default_factory=list, kw_only=True)
    """To the questions that were not lessons."""
    searches: list[Search] = field(default_factory=list, kw_only=True)
    """Those that have ended."""
    judged: list[tuple[Answer, Feedback]] = field(default_factory=list, kw_only=True)


class ExplorationLeaf(Leaf[Exploration]):
    needs = Exploration


class ExplorationJobLeaf(ExplorationLeaf, JobLeaf[Exploration, T]):
    pass

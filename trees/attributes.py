"""Answering questions about objects, and learning from the feedback. The leaves work on an `Exploration`."""

from collections.abc import Sequence

from py_trees.behaviour import Behaviour

from ..behaviors.attributes.context import Exploration
from ..behaviors.attributes.identification import (
    Classify,
    FormPrior,
    PlanNextAction,
    PlanSaysReport,
    Report,
    RunExploratoryAction,
    UpdateBelief,
)
from ..behaviors.attributes.lessons import RecordLesson, RetrainAgent, TakeFeedback
from ..behaviors.attributes.object import (
    AskForLostObject,
    CarryObjectBack,
    GetReadyForAction,
    IsObjectInPlace,
    IsReadyForAction,
    PresentObject,
)
from ..behaviors.attributes.search import BeginSearch, ChooseObject, IsSearchOver, PlanAcrossObjects, WeighObjects
from ..behaviors.attributes.tasks import IsOnlyAsked, NoTasksLeft, QueueTasks, TakeTask
from ..behaviors.common.node import WiredNode
from ..learning.attributes.inquiry import Task
from ..learning.attributes.search import Search
from ..robot_config.attributes import MAX_TASKS
from .control.base import folded, sequence
from .control.branching import Cases, Loop


def answer_tree(task: Task) -> Behaviour:
    """Answers one question, with a robot that is at the object already."""
    return sequence("Identify", QueueTasks([task]), *_answer())


def explore_tree(tasks: Sequence[Task]) -> Behaviour:
    """Answers each task, and learns from it before the next."""
    return sequence("Explore", QueueTasks(tasks), work_through_tasks())


def search_tree(search: Search) -> Behaviour:
    """Finds the object that fits, with a robot that is at the objects already."""
    return sequence("Which", BeginSearch(search), work_through_search())


def work_through_tasks(*before_each: Behaviour) -> Behaviour:
    body = sequence("Do a task", *before_each, *_answer(), _learn())
    return Loop("Until no task is left", until=NoTasksLeft(), body=body, limit=MAX_TASKS)


def work_through_search(*before_each: Behaviour) -> Behaviour:
    examine = ChooseObject(), PresentObject(), _gather(PlanAcrossObjects()), WeighObjects(), *_put_back()
    body = sequence("Examine an object", *before_each, *examine, _learn())
    return Loop("Until the search is over", until=IsSearchOver(), body=body, limit=MAX_TASKS)


def _answer() -> list[Behaviour]:
    return [TakeTask(), PresentObject(), FormPrior(), _gather(PlanNextAction()), Report(), *_put_back()]


def _gather(plan: Behaviour) -> Behaviour:
    get_ready = _few_tries("Get ready for the action", until=IsReadyForAction(), body=GetReadyForAction())
    sense = sequence("Sense", get_ready, RunExploratoryAction(), Classify(), UpdateBelief(), AskForLostObject())
    return Loop(
        "Gather evidence",
        until=folded(sequence("Sure enough?", plan, PlanSaysReport())),
        body=folded(sense),
        limit=lambda node: node.context.agent.config.max_actions,
    )


def _put_back() -> list[Behaviour]:
    return [_few_tries("Put object back", until=IsObjectInPlace(), body=CarryObjectBack()), AskForLostObject()]


def _learn() -> Behaviour:
    learn = sequence("Learn from it", TakeFeedback(), RecordLesson(), RetrainAgent())
    return folded(Cases("Learn, if asked to", IsOnlyAsked(), learn))


def _few_tries(name: str, until: Behaviour, body: Behaviour) -> Behaviour:
    """Running out of tries is no fault: the action then fails, which the plan allows for."""

    def tries(node: WiredNode[Exploration]) -> int:
        return 1 + node.context.agent.config.handling.recoveries

    return folded(Loop(name, until=until, body=body, limit=tries, spent=None))

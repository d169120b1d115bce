"""The identification tree and the online-learning tree. Their leaves work on an `Exploration`."""

from py_trees.behaviour import Behaviour

from ..behaviors.attributes.identification import (
    Classify,
    FormPrior,
    PlanNextAction,
    PlanSaysReport,
    PresentObject,
    Report,
    RunExploratoryAction,
    TakeTask,
    UpdateBelief,
)
from ..behaviors.attributes.lessons import NoTasksLeft, RecordLesson, RetrainAgent, TakeFeedback
from ..behaviors.attributes.object import AskForObject, ObjectAtHand, PutObjectBack
from ..robot_config.attributes import MAX_TASKS, AttributesConfig
from .idioms import Loop, selector, sequence


def identify_tree(config: AttributesConfig) -> Behaviour:
    """Answers the next task."""
    return sequence(
        "Identify",
        TakeTask(),
        PresentObject(),
        FormPrior(),
        Loop(
            "Gather evidence",
            until=sequence("Sure enough?", PlanNextAction(), PlanSaysReport()),
            body=sequence("Sense", RunExploratoryAction(), Classify(), UpdateBelief(), _keep_object()),
            limit=config.max_actions,
        ),
        Report(),
        PutObjectBack(),
        _keep_object(),
    )


def explore_tree(config: AttributesConfig, pause: Behaviour | None = None) -> Behaviour:
    """Answers every task, and learns from each before the next. It stops early if `pause` succeeds between two."""
    return Loop(
        "Explore",
        until=selector("Time to stop?", NoTasksLeft(), pause) if pause else NoTasksLeft(),
        body=sequence("Answer and learn", identify_tree(config), TakeFeedback(), RecordLesson(), RetrainAgent()),
        limit=MAX_TASKS,
    )


def _keep_object() -> Behaviour:
    return selector("Keep the object", ObjectAtHand(), AskForObject())

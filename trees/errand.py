"""The errand, in which the two kinds of learning meet: exploring objects, by a light that the robot switches itself."""

from collections.abc import Sequence

from py_trees.behaviour import Behaviour

from ..behaviors.attributes.search import IsSearchOver
from ..behaviors.attributes.tasks import NoTasksLeft
from ..behaviors.common.guards import BatteryCharged
from ..behaviors.common.recovery import WaitToRetry
from ..behaviors.table.context import LIGHT
from ..behaviors.table.errand import (
    BringHandOut,
    EnoughLight,
    GoToTable,
    LightLeftAlone,
    PoseQuestion,
    PoseSearch,
    SetObjectDown,
    TakeChargeOfLight,
)
from ..robots.jobs import Reason
from .attributes import work_through_search, work_through_tasks
from .control.base import folded, selector, sequence
from .control.branching import Cases
from .control.cleanup import Finally, Regardless
from .control.recovery import Recover
from .execution import execution_tree
from .guards import guarded


def identify_tree(name: str, *words: str) -> Behaviour:
    """Goes to the table, and finds out whether the words describe the object."""
    return errand_tree(PoseQuestion(name, words))


def which_tree(*words: str, objects: Sequence[str]) -> Behaviour:
    """Goes to the table, and finds which of the objects the words describe."""
    return _errand("Which", PoseSearch(objects, words), IsSearchOver(), work_through_search(BatteryCharged()))


def errand_tree(set_tasks: Behaviour) -> Behaviour:
    """Does the tasks that the given leaf queues."""
    return _errand("Errand", set_tasks, NoTasksLeft(), work_through_tasks(BatteryCharged()))


def _errand(name: str, set_tasks: Behaviour, is_done: Behaviour, at_table: Behaviour) -> Behaviour:
    """The light is turned off again even if the tasks fail, but not after Ctrl-C, when nobody expects a drive."""
    tasks = selector("Unless they are done", is_done, _visit(at_table))
    # A low battery fails the visit between two tasks. The retry tucks the arm, and then the guard takes over.
    work = Recover("Do the tasks, or recover", tasks, WaitToRetry(Reason.LOW_BATTERY))
    restore = selector("Leave the light as found", LightLeftAlone(), execution_tree(LIGHT, "off"))
    root = guarded(name, Regardless("Work, then restore the light", work=work, cleanup=folded(restore)))
    root.prepend_child(set_tasks)
    return root


def _visit(work: Behaviour) -> Behaviour:
    turn_on = TakeChargeOfLight(), execution_tree(LIGHT, "on"), GoToTable(), EnoughLight()
    return sequence(
        "Work at the table",
        # After a run-stop the tree starts over, perhaps with the object in its hand.
        SetObjectDown(),
        GoToTable(),
        folded(Cases("Have light", EnoughLight(), folded(sequence("Turn the light on", *turn_on)))),
        BringHandOut(),
        Finally("Work, then let go", work=work, cleanup=SetObjectDown()),
    )

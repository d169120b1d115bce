"""The errand, in which the two kinds of learning meet: exploring objects, by a light that the robot switches itself."""

from py_trees.behaviour import Behaviour
from py_trees.decorators import Inverter

from ..behaviors.attributes.lessons import NoTasksLeft
from ..behaviors.common.guards import BatteryCharged, ParkAndWait
from ..behaviors.common.recovery import GiveUp
from ..behaviors.table.errand import (
    BringHandOut,
    EnoughLight,
    GoToTable,
    LightLeftAlone,
    SetObjectDown,
    TakeChargeOfLight,
)
from ..robot_config.attributes import MAX_TASKS
from ..robot_config.config import Config
from ..robot_config.robot import Budgets
from .attributes import explore_tree, identify_tree
from .execution import execution_tree
from .idioms import Finally, Loop, Regardless, selector, sequence
from .recovery import recovering
from .steps import guarded


def errand_tree(config: Config, light: str, learning: bool) -> Behaviour:
    """Does the tasks of an `Errand` at the table, learning from them or not. `light` is the table's switch.

    The light is turned off again even if the tasks fail, but not after Ctrl-C, when nobody expects it to drive.
    """
    budgets, battery_low = config.robot.budgets, Inverter("Battery low?", BatteryCharged())
    work = explore_tree(config.attributes, pause=battery_low) if learning else identify_tree(config.attributes)
    attempt = selector("Unless done", NoTasksLeft(), _visit(work, light, budgets))
    visits = Loop("Visit the table", until=NoTasksLeft(), body=recovering(attempt, budgets, GiveUp()), limit=MAX_TASKS)
    # After a run-stop the tree starts over, perhaps with the object in its hand.
    tasks = sequence("Do the tasks", SetObjectDown(), visits)
    restore = selector("Leave the light as found", LightLeftAlone(), execution_tree(light, "off", budgets))
    return guarded("Errand", Regardless("Work, then restore", work=tasks, cleanup=restore))


def _visit(work: Behaviour, light: str, budgets: Budgets) -> Behaviour:
    turn_on = [TakeChargeOfLight(), execution_tree(light, "on", budgets), GoToTable(), EnoughLight()]
    return sequence(
        "Work at the table",
        selector("Have charge", BatteryCharged(), ParkAndWait()),
        GoToTable(),
        selector("Have light", EnoughLight(), sequence("Turn the light on", *turn_on)),
        BringHandOut(),
        Finally("Work, then let go", work=work, cleanup=SetObjectDown()),
    )

from py_trees.blackboard import Blackboard
from py_trees.common import Status

from etude.behaviors.attributes.context import TASKS, Tasks
from etude.behaviors.attributes.tasks import QueueTasks


def test_queues_its_tasks_once_although_it_is_ticked_again(stage):
    leaf = stage.run(QueueTasks([stage.task] * 2))
    assert stage[TASKS] == (stage.task,) * 2
    Blackboard.set(f"/etude/{TASKS.key}", Tasks())
    leaf.tick_once()
    assert (leaf.status, stage[TASKS]) == (Status.SUCCESS, ())

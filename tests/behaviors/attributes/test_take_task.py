from py_trees.common import Status

from etude.behaviors.attributes.context import TASK, TASKS, Tasks
from etude.behaviors.attributes.tasks import TakeTask


def test_the_task_stays_in_the_queue_so_that_a_tree_can_start_over(stage):
    leaf = stage.run(TakeTask())
    assert (leaf.status, leaf.feedback_message) == (Status.SUCCESS, "Is can3 heavy?")
    assert stage[TASK] == stage.task
    assert list(stage[TASKS]) == [stage.task]


def test_fails_when_the_queue_is_empty(stage):
    assert stage.run(TakeTask(), {TASKS: Tasks()}).status == Status.FAILURE
    assert stage[TASK] is None

from py_trees.common import Status

from etude.behaviors.attributes.context import TASKS, Tasks
from etude.behaviors.attributes.tasks import NoTasksLeft


def test_fails_while_a_task_waits_and_leaves_it_there(stage):
    assert stage.run(NoTasksLeft()).status == Status.FAILURE
    assert len(stage[TASKS]) == 1


def test_succeeds_once_the_queue_is_empty(stage):
    assert stage.run(NoTasksLeft(), {TASKS: Tasks()}).status == Status.SUCCESS

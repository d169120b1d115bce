from unittest.mock import Mock

from py_trees.common import Status

from etude.behaviors.attributes.context import TASK
from etude.behaviors.attributes.object import PresentObject
from etude.learning.attributes.inquiry import Task


def test_later_actions_are_run_on_the_tasks_object(stage):
    assert stage.run(PresentObject(), {TASK: stage.task}).status == Status.SUCCESS
    assert stage.robot.explore("look").result().recording.object == stage.task.object


def test_fails_on_an_object_that_the_robot_does_not_have(stage):
    leaf = stage.run(PresentObject(), {TASK: Task("teapot", ("red",))})
    assert leaf.status == Status.FAILURE
    assert "teapot" in leaf.feedback_message


def test_interruption_cancels_the_robots_job(stage):
    job = Mock(done=lambda: False)
    stage.robot.present = lambda name: job
    stage.interrupt(PresentObject(), {TASK: stage.task})
    job.cancel.assert_called_once()

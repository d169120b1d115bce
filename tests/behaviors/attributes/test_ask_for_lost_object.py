from unittest.mock import Mock

from py_trees.common import Status

from etude.behaviors.attributes.context import TASK
from etude.behaviors.attributes.object import AskForLostObject
from etude.robots.jobs import RobotFault


def test_says_what_is_lost_and_has_it_presented_again(stage):
    stage.robot.loss, stage.robot.present = lambda: "has fallen over", Mock(wraps=stage.robot.present)
    leaf = stage.run(AskForLostObject(), {TASK: stage.task})
    assert leaf.status == Status.SUCCESS
    assert leaf.feedback_message.startswith("I have lost can3: it has fallen over.")
    stage.robot.present.assert_called_once_with("can3")


def test_fails_if_nobody_hands_it_over(stage):
    stage.robot.loss = lambda: "has fallen over"
    stage.robot.present = Mock(side_effect=RobotFault("the operator did not hand over can3"))
    assert stage.run(AskForLostObject(), {TASK: stage.task}).status == Status.FAILURE


def test_interruption_withdraws_the_request(stage):
    stage.robot.loss = lambda: "has fallen over"
    job = Mock(done=lambda: False)
    stage.robot.present = lambda name: job
    stage.interrupt(AskForLostObject(), {TASK: stage.task})
    job.cancel.assert_called_once()


def test_asks_nothing_while_nothing_is_lost(stage):
    stage.robot.present = Mock()
    leaf = stage.run(AskForLostObject(), {TASK: stage.task})
    assert (leaf.status, leaf.announces, stage.robot.present.called) == (Status.SUCCESS, False, False)

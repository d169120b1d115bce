from unittest.mock import Mock

import pytest
from cans import CANS
from py_trees.common import Status

from etude.behaviors.attributes.context import ANSWER, INQUIRY, LESSON
from etude.behaviors.attributes.lessons import TakeFeedback
from etude.learning.attributes.belief import Answer
from etude.learning.attributes.inquiry import Observation, Sensing
from etude.robots.jobs import RobotFault

LOOK = CANS.trials("can3", "look")[0]


@pytest.fixture
def wrong_answer(stage):
    inquiry = stage.agent.update(stage.agent.begin(stage.task), Sensing("look", True, 1, LOOK), Observation({}))
    return {INQUIRY: inquiry, ANSWER: Answer("can3", {"heavy": False}, 0.5, 1)}


def test_the_lesson_holds_the_truth_and_the_recordings(stage, wrong_answer):
    assert stage.run(TakeFeedback(), wrong_answer).status == Status.SUCCESS
    assert (stage[LESSON].feedback.labels, stage[LESSON].recordings) == ({"heavy": True}, (LOOK,))


def test_a_fault_fails_it_and_makes_no_lesson(stage, wrong_answer):
    stage.robot.ask = Mock(side_effect=RobotFault("nobody answered"))
    assert stage.run(TakeFeedback(), wrong_answer).status == Status.FAILURE
    assert stage[LESSON] is None


def test_interruption_withdraws_the_question(stage, wrong_answer):
    job = Mock(done=lambda: False)
    stage.robot.ask = lambda answer: job
    stage.interrupt(TakeFeedback(), wrong_answer)
    job.cancel.assert_called_once()

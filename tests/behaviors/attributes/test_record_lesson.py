from dataclasses import replace
from unittest.mock import Mock

import pytest
from cans import CANS
from py_trees.common import Status

from etude.behaviors.attributes.context import LESSON
from etude.behaviors.attributes.lessons import RecordLesson

CAN3 = CANS.lesson("can3")


def test_the_lesson_is_both_stored_and_learned(stage):
    assert stage.run(RecordLesson(), {LESSON: CAN3}).status == Status.SUCCESS
    assert stage.kept == stage.agent.lessons[-1:] == [CAN3]


def test_a_lesson_that_cannot_be_stored_is_not_learned(stage):
    stage.context = replace(stage.context, keep=Mock(side_effect=OSError("disk full")))
    with pytest.raises(OSError, match="disk full"):
        stage.run(RecordLesson(), {LESSON: CAN3})
    assert CAN3 not in stage.agent.lessons

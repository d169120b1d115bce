from dataclasses import replace

import pytest
from py_trees.common import Status

from etude.behaviors.attributes.context import TASK
from etude.behaviors.attributes.tasks import IsOnlyAsked


@pytest.mark.parametrize(("learning", "status"), [(False, Status.SUCCESS), (True, Status.FAILURE)])
def test_only_a_learning_task_gets_feedback(stage, learning, status):
    assert stage.run(IsOnlyAsked(), {TASK: replace(stage.task, learning=learning)}).status == status

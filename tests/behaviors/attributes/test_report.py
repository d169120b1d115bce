import numpy as np
import pytest
from py_trees.common import Status

from etude.behaviors.attributes.context import ANSWER, INQUIRY, TASKS
from etude.behaviors.attributes.identification import Report
from etude.learning.attributes.belief import Belief
from etude.learning.attributes.inquiry import Inquiry, Task


@pytest.mark.parametrize(
    ("probabilities", "said"),
    [
        ([0.05, 0.05, 0.85, 0.05], "red and not soft (85% sure"),
        ([0, 0, 1, 0], "red and not soft (99% sure"),
        ([0.05, 0.05, 0.5, 0.4], "red and perhaps soft (cannot tell"),
    ],
)
def test_gives_the_likeliest_answer_unless_it_cannot_tell_and_is_never_certain(stage, probabilities, said):
    task = Task("ball", ("red", "soft"))
    inquiry = Inquiry(task, "seen", Belief(task.question, np.array(probabilities)))
    assert stage.run(Report(), {INQUIRY: inquiry}).status == Status.SUCCESS
    assert str(stage[ANSWER]).startswith(f"ball is {said}")
    assert stage.context.reported == [inquiry]
    assert not stage[TASKS]

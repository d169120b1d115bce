import numpy as np
import pytest
from py_trees.common import Status

from etude.behaviors.attributes.context import ANSWER, INQUIRY, TASKS
from etude.behaviors.attributes.identification import Report
from etude.learning.attributes.belief import Belief
from etude.learning.attributes.inquiry import Inquiry, Task


@pytest.mark.parametrize(
    ("probabilities", "said"),
    [([0.1, 0.2, 0.6, 0.1], "red and not soft (60% sure"), ([0.25] * 4, "not red and not soft (25% sure")],
)
def test_gives_the_likeliest_answer_and_no_on_a_tie(stage, probabilities, said):
    task = Task("ball", ("red", "soft"))
    inquiry = Inquiry(task, "seen", Belief(task.question, np.array(probabilities)))
    assert stage.run(Report(), {INQUIRY: inquiry}).status == Status.SUCCESS
    assert str(stage[ANSWER]).startswith(f"ball is {said}")
    assert stage.context.reported == [inquiry]
    assert not stage[TASKS]

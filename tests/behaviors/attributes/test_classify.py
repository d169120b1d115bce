from cans import CANS
from py_trees.common import Status

from etude.behaviors.attributes.context import OBSERVATION, SENSING, TASK
from etude.behaviors.attributes.identification import Classify
from etude.learning.attributes.inquiry import Sensing, Task

LOOK = {TASK: Task("can3", ("red", "tall")), SENSING: Sensing("look", True, 1, CANS.trials("can3", "look")[0])}


def test_scores_each_attribute_in_the_question(stage):
    assert stage.run(Classify(), LOOK).status == Status.SUCCESS
    assert stage[OBSERVATION].scores["red"].value > 0 > stage[OBSERVATION].scores["tall"].value


def test_a_failed_attempt_replaces_the_last_scores_with_none(stage):
    stage.run(Classify(), LOOK)
    leaf = stage.run(Classify(), {SENSING: Sensing("lift", False, 10)})
    assert (leaf.status, leaf.feedback_message) == (Status.SUCCESS, "nothing sensed")
    assert not stage[OBSERVATION].scores


def test_interruption_writes_no_scores(stage):
    stage.interrupt(Classify(), LOOK)
    assert stage[OBSERVATION] is None

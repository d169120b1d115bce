import pytest
from py_trees.common import Status

from etude.behaviors.attributes.context import INQUIRY, TASK
from etude.behaviors.attributes.identification import FormPrior
from etude.learning.attributes.inquiry import Task


def test_a_new_object_starts_at_the_base_rate(stage):
    assert stage.run(FormPrior(), {TASK: stage.task}).status == Status.SUCCESS
    assert stage[INQUIRY].state == "unseen"
    assert stage[INQUIRY].belief.marginals() == {"heavy": pytest.approx(0.5, abs=0.05)}


def test_a_familiar_object_starts_from_what_is_known_of_it(stage):
    stage.run(FormPrior(), {TASK: Task("can10", ("heavy", "red"))})
    assert stage[INQUIRY].belief.marginals() == {"heavy": 0.99, "red": 0.01}


def test_interruption_writes_no_belief(stage):
    stage.interrupt(FormPrior(), {TASK: stage.task})
    assert stage[INQUIRY] is None

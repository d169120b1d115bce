from dataclasses import replace

from py_trees.common import Status

from etude.behaviors.sites.context import DECISION
from etude.behaviors.sites.trial import RunBehavior
from etude.behaviors.sites.visit import EndVisit
from etude.learning.history import Purpose


def test_no_query_at_first_sight_settles_the_visit(stage):
    stage[DECISION] = replace(stage.before(RunBehavior)[DECISION], point=None)
    assert stage.tick_to_end(EndVisit()) == Status.SUCCESS
    assert stage.history().visits[-1].settled == "on"


def test_no_query_after_one_does_not(stage):
    stage[DECISION] = replace(stage.before(RunBehavior)[DECISION], purpose=Purpose.QUERY)
    stage[DECISION] = replace(stage.before()[DECISION], point=None)
    assert stage.tick_to_end(EndVisit()) == Status.SUCCESS
    assert stage.history().visits[-1].settled is None

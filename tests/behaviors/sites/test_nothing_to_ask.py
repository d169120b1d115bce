from dataclasses import replace

from py_trees.common import Status

from etude.behaviors.sites.context import DECISION
from etude.behaviors.sites.learner import NothingToAsk
from etude.behaviors.sites.trial import RunBehavior
from etude.learning.history import Purpose


def test_no_query_at_first_sight_settles_the_visit(stage):
    stage[DECISION] = replace(stage.before(RunBehavior)[DECISION], point=None)
    assert stage.tick_to_end(NothingToAsk()) == Status.SUCCESS
    assert stage.history().visits[-1].settled == "on"


def test_no_query_after_one_does_not(stage):
    stage[DECISION] = replace(stage.before(RunBehavior)[DECISION], purpose=Purpose.QUERY)
    stage[DECISION] = replace(stage.before()[DECISION], point=None)
    assert stage.tick_to_end(NothingToAsk()) == Status.SUCCESS
    assert stage.history().visits[-1].settled is None


def test_fails_while_there_is_a_query(stage):
    assert stage.before(RunBehavior).tick_to_end(NothingToAsk()) == Status.FAILURE


def test_stopping_changes_nothing(stage):
    assert stage.before(RunBehavior).changes_nothing_when_stopped(NothingToAsk())

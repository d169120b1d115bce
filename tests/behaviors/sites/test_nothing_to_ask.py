from dataclasses import replace

from py_trees.common import Status

from etude.behaviors.sites.context import DECISION
from etude.behaviors.sites.goals import NothingToAsk
from etude.behaviors.sites.trial import RunBehavior
from etude.learning.history import Purpose


def test_succeeds_with_no_query_and_writes_nothing(stage):
    stage[DECISION] = replace(stage.before(RunBehavior)[DECISION], point=None)
    before = stage.history()
    assert stage.tick_to_end(NothingToAsk()) == Status.SUCCESS
    assert stage.history() == before


def test_succeeds_once_the_visit_has_had_its_queries(stage):
    stage[DECISION] = replace(stage.before(RunBehavior)[DECISION], purpose=Purpose.QUERY)
    stage.before().set_budgets(queries_per_visit=1)
    assert stage.tick_to_end(NothingToAsk()) == Status.SUCCESS


def test_fails_while_there_is_a_query(stage):
    assert stage.before(RunBehavior).tick_to_end(NothingToAsk()) == Status.FAILURE


def test_stopping_changes_nothing(stage):
    assert stage.before(RunBehavior).changes_nothing_when_stopped(NothingToAsk())

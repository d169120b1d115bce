from dataclasses import replace

import pytest
from py_trees.common import Status

from etude.behaviors.sites.context import DECISION, SIGHTING
from etude.behaviors.sites.goals import IsReady
from etude.behaviors.sites.learner import QuerySvm
from etude.behaviors.sites.trial import RunBehavior
from etude.learning.history import Purpose
from etude.robots.jobs import Reason


@pytest.mark.parametrize(("state", "status"), [("off", Status.SUCCESS), ("on", Status.FAILURE), (None, Status.SUCCESS)])
def test_on_is_ready_unless_the_light_is_known_to_be_on(stage, state, status):
    stage[SIGHTING] = replace(stage.before(QuerySvm)[SIGHTING], state=state)
    assert stage.tick_to_end(IsReady()) == status


def test_in_an_unknown_state_the_inverse_gets_the_next_turn(stage):
    assert stage.before().tick_to_end(IsReady()) == Status.FAILURE


def test_stopping_changes_nothing(stage):
    assert stage.before().changes_nothing_when_stopped(IsReady())


def test_an_inverse_that_has_spent_its_tries_is_a_fault(stage):
    stage[DECISION] = replace(stage.before(RunBehavior)[DECISION], purpose=Purpose.INVERSE)
    stage.before().set_budgets(inverse_trials=1)
    assert stage.tick_to_end(leaf := IsReady()) == Status.FAILURE
    assert leaf.reason == Reason.FAILING_INVERSE

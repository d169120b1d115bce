from dataclasses import replace

import pytest
from py_trees.common import Status

from etude.behaviors.sites.context import SIGHTING
from etude.behaviors.sites.goals import IsDone
from etude.behaviors.sites.learner import QuerySvm


@pytest.mark.parametrize(("state", "status"), [("on", Status.SUCCESS), ("off", Status.FAILURE), (None, Status.FAILURE)])
def test_only_a_known_state_counts_as_done(stage, state, status):
    stage[SIGHTING] = replace(stage.before(QuerySvm)[SIGHTING], state=state)
    assert stage.tick_to_end(IsDone()) == status


@pytest.mark.parametrize(("jammed", "status"), [(False, Status.SUCCESS), (True, Status.FAILURE)])
def test_a_trial_that_just_worked_counts_as_done(stage, jammed, status):
    stage.robot.jammed = jammed
    assert stage.before().tick_to_end(IsDone()) == status


def test_stopping_changes_nothing(stage):
    assert stage.before(QuerySvm).changes_nothing_when_stopped(IsDone())

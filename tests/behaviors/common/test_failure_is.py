import pytest
from py_trees.common import Status

from etude.behaviors.common.leaf import Failure
from etude.behaviors.common.recovery import FailureIs
from etude.behaviors.sites.context import FAILURE
from etude.robots.jobs import Reason


@pytest.mark.parametrize(("reason", "status"), [(Reason.EMPTY_CLOUD, Status.SUCCESS), (Reason.OTHER, Status.FAILURE)])
def test_matches_any_of_its_reasons(stage, reason, status):
    stage[FAILURE] = Failure("Node", "message", reason)
    assert stage.tick_to_end(leaf := FailureIs(Reason.DROPPED_FRAME, Reason.EMPTY_CLOUD)) == status
    assert leaf.name == "Dropped frame or empty cloud?"


def test_stopping_changes_nothing(stage):
    stage.before()[FAILURE] = Failure("Node", "message")
    assert stage.changes_nothing_when_stopped(FailureIs(Reason.OTHER))

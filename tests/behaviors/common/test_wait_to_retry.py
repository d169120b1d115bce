import pytest
from py_trees.common import Status

from etude.behaviors import Failure
from etude.behaviors.common.node import FAILURE
from etude.behaviors.common.recovery import WaitToRetry
from etude.robots.jobs import Reason


@pytest.mark.parametrize(
    ("reason", "seconds"), [(Reason.BLOCKED_PATH, 60), (Reason.EMPTY_CLOUD, 5), (Reason.OUT_OF_REACH, 0)]
)
def test_waits_as_long_as_the_reason_needs(stage, reason, seconds):
    stage[FAILURE] = Failure("Node", "message", reason)
    assert stage.tick_to_end(WaitToRetry()) == Status.SUCCESS
    assert stage.robot.now() == seconds


@pytest.mark.parametrize("reason", [None, Reason.OTHER, Reason.CANCELLED, Reason.OBSTRUCTED, Reason.UNSEEN_LAMP])
def test_declines_what_a_retry_would_not_mend(stage, reason):
    stage[FAILURE] = Failure("Node", "message", reason)
    assert stage.tick_to_end(leaf := WaitToRetry()) == Status.FAILURE
    assert leaf.reason is None


def test_takes_further_reasons_but_not_one_that_keeps_coming(stage):
    for repeats, status in ((19, Status.SUCCESS), (20, Status.FAILURE)):
        stage[FAILURE] = Failure("Node", "message", Reason.RUN_OF_MISSES, repeats)
        assert stage.tick_to_end(WaitToRetry(Reason.RUN_OF_MISSES)) == status


def test_a_site_that_is_not_found_gets_only_a_few_approaches(stage):
    for repeats, status in ((3, Status.SUCCESS), (4, Status.FAILURE)):
        stage[FAILURE] = Failure("Node", "message", Reason.NOT_IN_VIEW, repeats)
        assert stage.tick_to_end(WaitToRetry()) == status

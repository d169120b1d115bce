from py_trees.common import Status

from etude.behaviors.common.leaf import Failure
from etude.behaviors.common.recovery import GiveUp
from etude.behaviors.sites.context import FAILURE
from etude.robots.jobs import Reason


def test_fails_in_the_name_of_the_original_failure(stage):
    stage[FAILURE] = failure = Failure("Square up", "the cloud is empty", Reason.EMPTY_CLOUD)
    assert stage.tick_to_end(leaf := GiveUp()) == Status.FAILURE
    assert leaf.failure() == failure


def test_stopping_changes_nothing(stage):
    stage.before()[FAILURE] = Failure("Node", "message")
    assert stage.changes_nothing_when_stopped(GiveUp())

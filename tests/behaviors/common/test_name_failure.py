from py_trees.common import Status

from etude.behaviors.common.leaf import Failure
from etude.behaviors.common.recovery import NameFailure
from etude.behaviors.sites.approach import NavigateToSite
from etude.behaviors.sites.context import FAILURE
from etude.robots.jobs import Reason
from etude.trees.idioms import failure_of, sequence


def test_publishes_the_node_and_the_reason_of_a_failure_deep_in_the_work(stage):
    stage.before().robot.faults["drive"] = "no way", Reason.BLOCKED_PATH
    work = sequence("Outer", sequence("Inner", NavigateToSite()))
    work.children[0].children[0].setup(context=stage.context)
    assert stage.tick_to_end(work) == Status.FAILURE
    assert stage.tick_to_end(NameFailure(lambda: failure_of(work))) == Status.SUCCESS
    assert stage[FAILURE] == Failure("Navigate to site", "no way", Reason.BLOCKED_PATH)


def test_stopping_changes_nothing(stage):
    assert stage.before().changes_nothing_when_stopped(NameFailure(lambda: Failure("Node", "message")))

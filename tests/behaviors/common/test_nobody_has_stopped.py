from py_trees.common import Status

from etude.behaviors.common.guards import NobodyHasStopped
from etude.behaviors.sites.approach import NavigateToSite, SquareUp
from etude.robots.jobs import Reason


def test_succeeds_until_a_goal_is_cancelled_and_then_no_job_starts(stage):
    assert stage.before(SquareUp).tick_to_end(guard := NobodyHasStopped()) == Status.SUCCESS
    stage.robot.faults["drive"] = "cancelled", Reason.CANCELLED
    assert stage.tick_to_end(NavigateToSite()) == Status.FAILURE
    assert stage.tick_to_end(guard) == Status.FAILURE
    assert str(guard.failure()) == "Navigate to site: cancelled (cancelled)"
    assert stage.tick_to_end(SquareUp()) == Status.FAILURE
    assert stage.robot.commands == ["drive"]

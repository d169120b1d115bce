import pytest
from py_trees.common import Status

from etude.behaviors.sites.context import VERDICT
from etude.behaviors.sites.trial import DetectSuccess, RunBehavior


@pytest.mark.parametrize(
    ("before", "after", "success"), [(False, True, True), (False, False, False), (True, False, False)]
)
def test_only_a_light_that_came_on_is_a_success_for_on(stage, before, after, success):
    stage.before(RunBehavior).robot.light_on = before
    stage.before(DetectSuccess).robot.light_on = after
    assert stage.tick_to_end(DetectSuccess()) == Status.SUCCESS
    assert stage[VERDICT].success == success


def test_a_dropped_frame_gives_no_verdict(stage):
    stage.before(DetectSuccess).robot.faults["photograph"] = "no image"
    assert stage.tick_to_end(DetectSuccess()) == Status.FAILURE


def test_interruption_cancels_the_picture(stage):
    assert stage.before(DetectSuccess).interrupt(DetectSuccess(), "photograph") == ["photograph"]

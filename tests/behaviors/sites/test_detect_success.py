import pytest
from py_trees.common import Status

from etude.behaviors.sites.context import VERDICT
from etude.behaviors.sites.trial import DetectSuccess, RunBehavior


@pytest.mark.parametrize(
    ("before", "after", "state"), [(False, True, "on"), (False, False, None), (True, False, "off")]
)
def test_any_flip_is_a_success_for_the_state_that_it_reached(stage, before, after, state):
    stage.before(RunBehavior).robot.light_on = before
    stage.robot.jammed = True
    stage.robot.before_wait = lambda: stage.robot.presses and setattr(stage.robot, "light_on", after)
    assert stage.before(DetectSuccess).tick_to_end(DetectSuccess()) == Status.SUCCESS
    assert (stage[VERDICT].success, stage[VERDICT].state) == (before != after, state)


def test_a_dropped_frame_gives_no_verdict(stage):
    stage.before(DetectSuccess).robot.faults["photograph"] = "no image"
    assert stage.tick_to_end(DetectSuccess()) == Status.FAILURE


def test_interruption_cancels_the_picture(stage):
    assert stage.before(DetectSuccess).interrupt(DetectSuccess(), "photograph") == ["photograph"]

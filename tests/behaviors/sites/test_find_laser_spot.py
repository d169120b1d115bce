import pytest
from py_trees.common import Status
from scripted import SWITCH

from etude.behaviors.sites.context import HINT
from etude.behaviors.sites.hint import FindLaserSpot


def test_lifts_the_spot_onto_the_map(stage):
    assert stage.tick_to_end(FindLaserSpot()) == Status.SUCCESS
    assert stage[HINT].point == pytest.approx(SWITCH - (0.0085, 0, 0), abs=0.003)


@pytest.mark.parametrize(("missing", "reason"), [("laser", "green spot"), ("wall", "cloud is empty")])
def test_says_what_is_missing(stage, missing, reason):
    setattr(stage.robot, missing, False)
    assert stage.tick_to_end(leaf := FindLaserSpot()) == Status.FAILURE
    assert reason in leaf.feedback_message


def test_interruption_cancels_the_picture(stage):
    assert stage.interrupt(FindLaserSpot(), "photograph") == ["photograph"]

import pytest
from py_trees.common import Status

from etude.behaviors.sites.context import HINT
from etude.behaviors.sites.hint import GoAndSeePoint
from etude.robot_config.errors import BadInput


def test_drives_to_face_the_point_squarely(stage):
    assert stage.tick_to_end(GoAndSeePoint((4.0, 1.5, 1.2))) == Status.SUCCESS
    assert stage.robot.base == pytest.approx((2.9, 1.5, 0), abs=0.1)
    assert stage[HINT].point == (4.0, 1.5, 1.2)


def test_does_not_move_for_a_point_off_the_map(stage):
    with pytest.raises(BadInput, match="not within reach of any free floor"):
        stage.tick_to_end(GoAndSeePoint((9.0, 1.5, 1.2)))
    assert stage.robot.commands == []


def test_interruption_cancels_the_drive(stage):
    assert stage.interrupt(GoAndSeePoint((4.0, 1.5, 1.2)), "drive") == ["drive"]
